"""Which roll, move and stat a request means."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import listed
from rules.content.declared import Declared, DeclaredMove, DeclaredRoll, Stat
from rules.content.shelves import Content
from rules.content.vocabulary.topics import Vocabulary
from rules.rolls.language import sheet_terms
from rules.rolls.language.sheet_terms import Term
from rules.state.requests import Request
from rules.systems.custom import formulas
from rules.systems.custom.rolls import bands
from rules.systems.custom.sheet import roll_of, rules_of

D = TypeVar("D", bound=Declared)
# For the order of turns, in a game that names no roll for it and whose own is no sum.
_BARE_INITIATIVE = DeclaredRoll(name="Initiative", dice="1d20+BONUS")


@dataclass
class Chosen:
    roll: DeclaredRoll
    move: DeclaredMove | None
    stat: Stat | None
    terms: list[Term] = field(default_factory=list)  # other numbers from the sheet, added or taken away in the words
    passed_over: list[Declared] = field(default_factory=list)  # named too, where a roll has only one

    @property
    def entries(self) -> list[Declared]:
        return [entry for entry in (self.roll, self.move, self.stat) if entry]


@lru_cache(maxsize=64)
def named(content: Content) -> list[tuple[str, Declared]]:
    """Of namesakes, a move comes before a stat, and that before a roll."""
    entries: list[Declared] = [*content.moves, *content.stats, *content.rolls]
    return [(name, entry) for entry in entries for name in _names_of(entry)]


def _names_of(entry: Declared) -> list[str]:
    is_named_by_id = names.fold(entry.id) == names.fold(entry.name)
    return [entry.name, *([] if is_named_by_id else [entry.id.replace("-", " ")]), *entry.aliases]


@lru_cache(maxsize=64)
def _vocabulary(content: Content) -> Vocabulary:
    return Vocabulary((name, name) for name, _ in named(content))


def _namesakes(content: Content, name: str) -> list[Declared]:
    return [entry for other, entry in named(content) if names.fold(other) == names.fold(name)]


def mentioned(content: Content, text: str) -> list[Declared]:
    """Those that the words hold or, failing that, the one whose name they start."""
    if not text or (whole := _namesakes(content, text)):
        return whole if text else []
    held = [(name, entry) for name in _vocabulary(content).read(text) for entry in _namesakes(content, name)]
    # A roll has an everyday name, such as Act or Test, so it counts only at the start.
    held = [(n, e) for n, e in held if not isinstance(e, DeclaredRoll) or names.fold(text).startswith(names.fold(n))]
    if held:
        return [entry for _, entry in held]
    begun = names.matches(text, named(content))
    return [begun[0][1]] if len(begun) == 1 and len(text) >= 3 else []


def find(content: Content, typed: str) -> list[Declared]:
    return _namesakes(content, typed) or [names.find(typed, named(content), "stat, move or roll")]


def _of_kind(kind: type[D], entries: list[Declared]) -> list[D]:
    return list({entry.id: entry for entry in entries if isinstance(entry, kind)}.values())


def is_a_sum(roll: DeclaredRoll) -> bool:
    """Whether it makes sense with no stat."""
    return bands.added_name(roll) == formulas.STAT and formulas.BASE not in bands.names_used(roll)


def of_command(content: Content, kind: str) -> list[Declared]:
    """What `[game]` names for it. There, a roll comes before its namesakes."""
    rules = rules_of(content)
    name = {"save": rules.save, "attack": rules.attack, "initiative": rules.initiative}.get(kind)
    if name:
        return [roll] if (roll := content.rolls.get(name)) else find(content, name)
    usual = content.rolls.find(rules.roll)
    orders_turns = is_a_sum(usual) and bands.direction(usual) > 0 and formulas.TN not in formulas.names_in(usual.dice)
    return [_BARE_INITIATIVE] if kind == "initiative" and not orders_turns else []


def choose(content: Content, request: Request) -> Chosen:
    """`using` comes first, then the words, and then what the game names for the command."""
    insisted = find(content, request.using) if request.using else []
    said = [*insisted]
    said += [entry for topic in reversed(request.topics) for entry in _namesakes(content, topic)]
    what = "" if request.moves else request.what
    said += mentioned(content, sheet_terms.replaced(content, what, " ").strip())
    terms = list(sheet_terms.found_in(content, what))
    # In `roll +nerve`, that is the roll's stat, and no second one.
    first = next((term for term in terms if term.sign > 0 and isinstance(term.entry, Stat)), None)
    if first and not _of_kind(Stat, said):
        terms.remove(first)
        said.append(first.entry)
        insisted.append(first.entry)
    usual = of_command(content, request.kind)
    moves, stats, rolls = (_of_kind(DeclaredMove, said), _of_kind(Stat, said), _of_kind(DeclaredRoll, said))
    move = next(iter(moves or ([] if rolls else _of_kind(DeclaredMove, usual))), None)
    named_roll = None if move else next(iter(rolls + _of_kind(DeclaredRoll, usual)), None)
    roll = named_roll or roll_of(content, move)
    own = next(filter(None, (move and move.stat, *(stat.id for stat in _of_kind(Stat, usual)), roll.stat)), None)
    # A move's own stat gives way only to `using` or a plus sign: its name may well hold that of another.
    if move and move.stat and not _of_kind(Stat, insisted):
        stats = [content.stats.find(move.stat), *stats]
    stat = next(iter(stats), content.stats.find(own) if own else None) if bands.takes_stat(roll) else None
    chosen = Chosen(roll, move, stat, terms)
    counted = {names.fold(entry.name) for entry in chosen.entries}
    chosen.passed_over = list({e.id: e for e in said if names.fold(e.name) not in counted}.values())
    return chosen


def no_stat(content: Content, request: Request) -> Refusal:
    option = "weapon" if request.kind == "attack" else "using"
    return Refusal(f"That roll needs a stat. Name one with {option}: {listed(content.stats.names(), 'or', most=20)}.")
