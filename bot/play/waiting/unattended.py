"""Actions that the bot makes by itself. Each has its own entry and card, so Undo, Fix and reactions reach it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play.core import ledger, meeting, replies, runner, sequels
from bot.play.core.context import Context
from bot.play.core.messages import Board, Caller
from bot.play.core.results import Result
from bot.play.waiting import orders, todo, tracking, waits
from rules.base.errors import Refusal
from rules.fights import turns
from rules.state import standing_orders

MOST_IN_A_ROW = 100  # half of what the journal keeps for Undo, so that their cause can still be undone


async def finish(context: Context, result: Result) -> Result:
    result = replace(result, replaces=False, unattended=True)
    meeting.check(context, result, writing=True)
    world, card, book = context.world, context.card, ledger.of(context.world)
    waited_for, own_pings = set(book.waits if book else ()), dict(card.pings)
    result = await runner.finish(context, result)
    card.pings |= {
        user: f"{why}; {now}" for user, why in own_pings.items() if (now := card.pings.get(user, why)) != why
    }
    for ending in waits.endings(world):
        if ending.key not in waited_for:  # nobody may be looking, and it is nobody's turn
            world.ping_gms("the fight is decided")
            card.offers += todo.buttons(ending)
    return result


def newest(boards: Iterable[Board]) -> list[Board]:
    """Of each channel."""
    found: dict[int, Board] = {}
    for board in boards:
        earlier = found.get(board.channel)
        found[board.channel] = replace(board, afresh=True) if earlier and earlier.afresh else board
    return [*found.values()]


@sequels.after_saving
async def _follow_orders(context: Context, result: Result) -> Result:
    if result.change and context.world.records.keys(standing_orders.KIND):
        _, result = await follow_orders(context, result)
    return result


async def follow_orders(context: Context, result: Result) -> tuple[Context, Result]:
    """Until the fights wait on someone who has none. Gives the last action, and the first one's result with theirs."""
    for _ in range(MOST_IN_A_ROW):
        if not (due := _next_due(context)):
            break
        caller, actor, moment, hushed = due
        step = context.next_action(caller)
        try:
            step.do(orders.obey, actor, moment, hushed)
        except Refusal:
            step = context.next_action(caller)
            try:
                step.do(orders.lapse, actor, moment, hushed)
            except Refusal:  # only its dice were at fault, as in a division by zero
                continue
        context, done = step, await finish(step, Result(follows=result.change))
        said = replies.reply(step, done)
        result = replace(
            result,
            later=[*result.later, *replies.aired(said, caller.channel)],
            edits=[*result.edits, *said.edits],
            boards=newest([*result.boards, *done.boards]),
            deadline=done.deadline or result.deadline,
        )
    return context, result


def _next_due(context: Context) -> tuple[Caller, str, str, bool] | None:
    """As whom, for whom, at which moment, and whether its words must be kept from that room."""
    world, book = context.world, ledger.of(context.world)
    for fight in world.fights:
        noted = book and book.waits.get(waits.turn_key(fight))
        for actor in turns.to_act(world, fight) if noted else []:
            if noted and turns.has_order(world, fight, actor) and tracking.order_mark(world, actor) not in noted.held:
                action = standing_orders.of(world.records, actor).action
                assert action
                player = orders.player_of(world, actor, action)
                caller = tracking.at(Caller(player, 0, context.caller.place, layout=context.caller.layout), noted)
                return caller, actor.id, fight.moment, orders.would_leak(caller, action)
    return None
