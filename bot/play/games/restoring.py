"""A whole game in from a file. The file is read with no lock held, and then takes effect in one short action.

A small one is written in that action. A large one is first built on the shelf, and the action swaps it in.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot.play.characters import drafts
from bot.play.core import authority
from bot.play.core.context import Context
from bot.play.core.journal import Rewind
from bot.play.core.messages import Reply
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.games import archives, ending, reading
from bot.play.games.archives import is_empty, size_of
from bot.play.games.reading import Arrival, Site
from bot.play.rolls import asking
from bot.store import WHOLE_SERVER, Store, Unavailable
from bot.store.queries import SHELVED
from bot.workers.apart import apart
from rules.base.audience import Fact
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import bold, counted
from rules.files import bundles, uploads
from rules.rolls.together import asks
from rules.state.stored.records import differences

Channels = Mapping[int, int | None]  # of a server, with each thread's parent
Act = Callable[..., Awaitable[Reply]]  # runs a use case for the caller

QUESTION = "aside:import"
CONFIRM = "import_game"  # a verb that `cogs.ui.imports` answers, since it must fetch the file

# Each is about a tenth of a second's work at worst.
READ_AT_ONCE = 64_000  # bytes of a file
VALUES_AT_ONCE = 200
WRITTEN_AT_ONCE = 400_000  # bytes of records, old and new, and of the log


class Question(Model):
    """An import that waits for Confirm. Its file stays with Discord meanwhile."""

    id: str
    links: list[str]
    actions: int  # in the game whose file was handed over


async def bring_in(
    act: Act, parts: Sequence[bytes], *, channels: Channels, links: Sequence[str] = (), agreed: Question | None = None
) -> Reply:
    """`links`: where the parts can be had again, so that it can ask before it replaces any character."""
    seen: list[tuple[Store, Site, bool]] = []
    await act(_look, channels, seen)
    ((store, site, peopled),) = seen
    arrival = reading.read(parts, site) if _is_small(parts) else await apart(reading.read, parts, site)
    if links and peopled and not (agreed and agreed.actions == site.meta.entries):
        return await act(_ask, links, again=agreed is not None)
    if site.size + sum(map(len, arrival.records.values())) + arrival.log_size <= WRITTEN_AT_ONCE:
        return await act(write_in, site, arrival)
    async with store.staging(site.guild) as stage:
        await stage.note_people(arrival.people)
        await stage.copy_log(site.id, site.meta.entries)
        for page in arrival.pages():
            await stage.append(page)
        await stage.save(arrival.records)
        return await act(_swap_in, site, arrival, stage.game)


def _is_small(parts: Sequence[bytes]) -> bool:
    file = parts[0]
    return not bundles.is_packed(file) and len(file) <= READ_AT_ONCE and uploads.values_in(file) <= VALUES_AT_ONCE


@reads
async def _look(context: Context, channels: Channels, seen: list[tuple[Store, Site, bool]]) -> None:
    seen.append((context.store, await site_of(context, channels), bool(context.world.records.keys("character"))))


async def _ask(context: Context, links: Sequence[str], *, again: bool) -> Result:
    world, card = context.world, context.card
    handing_over = await archives.export(context, with_log=False)
    question = Question(id=world.new_id(), links=[*links], actions=world.entries)
    world.records.put(QUESTION, question)
    card.tone = "dire"
    card.say("Someone has played here since, so here is a newer file." if again else "")
    characters = counted(len(world.records.keys("character")), "character")
    card.say(f"Replace {bold(world.game.name)}, with its {characters}? Nothing has changed yet. Keep this file first.")
    card.note("To add NPCs and encounters to the game as it is, use a prep file and /homebrew add.")
    card.offer("Confirm", CONFIRM, question.id, style="danger")
    return handing_over


@reads
def recall(context: Context, id: str, seen: list[Question]) -> None:
    context.require_gm("import over this game")
    question = context.world.records.get(QUESTION, Question)
    if question is None or question.id != id:
        raise Refusal("That has been answered already, or there has been another /game import since.")
    seen.append(question)


async def site_of(context: Context, channels: Channels) -> Site:
    world, caller = context.world, context.caller
    assert caller.place
    _require_leave(context)
    bound = await context.transaction.shelving.games_by_channel(caller.place.guild)
    if not context.game_id:  # as it will be started
        bound[caller.channel if await context.transaction.guild_games() else WHOLE_SERVER] = 0

    def game_at(channel: int, parent: int | None) -> int | None:
        return next((bound[place] for place in (channel, parent, WHOLE_SERVER) if place in bound), None)

    own = {channel for channel, parent in channels.items() if game_at(channel, parent) == context.game_id}
    game, meta = world.game.model_copy(deep=True), world.meta.model_copy(deep=True, update={"entries": world.entries})
    empty, size = is_empty(world), size_of(world)
    guarded = {channel for channel in channels if not context.onlookers.may_see(Fact(room=caller.layout.room(channel)))}
    return Site(context.game_id, caller.place.guild, game, meta, empty, size, caller.user, caller.channel, own, guarded)


def _require_leave(context: Context) -> None:
    if is_empty(context.world) and not context.world.game.gms:
        authority.require_authority(context, "import a game")
    else:
        context.require_gm("import over this game")


def _check_unchanged(context: Context, site: Site) -> None:
    _require_leave(context)
    world = context.world
    then = (site.id or context.game_id, site.meta.entries, site.meta.serial, site.game.gms)
    if then != (context.game_id, world.entries, world.meta.serial, world.game.gms):
        raise Refusal("Someone played here while the file was being read, so nothing was changed. Import it again.")


def _name_losses(context: Context, arrival: Arrival) -> None:
    if context.world.records.keys(drafts.KIND):
        arrival.card.note("Any unfinished draft from /character new is gone with what was here.")


async def write_in(context: Context, site: Site, arrival: Arrival) -> Result:
    """Into an empty game, with its log. A game with content is replaced, keeps its own log, and can be undone."""
    _check_unchanged(context, site)
    _name_losses(context, arrival)
    world, before = context.world, context.world.records.snapshot()
    meta = world.meta.model_copy(update={"serial": arrival.serial, "entries": arrival.entries})
    world.records.replace(arrival.records | {"meta": meta.model_dump_json()})
    world.entries, world.card = arrival.entries, arrival.card
    await context.transaction.note_people(arrival.people)
    for page in arrival.pages():
        await context.transaction.append_all(page)
    if site.empty:  # the file's log is the whole story, and there is nothing to go back to
        return Result(repost_board=True, follow_ups=arrival.follow_ups)
    world.card.note("It replaces what was here, and Undo brings that back. This game keeps its own log.")
    rewind = Rewind(place=[context.number], steps=[differences(before, arrival.records)], phased=True)
    return Result(repost_board=True, follow_ups=arrival.follow_ups, rewind=rewind)


async def _swap_in(context: Context, site: Site, arrival: Arrival, staged: int) -> Result:
    _check_unchanged(context, site)
    _name_losses(context, arrival)
    transaction, old, own = context.transaction, context.game_id, await ending.channels_of(context)
    meta = context.world.meta.model_copy(deep=True, update={"serial": arrival.serial, "entries": arrival.entries})
    meta.formerly.append(old)
    await ending.shelve(context, keep=not site.empty)
    await transaction.switch(staged)
    await transaction.save({SHELVED: None, "meta": meta.model_dump_json()})
    for channel in own:
        await transaction.bind(channel)
    context.enter(await transaction.switch(staged))
    card = context.world.card = arrival.card
    if site.empty:
        return Result(repost_board=True, follow_ups=arrival.follow_ups, afterwards=partial(_drop, context.store, old))
    way_back = f"/game restore, in another channel, brings back what was here for {ending.KEPT.days} days."
    card.note(f"It replaces what was here, which is too much for Undo. {way_back} This game keeps its own log.")
    card.summary = card.lines[0]
    return Result(repost_board=True, follow_ups=arrival.follow_ups, undo="never")


async def _drop(store: Store, game: int) -> None:
    with suppress(Unavailable):  # the next purge makes up for it
        await store.shelf.discard(game)


@button("post_ask")
@reads
def post_ask(context: Context, id: str) -> Result:
    """An imported call has no card until then."""
    context.require_gm("post a call for rolls")
    return Result(shows=f"{asks.KIND}:{asking.open_call(context, id).id}")
