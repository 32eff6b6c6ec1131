"""One action: load the game, run the use case, let fights move on, save, journal. The reply waits for the commit."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from inspect import isawaitable, unwrap

from bot.play.core.context import Context
from bot.play.core.journal import Body
from bot.play.core.messages import Board, Caller, Reply
from bot.play.core.registry import ANYWHERE, READ_ONLY, Done
from bot.store import WHOLE_SERVER, Entry, Store
from rules import dice
from rules.actors import health
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import plain, shortened
from rules.fights import board, turns
from rules.state.actors import Actor, Character
from rules.state.game import Fight
from rules.state.world import World

LONGEST_SUMMARY = 300


async def run(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Reply:
    return await conclude(await commit(store, source, caller, use_case, *args, **options))


async def commit(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Context:
    """Raises Refusal, with nothing changed."""
    if caller.place is None and unwrap(use_case) not in ANYWHERE:
        raise Refusal(
            "That needs a server to which Rolepoint has been added. Here you can use /roll, /odds, /rules and /macro."
        )
    writing = unwrap(use_case) not in READ_ONLY
    async with AsyncExitStack() as stack:
        transaction = None
        if caller.place:
            transaction = await stack.enter_async_context((store.write if writing else store.read)(caller.place))
            if writing and transaction.game is None:
                await transaction.create_game(caller.channel if await transaction.guild_games() else WHOLE_SERVER)
        context = Context(caller, store, transaction, source)
        _admit(context)
        if isawaitable(running := use_case(context, *args, **options)):
            await running
        if writing and context.game_id:
            await finish(context)
    return context


async def conclude(context: Context) -> Reply:
    """The slow work that needs no game, and then the reply."""
    if context.afterwards:
        await context.afterwards()
    return _reply(context)


def _admit(context: Context) -> None:
    caller = context.caller
    if caller.unreachable():
        raise Refusal("That waited too long, so nothing was changed.")
    if caller.game and caller.game != context.game_id:
        raise Refusal("That button belongs to a game that has ended, or that has left this channel.")
    for feature in caller.needs:
        context.world.require(feature)


async def finish(context: Context) -> None:
    """Let fights move on, then save and journal whatever changed."""
    world, rewind = context.world, context.rewind
    _keep_in_bounds(world)
    context.mark()
    changed = any(rewind.steps) or bool(context.announced)  # a Fix may take a change back and make none
    if changed and rewind.undid is None and world.fights:
        with world.rolling(rewind.flow) as cup:
            for fight in world.fights:
                turns.settle(world, fight)
        rewind.flow = cup.tape
        if context.announced == [fight.moment for fight in world.fights]:
            context.card.pings = {}
        context.mark()
    entry = _entry(context) if changed or world.rolls or context.summary else None
    if changed or context.repost_board:
        context.reply.boards = _boards(context)
    world.records.checkpoint()
    await context.transaction.save(world.records.changes())
    if entry:
        await context.transaction.append(entry)


def _keep_in_bounds(world: World) -> None:
    for actor in world.records.touched(Actor):
        actor.hp = min(actor.hp, actor.max_hp)
        if isinstance(actor, Character):
            actor.sheet.clamp()
        health.vanish_if_broken(world, actor)


def _entry(context: Context) -> Entry:
    world, card, caller = context.world, context.card, context.caller
    world.meta.entries = number = context.number
    body = Body(rolls=world.rolls, secret=context.secret)
    summary = context.summary or next(iter(card.lines + card.news), card.title)
    if context.secret:
        body.cover = plain(next(iter(card.news), ""))
    if context.sealed:
        body.lines, body.tone = card.lines + card.notes + card.footer, card.tone
    if context.undoable and context.undo_button:
        card.offer("Undo", "undo", number)
    return Entry(
        number=number,
        at=datetime.now(UTC),
        user=context.author,
        channel=caller.channel,
        interaction=caller.interaction,
        summary=shortened(plain(summary), LONGEST_SUMMARY),
        body=body.text(),
        rewind=context.rewind.model_dump_json(exclude_defaults=True),
        undoable=context.undoable,
    )


def _boards(context: Context) -> list[Board]:
    world, meta = context.world, context.world.meta
    boards = []
    for fight in world.fights:
        afresh = context.repost_board and fight.channel == context.caller.channel
        boards.append(
            Board(
                fight.channel,
                board.draw(world, fight),
                fight.moment,
                meta.entries,
                meta.boards.get(fight.channel),
                afresh,
            )
        )
    for channel in [channel for channel in meta.boards if not world.records.get(f"fight:{channel}", Fight)]:
        boards.append(Board.over(channel, meta.entries, meta.boards.pop(channel)))
    return boards


def _reply(context: Context) -> Reply:
    """News and pings cannot ride on a private card, nor on an edit, which notifies nobody."""
    reply, card = context.reply, context.card
    if card.private and (card.news or card.pings):
        news = Card(card.news, "quiet" if context.sealed else "plain", pings=card.pings)
        if context.sealed:
            news.offer("View", "view", context.world.meta.entries)
            news.offer("Reveal", "reveal", context.world.meta.entries)
        reply.posts.append(news)
        card.news, card.pings = [], {}
    elif reply.replaces and card.pings:
        reply.follow_ups.append(Card(card.news, pings=card.pings))
        card.news, card.pings = [], {}
    if context.sealed and context.secret == "blind" and not context.is_gm:
        card = Card(["Rolled. Only the GM can see the result."], "quiet", private=True)
    reply.card, reply.game = card, context.game_id
    return reply
