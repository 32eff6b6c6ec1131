"""One action: load the game, run the use case, let fights move on, save, journal. The reply waits for the commit."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from inspect import iscoroutinefunction, unwrap

from bot.play.core import journal, live_cards, lurkers, meeting, phases, replies, sequels
from bot.play.core.context import Context, Instead
from bot.play.core.journal import Body, Rewind
from bot.play.core.messages import Caller, Reply
from bot.play.core.registry import ANYWHERE, HEAVY, READ_ONLY, Done
from bot.play.core.results import USUAL, Result
from bot.store import WHOLE_SERVER, Entry, Store
from rules import dice
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.state.game import Fight
from rules.state.stored import patches
from rules.state.trace import Trace


async def run(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Reply:
    return await conclude(await commit(store, source, caller, use_case, *args, **options))


async def commit(
    store: Store, source: dice.Source, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object
) -> Context:
    """Raises Refusal, with nothing changed."""
    plain_case = unwrap(use_case)
    if caller.place is None and plain_case not in ANYWHERE:
        raise Refusal(
            "That needs a server to which Rolepoint has been added. Here you can use /roll, /odds, /rules and /macro."
        )
    writing = plain_case not in READ_ONLY
    async with (
        store.heavy_read() if plain_case in HEAVY else nullcontext(),
        (store.write if writing else store.read)(caller.place) if caller.place else nullcontext() as transaction,
    ):
        if writing and transaction and transaction.game is None:
            await transaction.create_game(caller.channel if await transaction.guild_games() else WHOLE_SERVER)
        context = Context(caller, store, transaction, source)
        _admit(context)
        journaled = writing and not iscoroutinefunction(plain_case)
        work = partial(context.do, use_case) if journaled else partial(use_case, context)
        context.result = await _perform(context, partial(work, *args, **options)) or USUAL
        meeting.check(context, context.result, writing=writing)
        if writing and transaction and transaction.game:
            context.result = await finish(context, context.result)
            for sequel in sequels.SEQUELS:
                context.result = await sequel(context, context.result)
            if context.result.boards and caller.user in context.world.game.gms:  # the context's caller may have changed
                _warn_of_lurkers(context, caller.channel)
    if context.result.deadline:
        store.deadlines.expect(context.result.deadline)
    return context


def _warn_of_lurkers(context: Context, channel: int) -> None:
    fight = context.world.records.get(f"fight:{channel}", Fight)
    if cards := lurkers.warnings(context.world, fight, "To fight on, attack with it or use /npc reveal."):
        context.result = replace(context.result, follow_ups=[*context.result.follow_ups, *cards])


async def _perform(context: Context, work: Callable[[], Done]) -> Result | None:
    try:
        done = work()
        return done if done is None or isinstance(done, Result) else await done
    except Instead as detour:
        context.enter(context.transaction.game)
        return detour.answer(context)


async def conclude(context: Context) -> Reply:
    """The slow work that needs no game, and then the reply."""
    result = context.result
    if result.afterwards and (later := await result.afterwards()):
        result = replace(result, boards=[*result.boards, *later.boards])
    reply = replies.reply(context, result)
    context.world.records.let_go()
    return reply


def _admit(context: Context) -> None:
    caller = context.caller
    if caller.interaction and caller.unreachable():  # what follows an answer, such as noting a board, goes on
        raise Refusal("That waited too long, so nothing was changed.")
    if caller.game and caller.game != context.game_id and caller.game not in context.world.meta.formerly:
        raise Refusal("That button belongs to a game that has ended, or that has left this channel.")
    for feature in caller.needs:
        context.world.require(feature)


async def finish(context: Context, result: Result = USUAL) -> Result:
    """Let fights move on, then save and journal whatever changed. Gives the result with the boards to show."""
    world = context.world
    if result.rewind:
        world.records.checkpoint()
    rewind = result.rewind or _wind_up(context, result)
    changed = result.rewind is not None or any(rewind.steps)
    if result.shows:
        live_cards.pressed(context, result.shows)
    for watcher in sequels.WATCHERS:
        result = await watcher(context, result, rewind)
    entry = _entry(context, result, rewind) if changed or world.rolls or world.card.summary else None
    if changed or result.repost_board:
        result = replace(result, boards=replies.boards(context, afresh=result.repost_board))
    world.records.keep_unjournaled()
    changes = world.records.changes()
    world.records.final = True
    await context.transaction.save(changes)
    if entry:
        await context.transaction.append(entry)
    stale = {*changes, *result.stirred} - {result.shows}
    edits = live_cards.edits(world, stale, undone=result.takes_back) if stale else []
    return replace(result, edits=[*result.edits, *edits]) if edits else result


def _wind_up(context: Context, result: Result) -> Rewind:
    rewind = Rewind(place=[context.number], follows=result.follows, post=result.post, final=result.final)
    rewind.unattended = result.unattended
    rewind.backstage = bool(context.world.singled_out) and meeting.is_backstage(context)
    phases.close(context, rewind)
    if any(rewind.steps):
        phases.flow(context, rewind)
    if rewind.call is None:
        rewind.trace = Trace(deeds=rewind.trace.deeds)
    return rewind


def _entry(context: Context, result: Result, rewind: Rewind) -> Entry:
    world, card, caller = context.world, context.card, context.caller
    if card.secret == "me" and world.game.gms and any(map(patches.is_firm, rewind.steps)):
        card.secret = "gm"
        card.note("It changes the game, so the GM can see it too.")
    # A live card may be all that its action has to say.
    said = card if card.lines or card.headlines or card.summary else live_cards.draw(world, result.shows) or card
    summary = journal.line_for(said, world.events)
    body = Body(rolls=world.rolls, events=world.events, secret=card.secret, room=caller.room)
    body.posted, body.unattended = bool(rewind.post), rewind.unattended
    if card.secret:
        body.cover = plain(card.cover or next(iter(card.news), "")).replace("\n", " ")
    if card.sealed:
        body.lines, body.tone = card.as_lines() + card.notes + card.footer, card.tone
        body.offers = [offer for offer in card.offers if offer.discreet]
    world.entries += 1
    if result.undo == "button":
        card.offer("Undo", "undo", rewind.action)
    return Entry(
        number=world.entries,
        at=datetime.now(UTC),
        user=None if result.anonymous else result.author or caller.user,
        channel=caller.channel,
        interaction=caller.interaction,
        summary=summary,
        body=body.text(),
        rewind=rewind.text(),
        undoable=result.undo != "never",
    )
