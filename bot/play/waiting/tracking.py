"""Keeping the ledger of waits true, and the game's deadline with it."""

from dataclasses import replace
from math import ceil

from bot.play.core import ledger, live_cards, meeting, sequels
from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind, room_of
from bot.play.core.ledger import Around, Ledger, Noted, Timer
from bot.play.core.messages import Caller
from bot.play.core.results import USUAL, Result
from bot.play.rolls import pending
from bot.play.waiting import waits
from bot.play.waiting.waits import Wait
from rules.content import real_time
from rules.fights import turns
from rules.state import standing_orders
from rules.state.actors import Figure
from rules.state.game import TIMERS
from rules.state.world import World

_INERT = (["recent"], ["hp"])  # fields whose change opens no wait, outside a fight


def at(caller: Caller, wait: Noted) -> Caller:
    """The same caller, in a wait's place."""
    return replace(caller, channel=wait.channel, message=None, layout=Around(caller.layout, wait))


@sequels.before_saving
async def _watch(context: Context, result: Result, rewind: Rewind) -> Result:
    world = context.world
    # A game that has been imported or brought back may have any deadline, or none.
    replaced = result.repost_board or result.rewind is not None
    if not (replaced or _may_matter(world, rewind)):
        return result
    if any(rewind.steps) or result.rewind:
        result = replace(result, change=rewind.action)
    before = ledger.of(world)
    was_due = before.deadline if before else None
    if before and not result.unattended:
        before.deserted = {}
    shown = _shown(world, before)
    book = await update(context)
    if came_or_went := shown ^ _shown(world, book):
        result = replace(result, stirred=frozenset(key for key, _ in came_or_went))
    if rewind.undid and world.records.keys(standing_orders.KIND):
        await _hold_orders(context, book, rewind.undid, rewind.undid_too)
    if book.deadline != was_due or result.repost_board:
        await context.transaction.set_deadline(book.deadline)
        return replace(result, deadline=book.deadline)
    return result


def _shown(world: World, book: Ledger | None) -> set[tuple[str, str]]:
    """Whom each live card has waited on. One who leaves or comes back changes the card, but not its record."""
    if not (book and world.meta.cards):
        return set()
    return {(key, id) for key, noted in book.waits.items() if key in world.meta.cards for id in noted.who}


def _may_matter(world: World, rewind: Rewind) -> bool:
    changed = [path for step in rewind.steps for path, _, _ in step]
    if any(path[1:2] not in _INERT for path in changed) or world.records.touched(pending.Pending):
        return True
    return bool(changed and (world.fights or ledger.of(world)))


async def update(context: Context) -> Ledger:
    """Note the waits that are new, forget those that are over, and work out what falls due."""
    world, now = context.world, ceil(context.store.deadlines.clock())
    current, book = waits.every(world), ledger.of(world) or Ledger()
    _set_timers(world, book, now)
    book.waits = {wait.key: book.waits.get(wait.key) or await note(context, wait, now) for wait in current}
    for wait in current:
        noted = book.waits[wait.key]
        if wait.card:
            noted.who = [id for id in noted.who if world.in_play(id)]
        if newcomers := [actor.id for actor in wait.actors if actor.id not in noted.who]:
            noted.who += newcomers  # who get their whole time, so the wait begins again
            noted.since, noted.nudged, noted.ran_out = now, False, False
        noted.nudge_at = _due(book, noted, "nudge") if wait.users(world) and not noted.nudged else None
        runs = wait.timed and not (noted.ran_out or _is_deserted(book, wait))
        noted.limit_at = _due(book, noted, "time_limit") if runs else None
    if current:
        world.records.put(ledger.KEY, book)
    elif ledger.of(world):
        world.records.drop(ledger.KEY)
    return book


async def note(context: Context, wait: Wait, now: int) -> Noted:
    caller = context.caller
    earlier = wait.action not in (0, context.number) and await context.transaction.entry(wait.action)
    if earlier:
        return Noted(since=now, channel=earlier.channel, room=room_of(earlier, Body.of(earlier), context.reader))
    out_of_sight = wait.on_sheet and meeting.is_backstage(context)
    here = caller.channel if caller.channel and not out_of_sight else context.world.game.home
    channel = wait.fight.channel if wait.fight else context.world.meta.cards.get(wait.card, (here,))[0]
    book = ledger.of(context.world) or Ledger()
    known = (other.room for other in book.waits.values() if other.channel == channel != caller.channel)
    room = next(known, None) or caller.layout.room(channel)
    return Noted(since=now, channel=channel, room=room, on_board=wait.fight is not None)


def _set_timers(world: World, book: Ledger, now: int) -> None:
    for name in TIMERS:
        seconds = real_time.seconds(getattr(world.game.settings, name))
        if not seconds:
            book.timers.pop(name, None)
        elif name not in book.timers or book.timers[name].seconds != seconds:
            book.timers[name] = Timer(seconds=seconds, since=now)


def _due(book: Ledger, noted: Noted, setting: str) -> int | None:
    timer = book.timers.get(setting)
    return max(noted.since, timer.since) + timer.seconds if timer else None


def _is_deserted(book: Ledger, wait: Wait) -> bool:
    """A fight with no turn of the GM's would go round for ever, so it stops once a whole round has run out."""
    fight = wait.fight
    return bool(wait.is_turn and fight and fight.round > book.deserted.get(fight.id, fight.round) + 1)


def order_mark(world: World, actor: Figure) -> str:
    action = standing_orders.of(world.records, actor).action
    return f"{actor.id}.{action.given if action else 0}"


async def _hold_orders(context: Context, book: Ledger, undone: int, with_it: list[int]) -> None:
    """Of those whose turn an Undo has given back. Or their order would be made again at once, with new dice."""
    world, rewind = context.world, Rewind.of(await context.earlier(undone))
    others = [Rewind.of(await context.earlier(number)) for number in with_it] if rewind.post else []
    made = [rewind, *(other for other in others if other.post == rewind.post)]
    acted = {event.who for one in made for event in one.settled if event.kind == "acted"}
    ordered = rewind.call.args[:1] if rewind.call and rewind.unattended else []
    for fight in world.fights:
        for actor in turns.to_act(world, fight):
            if (actor.name in acted or actor.id in ordered) and turns.has_order(world, fight, actor):
                book.waits[waits.turn_key(fight)].held.append(order_mark(world, actor))
                if fight.channel == context.caller.channel:
                    world.card.pings |= dict.fromkeys(actor.players, "your turn")
                    world.card.note(f"{actor.name}'s order waits: take this turn by hand, or give it again.")


async def remember_card(context: Context, key: str, message: int) -> Result:
    """A live card has been posted. From now on `/todo` links to it, and it follows rolls that are made elsewhere."""
    live_cards.remember(context.world, key, context.caller.channel, message)
    before = ledger.of(context.world)
    if before and key in before.waits:
        return USUAL
    deadline = (await update(context)).deadline  # a call from a file starts to wait now
    await context.transaction.set_deadline(deadline)
    return Result(deadline=deadline)
