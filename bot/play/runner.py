"""One action: load the game, run the use case, let fights move on, save, journal. The reply waits for the commit."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from inspect import isawaitable

from bot.play.entries import Body
from bot.play.marks import ANYWHERE, READ_ONLY, Done
from bot.play.messages import Board, Caller, Reply
from bot.play.sitting import Sitting
from bot.store import WHOLE_SERVER, Entry, Store
from rules import dice, health
from rules.card import Card
from rules.errors import Refusal
from rules.fights import board, turns
from rules.state.actors import Actor, Character
from rules.state.game import Fight
from rules.text import plain, shortened
from rules.world import World

LONGEST_SUMMARY = 300


async def run(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Reply:
    return await conclude(await commit(store, source, caller, use_case, *args, **options))


async def commit(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Sitting:
    """Raises Refusal, with nothing changed."""
    if caller.place is None and use_case not in ANYWHERE:
        raise Refusal(
            "That needs a server to which Rolepoint has been added. Here you can use /roll, /odds, /rules and /macro."
        )
    writing = use_case not in READ_ONLY
    async with AsyncExitStack() as stack:
        transaction = None
        if caller.place:
            transaction = await stack.enter_async_context((store.write if writing else store.read)(caller.place))
            if writing and transaction.game is None:
                await transaction.create_game(caller.channel if await transaction.guild_games() else WHOLE_SERVER)
        sitting = Sitting(caller, store, transaction, source)
        _admit(sitting)
        if isawaitable(running := use_case(sitting, *args, **options)):
            await running
        if writing and sitting.game_id:
            await finish(sitting)
    return sitting


async def conclude(sitting: Sitting) -> Reply:
    """The slow work that needs no game, and then the reply."""
    if sitting.afterwards:
        await sitting.afterwards()
    return _reply(sitting)


def _admit(sitting: Sitting) -> None:
    caller = sitting.caller
    if caller.unreachable():
        raise Refusal("That waited too long, so nothing was changed.")
    if caller.game and caller.game != sitting.game_id:
        raise Refusal("That button belongs to a game that has ended, or that has left this channel.")
    if caller.command:
        sitting.needs(caller.command.split()[0])
        sitting.needs(caller.command)
        for option in caller.options:
            sitting.needs(f"{caller.command} {option}")
            sitting.needs(f"* {option}")


async def finish(sitting: Sitting) -> None:
    """Let fights move on, then save and journal whatever changed."""
    world, rewind = sitting.world, sitting.rewind
    _keep_in_bounds(world)
    sitting.mark()
    changed = any(rewind.steps) or bool(sitting.announced)  # a Fix may take a change back and make none
    if changed and rewind.undid is None and world.fights:
        with world.rolling(rewind.flow) as cup:
            for fight in world.fights:
                turns.settle(world, fight)
        rewind.flow = cup.tape
        if sitting.announced == [fight.moment for fight in world.fights]:
            sitting.card.pings = {}
        sitting.mark()
    entry = _entry(sitting) if changed or world.rolls or sitting.summary else None
    if changed or sitting.repost_board:
        sitting.reply.boards = _boards(sitting)
    world.records.checkpoint()
    await sitting.transaction.save(world.records.changes())
    if entry:
        await sitting.transaction.append(entry)


def _keep_in_bounds(world: World) -> None:
    for actor in world.records.touched(Actor):
        actor.hp = min(actor.hp, actor.max_hp)
        if isinstance(actor, Character):
            actor.sheet.clamp()
        health.vanish_if_broken(world, actor)


def _entry(sitting: Sitting) -> Entry:
    world, card, caller = sitting.world, sitting.card, sitting.caller
    world.meta.entries = number = sitting.number
    body = Body(rolls=world.rolls, secret=sitting.secret)
    summary = sitting.summary or next(iter(card.lines + card.news), card.title)
    if sitting.secret:
        body.cover = plain(next(iter(card.news), ""))
    if sitting.sealed:
        body.lines, body.tone = card.lines + card.notes + card.footer, card.tone
    if sitting.undoable and sitting.undo_button:
        card.offer("Undo", "undo", number)
    return Entry(
        number=number,
        at=datetime.now(UTC),
        user=sitting.author,
        channel=caller.channel,
        interaction=caller.interaction,
        summary=shortened(plain(summary), LONGEST_SUMMARY),
        body=body.text(),
        rewind=sitting.rewind.model_dump_json(exclude_defaults=True),
        undoable=sitting.undoable,
    )


def _boards(sitting: Sitting) -> list[Board]:
    world, meta = sitting.world, sitting.world.meta
    boards = []
    for fight in world.fights:
        afresh = sitting.repost_board and fight.channel == sitting.caller.channel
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


def _reply(sitting: Sitting) -> Reply:
    """News and pings cannot ride on a private card, nor on an edit, which notifies nobody."""
    reply, card = sitting.reply, sitting.card
    if card.private and (card.news or card.pings):
        news = Card(card.news, "quiet" if sitting.sealed else "plain", pings=card.pings)
        if sitting.sealed:
            news.offer("View", "view", sitting.world.meta.entries)
            news.offer("Reveal", "reveal", sitting.world.meta.entries)
        reply.posts.append(news)
        card.news, card.pings = [], {}
    elif reply.replaces and card.pings:
        reply.follow_ups.append(Card(card.news, pings=card.pings))
        card.news, card.pings = [], {}
    if sitting.sealed and sitting.secret == "blind" and not sitting.is_gm:
        card = Card(["Rolled. Only the GM can see the result."], "quiet", private=True)
    reply.card, reply.game = card, sitting.game_id
    return reply
