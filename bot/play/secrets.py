"""Looking at a secret roll, and showing it to the table."""

from bot.play.entries import Body, may_see
from bot.play.marks import button, reads
from bot.play.sitting import Sitting
from bot.store import Entry
from rules.errors import Refusal
from rules.text import mention

_ENTITLED = {"me": "whoever rolled it", "gm": "whoever rolled it, or the GM,", "blind": "the GM"}


async def _unseal(sitting: Sitting, number: str) -> tuple[Entry, Body]:
    entry = await sitting.earlier(number)
    body = Body.of(entry)
    if body.secret and not may_see(entry, body, sitting.caller.user, gm=sitting.is_gm):
        raise Refusal(f"Only {_ENTITLED[body.secret]} can see that roll.")
    if body.replaced_by:
        raise Refusal("That roll was changed: use its newer card.")
    sitting.card.say(*body.lines or ["That roll's details have been deleted."])
    sitting.card.tone = body.tone
    if entry.undone:
        sitting.card.note("It was undone.")
    return entry, body


@button("view")
@reads
async def view(sitting: Sitting, number: str) -> None:
    await _unseal(sitting, number)
    sitting.card.private = True


@button("reveal")
async def reveal(sitting: Sitting, number: str) -> None:
    entry, body = await _unseal(sitting, number)
    if not body.secret:
        raise Refusal("That has been revealed already.")
    sitting.card.note(f"Revealed by {mention(sitting.caller.user)}.")
    # A table's result is revealed from its private card, which only a new message can show to everyone.
    sitting.reply.replaces = bool(body.cover)
    body.secret = None
    entry.body = body.text()
    await sitting.transaction.amend(entry)
