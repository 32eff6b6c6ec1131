"""The steps of an action and of an undo, as they were called before there was one replay."""

from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind, sight
from bot.play.core.results import Result
from bot.play.core.timeline import Depends
from bot.play.rolls import acting
from bot.store import Entry
from rules.base.audience import Audience, Layout, Room
from rules.dice.cup import Tape
from rules.state.actors import Actor
from rules.state.requests import Cost, Request
from rules.state.rolls import Roll
from rules.state.stored import patches

LATER_ACTIONS_READ = 250


def carry_out(sitting: Context, actor: Actor, request: Request, cost: Cost, tape: Tape | None = None) -> Result:
    return acting.take_turn(sitting, actor, sitting.world.deed(request), cost, tape)


def perform(sitting: Context, actor: Actor, request: Request, tape: Tape | None) -> Result:
    return acting.perform_deed(sitting, actor, sitting.world.deed(request), tape)


def rewind_of(entry: Entry) -> Rewind:
    return Rewind.of(entry)


async def revert(sitting: Context, entry: Entry, steps: list[patches.Patch]) -> None:
    try:
        sitting.world.records.revert(steps)
    except patches.Conflict as conflict:
        later = await sitting.transaction.entries(limit=LATER_ACTIONS_READ, after=entry.number, rewinds=True)
        standing = [other for other in reversed(later) if other.rewind and not other.undone]
        raise Depends(
            (o for o in standing if any(patches.touches(s, conflict.path) for s in Rewind.of(o).steps)), sitting.reader
        ) from None


def _on_the_spot(entry: Entry, body: Body, user: int | None, gm: bool) -> Audience:
    return Audience(body.room or Room(channel=entry.channel), Layout(), user, gm)


def may_see(entry: Entry, body: Body, user: int | None, *, gm: bool) -> bool:
    return sight(entry, body, _on_the_spot(entry, body, user, gm)).whole


def summary_for(entry: Entry, user: int | None = None, *, gm: bool = False) -> str:
    body = Body.of(entry)
    return sight(entry, body, _on_the_spot(entry, body, user, gm)).line


def rolls_for(entry: Entry, body: Body, user: int, *, gm: bool) -> list[Roll]:
    return sight(entry, body, _on_the_spot(entry, body, user, gm)).rolls
