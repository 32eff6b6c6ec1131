"""Nudges and time limits, when they fall due. The game's lock and its ledger make each happen once."""

from dataclasses import replace

from bot.play.core import journal, ledger, replies
from bot.play.core.context import Context
from bot.play.core.ledger import Noted
from bot.play.core.messages import Caller, Reply
from bot.play.core.results import Result
from bot.play.fights import running
from bot.play.waiting import orders, todo, tracking, unattended, waits
from bot.play.waiting.waits import Wait
from bot.store import Store
from bot.store.queries import SHELVED
from rules import dice
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, listed, timestamp
from rules.state.world import World

THE_BOT = Caller(user=0, channel=0, place=None)


async def meet(store: Store, source: dice.Source, game: int) -> Reply:
    """Do all that is due in a game. The reply has only posts, edits and boards, to send after the commit."""
    said = Reply(game=game)
    async with store.write_game(game) as transaction:
        if transaction.game is None:
            return said
        if SHELVED in transaction.game.records:
            await transaction.set_deadline(None)
            return said
        context, now = Context(THE_BOT, store, transaction, source), store.deadlines.clock()
        book = ledger.of(context.world)
        for key in [*book.waits] if book else []:
            context = await _meet_one(context, key, now, said)
        context = context.next_action(THE_BOT)
        deadline = (await tracking.update(context)).deadline
        await transaction.set_deadline(deadline)
        if said.later:
            said.boards = unattended.newest([*said.boards, *replies.boards(context, afresh=False)])
        await _save(context)
    return said


async def _save(context: Context) -> None:
    context.world.records.checkpoint()
    await context.transaction.save(context.world.records.changes())


def _noted(world: World, key: str) -> Noted | None:
    book = ledger.of(world)
    return book.waits.get(key) if book else None


async def _meet_one(context: Context, key: str, now: float, said: Reply) -> Context:
    """Where both are overdue, as after downtime, the time limit is the one message."""
    noted = _noted(context.world, key)
    if noted is None or not any(at and at <= now for at in (noted.nudge_at, noted.limit_at)):
        return context
    caller, ran_out = tracking.at(THE_BOT, noted), bool(noted.limit_at and noted.limit_at <= now)
    context = context.next_action(caller)
    wait = next((wait for wait in waits.every(context.world) if wait.key == key), None)
    if wait is None:
        return context
    _mark(context.world, wait, ran_out=ran_out)
    await _save(context)
    posted = len(said.later)
    if ran_out:
        ids = [actor.id for actor in wait.timed]
        for some in ids if wait.secret else [" ".join(ids)]:  # a secret entry is one player's
            context = await _run_out(context, wait.key, some, said)
    if len(said.later) == posted and not noted.nudged:
        said.later.append((noted.channel, _nudge(context.world, wait, None if ran_out else noted.limit_at)))
    return context


def _mark(world: World, wait: Wait, *, ran_out: bool) -> None:
    book = ledger.of(world)
    assert book
    noted = book.waits[wait.key]
    noted.nudged = True
    noted.ran_out |= ran_out
    if ran_out and wait.is_turn and wait.fight:
        book.deserted.setdefault(wait.fight.id, wait.fight.round)


def _nudge(world: World, wait: Wait, limit: int | None) -> Card:
    card = Card([f"Still waiting on {bold(wait.whom)}", wait.what], "quiet", offers=todo.buttons(wait))
    card.say(f"Time runs out {timestamp(limit)}." if limit else "")
    card.pings = dict.fromkeys(wait.users(world), "the table is waiting on you")
    return card


async def _run_out(context: Context, key: str, ids: str, said: Reply) -> Context:
    step = context.next_action(context.caller)
    try:
        result = step.do(run_out, key, ids)
    except Refusal:  # it is left to its player
        return context
    last, result = await unattended.follow_orders(step, await unattended.finish(step, result))
    reply = replies.reply(step, result)
    said.later += replies.aired(reply, step.caller.channel)
    said.edits += reply.edits
    said.boards += reply.boards
    return last.next_action(context.caller)


def run_out(context: Context, key: str, ids: str) -> Result:
    """Do for these what the wait's time limit does: a plain roll or a pass, which spends nothing."""
    world = context.world
    wait = waits.find(world, key)
    actors = [world.present(one.id) for one in wait.timed if one.id in ids.split()]
    if not wait.default or len(actors) < len(ids.split()):
        raise Refusal("That is no longer waiting.")
    result, card = wait.default(context, actors), context.card
    card.summary = f"Time ran out: {journal.line_for(card, world.events)}"
    card.news.insert(0, f"Time ran out for {listed((actor.name for actor in actors), most=6)}.")
    players = list(dict.fromkeys(user for actor in actors for user in actor.players))
    card.pings |= dict.fromkeys(players, "time ran out")
    owners = {orders.player_of(world, actor) for actor in actors}
    return replace(result, author=min(owners), anonymous=len(owners) > 1 or not players)


async def remember_board(store: Store, source: dice.Source, game: int, channel: int, message: int) -> None:
    async with store.write_game(game) as transaction:
        if transaction.game:
            context = Context(THE_BOT, store, transaction, source)
            running.remember_board(context, channel, message)
            await _save(context)
