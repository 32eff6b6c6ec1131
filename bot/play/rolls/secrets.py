"""Looking again at a roll: at a secret one, to show it to the table, or for what did not count."""

from bot.play.core.context import Context
from bot.play.core.journal import Body, sight
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.store import Entry
from rules.base.errors import Refusal
from rules.base.text import bold, mention
from rules.rolls import checks, modifiers, outcomes

_ENTITLED = {"me": "whoever rolled it", "gm": "whoever rolled it, or the GM,", "blind": "the GM"}


async def _permitted(context: Context, number: str) -> tuple[Entry, Body]:
    entry = await context.earlier(number)
    body = Body.of(entry)
    if body.secret and not sight(entry, body, context.reader).whole:
        raise Refusal(f"Only {_ENTITLED[body.secret]} can see that roll.")
    return entry, body


async def _unseal(context: Context, number: str) -> tuple[Entry, Body]:
    entry, body = await _permitted(context, number)
    context.card.say(*body.lines or ["That roll's details have been deleted."])
    context.card.tone = body.tone
    context.card.offers += body.offers
    if entry.undone:
        context.card.note("It was undone.")
    return entry, body


@button("view")
@reads
async def view(context: Context, number: str) -> None:
    await _unseal(context, number)
    context.card.private = True


@button(outcomes.WHY)
@reads
async def why_not_counted(context: Context, number: str) -> None:
    entry, body = await _permitted(context, number)
    card = context.card
    card.title, card.tone, card.private = "Not counted", "quiet", True
    for made in sight(entry, body, context.reader).rolls:
        if lost := modifiers.lost(made.modifiers):
            card.say(*(f"{bold(f'{m.source} {modifiers.size(m)}')}: {m.why}" for m in lost))
            card.say(f"What counted: {checks.working(made)} = {made.total}")
    if not card.lines:
        card.say("As that roll now stands, everything counts.")


@button("reveal")
async def reveal(context: Context, number: str) -> Result:
    entry, body = await _unseal(context, number)
    if not body.secret:
        raise Refusal("That has been revealed already.")
    context.card.note(f"Revealed by {mention(context.caller.user)}.")
    body.secret = None
    entry.body = body.text()
    await context.transaction.amend(entry)
    # A table's result is revealed from its private card, which only a new message can show to everyone.
    return Result(replaces=bool(body.cover))
