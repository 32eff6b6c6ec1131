"""Ending a game once its file has arrived, and bringing it back."""

from datetime import UTC, datetime, timedelta
from functools import partial

from bot.play.characters import drafts
from bot.play.core.authority import Vacancy, make_gm, require_authority
from bot.play.core.context import VACANCY, Context
from bot.play.core.messages import Board
from bot.play.core.registry import button, reads, reads_much
from bot.play.core.results import Result
from bot.play.games import archives
from bot.store.queries import SHELVED
from bot.store.shelf import Mark, Shelved
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold, listed, mention
from rules.state.game import Game

KEPT = timedelta(days=7)
WAY_BACK = f"/game restore brings it back for {KEPT.days} days. After that it is deleted."


@reads
def ask_to_end(context: Context) -> None:
    context.require_gm("end the game")
    context.card.private, context.card.tone = True, "dire"
    context.card.say(f"End {bold(context.world.game.name)}? You get its file first, to keep.", WAY_BACK)
    context.card.offer("Confirm", "end_game", style="danger")


@button("end_game")
@reads_much
async def end(context: Context) -> Result:
    """Only hands over the file. The game ends when Discord has taken all of it."""
    sent = await archives.export_with_log(context)
    return Result(follow_ups=sent.follow_ups, once_delivered=partial(_close, actions=context.world.entries))


async def _close(context: Context, *, actions: int) -> Result | None:
    context.require_gm("end the game")
    card, name = context.card, bold(context.world.game.name)
    card.private = True
    if context.world.entries != actions:
        card.say(f"{name} goes on: someone played while its file was on the way, so the file is out of date.")
        card.offer("Confirm", "end_game", style="danger")
        return None
    card.say(f"{name} has ended. {WAY_BACK}")
    card.news.append(f"{name} has ended.")
    return Result(boards=await shelve(context))


async def channels_of(context: Context) -> set[int]:
    assert context.caller.place
    bound = await context.transaction.shelving.games_by_channel(context.caller.place.guild)
    return {channel for channel, game in bound.items() if game == context.game_id}


async def shelve(context: Context, *, keep: bool = True) -> list[Board]:
    """Take the game from its channels, and leave the transaction with none. Gives its boards, to take down."""
    transaction, meta, now = context.transaction, context.world.meta, datetime.now(UTC)
    boards = [Board.over(channel, context.world.entries, message) for channel, message in meta.boards.items()]
    meta.boards = {}
    await transaction.save({"meta": meta.model_dump_json()})
    await transaction.shelving.put(context.game_id, Mark(now + KEPT, await channels_of(context)) if keep else Mark(now))
    transaction.game = None
    return boards


async def _restorable(context: Context) -> list[tuple[str, Shelved]]:
    assert context.caller.place
    ended = await context.transaction.shelving.ended(context.caller.place.guild, datetime.now(UTC))
    own = [(game.name, one) for one in ended if context.caller.user in (game := Game.model_validate_json(one.game)).gms]
    titles = [name for name, _ in own]
    return [(name if titles.count(name) == 1 else f"{name} #{one.id}", one) for name, one in own]


async def ended_games(context: Context) -> list[str]:
    return [name for name, _ in await _restorable(context)]


async def bring_back(context: Context, name: str) -> Result:
    """To this channel, and to those of its own that no other game has taken."""
    transaction, here, games = context.transaction, context.caller.place, await _restorable(context)
    assert here
    if not games:
        raise Refusal(
            f"No game of yours has ended in this server in the last {KEPT.days} days. /game import reads a game's file."
        )
    if not name and games[1:]:
        raise Refusal(f"Name the game: {listed((title for title, _ in games), 'or')}.")
    chosen = names.find(name, games, "ended game of yours") if name else games[0][1]
    wanted = {*chosen.mark.channels}
    gave_way = await _make_room(context, wanted)
    taken = await transaction.shelving.games_by_channel(here.guild)
    if SHELVED not in (await transaction.switch(chosen.id)).records:
        raise Refusal("That game has just been brought back.")
    await transaction.save({SHELVED: None})
    for channel in wanted - taken.keys():
        await transaction.bind(channel)
    await transaction.load_place(here)
    if transaction.game is None or transaction.game.id != chosen.id:
        require_authority(context, "give this channel to another")
        await transaction.switch(chosen.id)
        await transaction.bind(here.channel)
    context.enter(await transaction.switch(chosen.id))
    context.card.tone = "good"
    context.card.say(f"{mention(context.caller.user)} brought back {bold(context.world.game.name)}, as it was")
    context.card.summary = f"{context.world.game.name} is brought back"
    context.card.note(gave_way)
    if wanted & taken.keys():
        context.card.note("Another game has some of its old channels. /game link gives a channel to this one.")
    return Result(undo="never", final="/game end ends a game.", repost_board=True)


async def _make_room(context: Context, wanted: set[int]) -> str:
    """Any command starts a game where there is none. One with nothing in it, or no GM, gives way, and this says so."""
    world, here, own = context.world, context.caller.channel, await channels_of(context)
    unused = archives.is_empty(world) and set(world.game.gms) <= {context.caller.user}
    if unused and (own & {*wanted, here} or not world.entries):
        await shelve(context, keep=bool(world.game.gms))
        begun = world.entries or world.records.keys(drafts.KIND)
        return f"{world.game.name}, which had no sheets, has ended to make room, with its log and drafts." * bool(begun)
    if own & {*wanted, here} and not world.game.gms and not world.records.get(VACANCY, Vacancy):
        make_gm(context, context.caller.user)  # as anyone may, and so that someone can bring it back
        await context.transaction.save({"game": world.game.model_dump_json()})
        await shelve(context)
        return f"{world.game.name}, which had no GM, has ended to make room. {WAY_BACK}"
    if here in own or (world.game.home == here and own & wanted):
        raise Refusal(f"{world.game.name} is running here now. Use another channel, or /game end first.")
    if any(fight.channel == here for fight in world.fights):
        raise Refusal("A fight is running here. End it first with /init end.")
    return ""
