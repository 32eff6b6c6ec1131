"""A whole game in from a file."""

from collections.abc import Mapping, Sized
from datetime import UTC, datetime
from typing import Any

from bot.play.core import authority
from bot.play.core.context import Context
from bot.play.core.journal import Body
from bot.play.core.results import Result
from bot.play.games.archives import HIGHEST_ENTRY, Action, is_empty
from bot.store import Entry, Place
from rules.base.errors import Refusal, within
from rules.base.model import Model
from rules.base.text import bold, counted, listed, mention
from rules.dice.errors import MOST_SIDES
from rules.files import game_reader, uploads
from rules.files.game_reader import GameFile
from rules.state.actors import Character
from rules.state.game import Meta
from rules.state.records import Records
from rules.state.rolls import Roll
from rules.state.world import World
from rules.systems.registry import SYSTEMS

Channels = Mapping[int, int | None]  # of a server, with each thread's parent


async def restore(context: Context, upload: bytes, *, channels: Channels) -> Result:
    """Into an empty game, with its log. A game with content is replaced, keeps its own log, and can be undone."""
    world, card = context.world, context.card
    empty = is_empty(world)
    if empty and not world.game.gms:
        authority.require_authority(context, "import a game")
    else:
        context.require_gm("import over this game")
    file = game_reader.parse(uploads.read_json(upload))
    system = game_reader.system_of(file, SYSTEMS, world.system)
    if system is not world.system and not empty:
        raise Refusal(
            f"That file is a game of {system.title}, and this one plays {world.system.title}. "
            "Use /game end first, or /game start in another channel and import it there."
        )
    homes = await _homes(context, file, channels)
    serial = Meta(serial=world.meta.serial).model_dump_json()  # so that no old button reaches a new thing
    restored = World(Records({"meta": serial}), world.dice, SYSTEMS)
    game_reader.read(restored, file, system, homes)
    _replace(context, restored, keep_name=not file.name and bool(world.game.gms))
    authority.make_gm(context, context.caller.user)
    _announce(context, file, homes)
    if empty:
        await _append_log(context, file.log)
        # The file's log is the whole story, and there is nothing to go back to.
        world.records.checkpoint()
    else:
        card.note("It replaces what was here, and Undo brings that back. This game keeps its own log.")
    owners = (user for actor in (*world.records.each("character", Character), *world.npcs) for user in actor.players)
    await context.transaction.note_people({context.caller.user, *owners})
    return Result(repost_board=True)


async def _homes(context: Context, file: GameFile, channels: Channels) -> list[int | None]:
    """A fight keeps a channel that is this game's. One more can move here; a channel holds no second."""
    transaction, here = context.transaction, context.caller.place
    assert here
    homes: list[int | None] = []
    for fight in file.fights:
        kept = None
        if fight.channel in channels and fight.channel and fight.channel not in homes:
            await transaction.load_place(Place(here.guild, fight.channel, channels[fight.channel]))
            kept = fight.channel if transaction.game and transaction.game.id == context.game_id else None
        homes.append(kept)
    await transaction.load_place(here)
    if None in homes and here.channel not in homes:
        homes[homes.index(None)] = here.channel
    return homes


def _replace(context: Context, restored: World, *, keep_name: bool) -> None:
    world, stored = context.world, context.transaction.game
    assert stored
    restored.game.gms, restored.game.home = world.game.gms, world.game.home
    if keep_name:
        restored.game.name = world.game.name
    world.meta.serial = restored.meta.serial
    for key in stored.records.keys() - {"meta"}:
        world.records.drop(key)
    for key in restored.records.changes().keys() - {"meta"}:
        if record := restored.records.get(key, Model):
            world.records.put(key, record)


def _announce(context: Context, file: GameFile, homes: list[int | None]) -> None:
    world, card = context.world, context.card
    sizes: dict[str, Sized] = {
        "character": file.characters,
        "NPC": file.npcs,
        "fight": world.fights,
        "homebrew pack": file.packs,
    }
    holdings = listed(counted(len(held), noun) for noun, held in sizes.items() if held)
    card.tone = "good"
    card.say(f"{bold(world.game.name)} is restored from a file{': ' if holdings else ''}{holdings}")
    card.say(f"{mention(context.caller.user)} is the GM of this game of {world.system.title}.")
    if world.characters:
        card.note("Characters stay with their players. /character give hands one to someone else.")
    for fight, home in zip(file.fights, homes, strict=True):
        if home is None:
            fighters = listed((name for group in fight.groups.values() for name in group), most=6)
            card.note(
                f"The fight of {fighters} (round {fight.round}) has no channel here. "
                "They are all in the game: /init start in another channel takes it up."
            )


async def _append_log(context: Context, stated: list[dict[str, Any]]) -> None:
    """After the few entries that an empty game may have, keeping the file's numbers where those are free."""
    meta, now, entries, shift = context.world.meta, datetime.now(UTC), [], 0
    for place, data in enumerate(stated, 1):
        with within(f"Log entry {place}"):
            action = Action.model_validate(data)
            for roll in action.rolls:
                _check_faces(roll)
        shift = max(shift, meta.entries + 1 - action.id)
        meta.entries = action.id + shift
        if meta.entries > HIGHEST_ENTRY:
            raise Refusal(f"Log entry {place}: ids can be at most {HIGHEST_ENTRY:,}.")
        body = Body(rolls=action.rolls, secret=action.secret, room=action.room, cover=action.cover)
        body.replaced_by = action.replaced_by and action.replaced_by + shift
        entries.append(
            Entry(
                number=meta.entries,
                at=min(action.at, now),  # a date in the future would put off the purge of a departed server
                user=action.user,
                channel=context.caller.channel,
                interaction=None,
                summary=action.summary,
                body=body.text(),
                rewind=None,
                undoable=False,
                undone=action.undone,
            )
        )
    await context.transaction.append_all(entries)


def _check_faces(roll: Roll) -> None:
    """The statistics count them."""
    if len(roll.sides) not in (0, len(roll.dice)) or roll.entered < 0:
        raise Refusal("a roll needs one number of sides for each of its dice.")
    for sides, face in zip(roll.sides, roll.dice, strict=False):
        if not (1 <= face <= sides <= MOST_SIDES or (sides == 0 and abs(face) <= 1)):
            raise Refusal(f"a die of {sides} sides cannot show {face}.")
