"""Purses and the party's stash. Moving and sharing never make or lose a coin."""

import re
from dataclasses import dataclass

from rules import dice
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.model import MOST_CURRENCIES, MOST_MONEY, checked_name
from rules.base.text import listed, shortened
from rules.state.actors import Actor, Holder, Stash
from rules.state.events import Event, EventKind
from rules.state.world import World

STASH_KIND = "stash"
COINS = "coins"
_STASH_KEY = f"{STASH_KIND}:party"
_LETTERS = r"[^\s\d!-#%-/:-@\[-`{-~×’]++"  # of any script, and signs such as $
_WORD = rf"(?!(?:and|all|each|for|from|to|x)\b){_LETTERS}(?:['’-]{_LETTERS})*+(?!\d)"
_SUM = re.compile(
    r"(?P<sign>[-+=]?) ?(?:(?P<dice>\d{0,3}d\d{1,4}(?: ?[-+*x×] ?\d{1,6}(?! ?d?\d))*)|"
    r"(?P<number>\d{1,3}(?:,\d{3}){1,4}|\d{1,13})|all\b)(?![.,]?\d)(?!k\b)"
    rf" ?(?P<currency>{_WORD}(?: {_WORD}){{0,2}})?\.?(?:[,;]? ?(?:and |& )?)"
)
_MULTIPLE = re.compile(r"(?:k|(?:dozen|score|hundred|thousand|grand|million|billion)s?)(?: |$)")
_PIECES = re.compile(r" (?:coins?|pieces?)$")
_MINUSES = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class Sum:
    sign: str  # +, -, = or none
    amount: int | None  # none: all that there is
    currency: str


def stash(world: World) -> Stash:
    """For reading: an empty one is not kept."""
    return world.records.get(_STASH_KEY, Stash) or Stash()


def open_stash(world: World) -> Stash:
    world.records.put(_STASH_KEY, opened := stash(world))
    return opened


def means_stash(world: World, typed: str) -> bool:
    """Someone who is called Stash keeps the name, and `the stash` is then the party's."""
    spelled = names.fold(names.without_article(typed))
    return spelled in (STASH_KIND, "partystash", "partysstash") and not names.same(typed, world.ids_by_name)


def read(world: World, typed: str) -> list[Sum]:
    """`+30 gold`, `2d6 silver`, `-3 gold, 5 silver`. A sign holds until the next. Any dice are rolled."""
    sums = list[Sum]()
    for found in _pieces(typed):
        sign = found["sign"] or (sums[-1].sign if sums else "")
        sums.append(Sum(sign, _amount(world, found), checked_name(_PIECES.sub("", found["currency"] or COINS))))
    if not sums:
        raise Refusal(f"“{shortened(typed, 40)}” is not a whole amount of money. Try +30 gold, -2 silver or =10.")
    return sums


def is_whole(typed: str) -> bool:
    """Whether `read` would take it. Nothing is rolled."""
    return bool(_pieces(typed))


def _pieces(typed: str) -> list[re.Match[str]]:
    """None, unless they make up all of it."""
    text, at, pieces = typed.lower().translate(_MINUSES), 0, []
    while at < len(text) and (found := _SUM.match(text, at)):
        at = found.end()
        # As in `1 000 gold`, `5+3 gold` or `2 hundred gold`.
        if _MULTIPLE.match(found["currency"]) if found["currency"] else at < len(text):
            return []
        pieces.append(found)
    return pieces if at == len(text) else []


def _amount(world: World, found: re.Match[str]) -> int | None:
    if not found["dice"]:
        return int(found["number"].replace(",", "")) if found["number"] else None
    result = dice.evaluate(dice.formula(re.sub("[x×]", "*", found["dice"])), world.dice)
    world.card.note(f"Rolled {world.log_dice('dice', None, result).detail}.")
    return max(result.total, 0)


def spelled(world: World, currency: str, holders: list[Holder]) -> str:
    """As these holders or the party already have it."""
    held = (name for holder in (*holders, stash(world), *world.whole_party) for name in holder.money)
    return next((name for name in (COINS, *held) if groups.same_noun(name, currency)), currency)


def _key(holder: Holder, currency: str) -> str:
    return next((name for name in holder.money if groups.same_noun(name, currency)), currency)


def held(holder: Holder, currency: str) -> int:
    return holder.money.get(_key(holder, currency), 0)


def add(holder: Holder, amount: int, currency: str) -> None:
    """A negative amount is taken out."""
    key, before = _key(holder, currency), held(holder, currency)
    if before + amount < 0:
        has = f"only {worth(before, key)}" if before else f"no {key}"
        others = f" There is {described(holder)}." if holder.money and not before else ""
        raise Refusal(f"{holder.name} has {has}, and that takes {-amount:,}.{others}")
    if before + amount > MOST_MONEY:
        raise Refusal(f"A purse holds at most {MOST_MONEY:,} of one currency.")
    holder.money[key] = before + amount
    if not holder.money[key]:
        del holder.money[key]
    if len(holder.money) > MOST_CURRENCIES:
        raise Refusal(f"A purse holds at most {MOST_CURRENCIES} currencies. Empty one with =0 and its name.")


def change(world: World, holder: Holder, by: int, currency: str) -> None:
    """Money that comes from the story, or goes into it."""
    add(holder, by, currency)
    if by and is_ours(holder):
        report(world, "earned", holder, by, currency)


def share(world: World, giver: Holder, takers: list[Holder], amount: int, currency: str) -> int:
    """Gives the size of a share. What does not divide stays with the giver, who may also be a taker."""
    each = amount // len(takers)
    add(giver, -amount, currency)
    if not each:
        raise Refusal(f"{worth(amount, currency)} is too little to {'share out' if takers[1:] else 'move'}.")
    add(giver, amount - each * len(takers), currency)
    for taker in takers:
        add(taker, each, currency)
        if is_ours(taker) and not is_ours(giver):
            report(world, "earned", taker, each, currency)
        elif is_ours(giver) and not is_ours(taker):
            report(world, "earned", giver, -each, currency)
    return each


def is_ours(holder: Holder) -> bool:
    """On the party's side, so that what it gains the party gains."""
    return not (isinstance(holder, Actor) and holder.foe)


def report(world: World, kind: EventKind, holder: Holder, amount: int, what: str) -> None:
    if isinstance(holder, Actor):
        world.report(kind, holder, amount, what)
    else:
        world.events.append(Event(kind=kind, who=holder.name.lower(), amount=amount, what=what))


def worth(amount: int, currency: str) -> str:
    return f"{amount:,} {groups.singular(currency) if amount == 1 else currency}"


def described(holder: Holder) -> str:
    return listed((worth(amount, currency) for currency, amount in holder.money.items()), most=MOST_CURRENCIES)
