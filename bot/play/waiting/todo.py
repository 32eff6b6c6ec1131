"""`/todo`, and buttons that answer a wait from anywhere."""

from dataclasses import replace
from inspect import iscoroutinefunction
from typing import TypeVar

from bot.play.core import ledger
from bot.play.core.context import Context
from bot.play.core.ledger import Noted
from bot.play.core.registry import BUTTONS, button, reads
from bot.play.core.results import USUAL, Result
from bot.play.waiting import tracking, waits
from bot.play.waiting.waits import Wait
from rules.base.audience import Fact
from rules.base.card import Card, Form, Menu, Offer
from rules.base.errors import Refusal
from rules.base.text import bold, listed, message_link, place, timestamp

Control = TypeVar("Control", Offer, Menu, Form)


def buttons(wait: Wait, tag: str = "") -> list[Offer]:
    """A level's opens a private builder, which has no place."""
    if wait.on_sheet:
        return [replace(offer, label=offer.label + tag) for offer in wait.offers]
    return [Offer(o.label + tag, "todo", (wait.key, o.verb, *o.args), o.style) for o in wait.offers]


async def _noted(context: Context, wait: Wait) -> Noted:
    """One from before an upgrade is not in the ledger until the game next changes."""
    book = ledger.of(context.world)
    return (book and book.waits.get(wait.key)) or await tracking.note(context, wait, 0)


def _in_sight(context: Context, noted: Noted) -> bool:
    return context.reader.may_see(Fact(room=noted.room))


async def known_waits(context: Context) -> list[tuple[Wait, Noted]]:
    """Those that the caller may know of, on whomever they wait."""
    current = [(wait, await _noted(context, wait)) for wait in waits.every(context.world)]
    return [(wait, noted) for wait, noted in current if wait.on_sheet or _in_sight(context, noted)]


@reads
async def show(context: Context) -> None:
    world, card = context.world, context.card
    card.private = True
    seen = await known_waits(context)
    own = [(wait, noted) for wait, noted in seen if context.caller.user in wait.users(world)]
    for number, (wait, noted) in enumerate(own, 1):
        names = [actor.name for actor in wait.actors if context.caller.user in (actor.players or world.game.gms)]
        line = f"{listed(map(bold, names), most=6)}: {wait.what}" if names else wait.what
        card.say((f"{number}. " if own[1:] else "") + _placed(context, line, wait, noted))
        card.offers += buttons(wait, f" ({number})" if own[1:] else "")
    if own:
        card.title = "Waiting on you"
    else:
        card.say("Nothing is waiting on you.")
        card.tone = "quiet"
    if context.is_gm:
        others = [(wait, noted) for wait, noted in seen if any(actor.players for actor in wait.actors)]
        lines = [_placed(context, f"{bold(wait.whom)}: {wait.what}", wait, noted) for wait, noted in others]
        card.sections.append(("The table waits on", "\n".join(lines) or "No player."))


def _placed(context: Context, line: str, wait: Wait, noted: Noted) -> str:
    facts = [
        line,
        _link(context, wait, noted) if _in_sight(context, noted) else "",
        f"began {timestamp(noted.since)}" if noted.since else "",
        f"time runs out {timestamp(noted.limit_at)}" if noted.limit_at else "",
    ]
    return " · ".join(filter(None, facts))


def _link(context: Context, wait: Wait, noted: Noted) -> str:
    meta, here = context.world.meta, context.caller.place
    assert here
    board = meta.boards.get(noted.channel) if wait.fight else None
    channel, message = meta.cards.get(wait.card, (noted.channel, board))
    return message_link(here.guild, channel, message) if message else place(channel)


@button("todo")
async def answer(context: Context, key: str, verb: str, *args: str) -> Result:
    """As if the wait's own button had been pressed in the wait's own place, where the table then sees the result."""
    return replace(await go_on(context, key, verb, *args), replaces=False)


@button("afar")
async def go_on(context: Context, key: str, verb: str, *args: str, **blanks: str) -> Result:
    """A control of a private panel that a wait's button has opened in another channel."""
    noted = await _noted(context, waits.find(context.world, key))
    if not _in_sight(context, noted):
        raise Refusal("That is not waiting on you here. /todo shows what is.")
    from_afar = noted.channel != context.caller.channel
    context.caller = tracking.at(context.caller, noted)
    result = context.do(BUTTONS[verb], *args, **blanks) or USUAL
    assert isinstance(result, Result), "a wait's buttons are plain functions"
    return _sent_afar(context.card, key, result) if from_afar else result


def _sent_afar(card: Card, key: str, result: Result) -> Result:
    """What stays with the caller must go on acting in the wait's place. A secret roll's card is a finished action."""

    def routed(control: Control) -> Control:
        if iscoroutinefunction(BUTTONS[control.verb]):
            return control
        return replace(control, verb="afar", args=(key, control.verb, *control.args))

    if card.private and not card.sealed:
        card.offers = [routed(offer) for offer in card.offers]
        card.menus = [routed(menu) for menu in card.menus]
    form = result.form and routed(result.form)
    return replace(result, form=form, replaces=result.replaces and card.private, from_afar=True)
