"""Money: gaining it, spending it, handing it over and sharing it out."""

import re
from contextlib import nullcontext

from bot.play.characters import holders, stray_names
from bot.play.core.context import Context
from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.text import agreeing, bold, listed
from rules.campaign import money
from rules.campaign.money import Sum
from rules.state.actors import Actor, Holder

_LACKS_LAST_CURRENCY = re.compile(r"[^\W\d],.*[0-9]$")  # `3 gold, 2`, of `3 gold, 2 ash`


def change(context: Context, amount: str, who: str = "", to: str = "") -> None:
    _check_only_money(context, amount, who, to)
    if to and not who and context.is_gm and not context.active:
        raise Refusal("Say whose money it is, with who. New money can go to who:stash first, and be shared from there.")
    world, givers = context.world, holders.controlled(context, who)
    takers = _takers(context, to) if to else []
    for earlier, typed in enumerate(money.read(world, amount)):
        wanted = Sum(typed.sign, typed.amount, money.spelled(world, typed.currency, givers))
        with within("Nothing was changed. After the sums before it") if earlier else nullcontext():
            for holder in givers:
                if takers:
                    _move(context, holder, takers, wanted)
                else:
                    _adjust(context, holder, wanted)
    world.card.log_every_line()
    if takers:
        seen = {holder.name: holder for holder in (*givers, *takers) if not holders.hidden(context, holder)}
        world.card.say(*(f"{name}: {money.described(holder) or 'no money'}" for name, holder in seen.items()))
    if any(holders.hidden(context, holder) for holder in givers) and not any(map(money.is_ours, takers)):
        context.for_gm_only()


def _check_only_money(context: Context, typed: str, who: str, to: str) -> None:
    """`+3 gold wren` would make a currency of that name. Giving `who`, or holding some already, says that it is one."""
    world, is_money = context.world, money.is_whole(typed)
    for stray in stray_names.found_in(context, typed, surely=is_money):
        held = [*money.stash(world).money, *(name for character in world.whole_party for name in character.money)]
        if is_money and (who or any(names.fold(stray.whom) in names.fold(name) for name in held)):
            return
        if not money.is_whole(stray.rest) or _LACKS_LAST_CURRENCY.search(stray.rest):
            continue
        if stray.link in stray_names.OF_A_CAUSE and stray.rest[0] == "+" and not to:
            raise stray.refusal_of_giving(context, f"/money amount:{stray.rest}", who)
        pays = stray.link == "to" and stray.rest[0] in "-−"
        moves = not to and stray.link not in stray_names.OF_A_CAUSE and (pays or stray.rest[0].isalnum())
        amount = stray.rest[1:].strip() if moves and pays else stray.rest
        given = f" to:{to}" * bool(to) + f" who:{who}" * bool(who and moves)
        otherwise = " If it is part of the currency's name, give who as well." * is_money
        raise stray.refusal(f"/money amount:{amount}{given}", "to" if moves else "who", otherwise)


def _takers(context: Context, to: str) -> list[Holder]:
    named = holders.anyone(context, to)
    dead = [holder.name for holder in named if isinstance(holder, Actor) and holder.dead]
    if dead and len(dead) < len(named):
        context.card.note(f"{agreeing(dead, 'is', 'are')} dead, and so left out.")
        return [holder for holder in named if holder.name not in dead]
    return named


def _adjust(context: Context, holder: Holder, wanted: Sum) -> None:
    before = money.held(holder, wanted.currency)
    if not wanted.sign or (wanted.amount is None and wanted.sign != "-"):
        shown = f"{5 if wanted.amount is None else wanted.amount} {wanted.currency}"
        raise Refusal(f"Say which way: +{shown} to gain, -{shown} to spend, or ={shown} to set. With to, it moves.")
    size = before if wanted.amount is None else wanted.amount
    money.change(context.world, holder, {"+": size, "-": -size, "=": size - before}[wanted.sign], wanted.currency)
    now = money.worth(money.held(holder, wanted.currency), wanted.currency)
    context.card.say(f"{bold(holder.name)}: {before:,} → {bold(now)}")


def _move(context: Context, giver: Holder, takers: list[Holder], wanted: Sum) -> None:
    if wanted.sign not in ("", "+"):
        raise Refusal(f"With to, give the amount that moves, with no {wanted.sign} before it.")
    if all(taker is giver for taker in takers):
        raise Refusal(f"{giver.name} has it already. Name someone else with to, or who it comes from with who.")
    amount = money.held(giver, wanted.currency) if wanted.amount is None else wanted.amount
    each = money.share(context.world, giver, takers, amount, wanted.currency)
    share, whom = bold(money.worth(each, wanted.currency)), listed(bold(holders.as_object(taker)) for taker in takers)
    if not takers[1:]:
        context.card.say(f"{bold(giver.name)} gives {share} to {whom}")
        return
    context.card.say(f"{bold(giver.name)} shares out {money.worth(amount, wanted.currency)}: {share} each to {whom}")
    if left := amount - each * len(takers):
        context.card.note(f"{giver.name} keeps the {money.worth(left, wanted.currency)} left over.")
