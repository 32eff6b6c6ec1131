"""A whole game out to a file."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from bot.play.core.context import Context
from bot.play.core.journal import LONGEST_SUMMARY, Body, room_of, sight
from bot.play.core.registry import reads, reads_much
from bot.play.core.results import Result
from bot.play.history import log
from bot.store import Entry
from bot.workers.apart import apart
from rules import dice
from rules.base.audience import ANYWHERE, Room
from rules.base.card import Card
from rules.base.model import Model, Prose
from rules.base.text import bold, shortened
from rules.campaign.money import STASH_KIND
from rules.files import bundles, game_files, uploads
from rules.files.bundles import Bundle
from rules.files.game_reader import Snowflake
from rules.files.record_kinds import KINDS
from rules.state.events import Event
from rules.state.requests import Secrecy
from rules.state.rolls import Roll
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import RULEBOOKS

CONTENT = ("character", "npc", "fight", "pack", STASH_KIND, *(kind.kind for kind in KINDS if kind.content))
ROOM = uploads.LARGEST_UPLOAD - (64 << 10)
HIGHEST_ENTRY = 100_000_000
MOST_ACTIONS = 1_000_000
STRETCH = 2 << 20  # bytes of the log in one file of a zip
WRITTEN_AT_ONCE = 40_000  # bytes of records: about a tenth of a second's work at worst


class Action(Model):
    """A journal entry in a file. It can be read, but no longer undone."""

    id: Annotated[int, Field(ge=1, le=HIGHEST_ENTRY)]
    at: Annotated[AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC))]
    user: Snowflake | None = None
    posted: bool = False
    unattended: bool = False
    summary: Prose
    undone: bool = False
    replaced_by: Annotated[int, Field(ge=1, le=HIGHEST_ENTRY)] | None = None
    secret: Secrecy | None = None
    room: Room = Field(default_factory=lambda: ANYWHERE)
    cover: Prose = ""
    events: list[Event] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)


def is_empty(world: World) -> bool:
    return not (world.game.macros or any(world.records.keys(kind) for kind in CONTENT))


def is_unused(world: World) -> bool:
    """Empty, but for a pack that declares its rules."""
    held = [key for kind in CONTENT for key in world.records.keys(kind)]
    return not world.game.macros and len(held) <= bool(world.content.declaring)


def size_of(world: World) -> int:
    return sum(map(len, world.records.snapshot().values()))


@reads
async def export(context: Context, with_log: bool) -> Result:
    context.require_gm("export the game")
    context.card.private = True
    later_parts: list[Card] = []
    attach = partial(_attach, context, with_log, later_parts)
    if not with_log:  # it needs no more of the database
        return Result(follow_ups=later_parts, afterwards=attach)
    await attach()
    return Result(follow_ups=later_parts)


@reads_much
async def export_with_log(context: Context) -> Result:
    return await export(context, with_log=True)


async def _attach(context: Context, with_log: bool, later_parts: list[Card]) -> None:
    card, world = context.card, context.world
    records = world.records.snapshot()
    game = game_json(records) if size_of(world) <= WRITTEN_AT_ONCE else await apart(game_json, records)
    files, actions = await _files(context, game, with_log)
    first, *rest = ({name: file} for name, file in files.items())
    card.files = first
    card.say(f"All of {bold(world.game.name)}, secrets included. /game import restores it.")
    if rest:
        card.note(f"It comes in {len(files)} parts. Keep them all, and attach them all to one /game import.")
    if len(files) > bundles.MOST_PARTS or len(game) > bundles.LARGEST_MEMBER or actions > MOST_ACTIONS:
        card.note("That is more than one import takes. Without log:True, the file is smaller.")
    if not with_log:
        card.footer.append("log:True adds the log of past actions")
    # A message for each, since Discord limits a request as well as a file.
    for number, part in enumerate(rest, 2):
        later_parts.append(Card([f"Part {number} of {len(files)}"], "quiet", files=part, private=True))


def game_json(records: Mapping[str, str]) -> bytes:
    data = game_files.write(World(Records(records), dice.RandomSource(SystemRandom()), RULEBOOKS))
    file = uploads.write_json(data)
    return file if len(file) <= ROOM else uploads.write_line({"format": uploads.FORMAT} | data)


async def _files(context: Context, game: bytes, with_log: bool) -> tuple[dict[str, bytes], int]:
    """Plain JSON if it fits. Also gives the number of actions. zlib lets go of Python's lock, so a thread will do."""
    held: list[tuple[int, list[bytes]]] = []
    size, actions = len(game), 0
    # Only a file that is laid out in lines can take the log after it.
    bundle = None if size <= ROOM and game.endswith(b"\n}") else await asyncio.to_thread(Bundle, game)
    if with_log:
        async for first, lines in _stretches(context):
            held.append((first, lines))
            size += sum(len(line) + len(",\n    ") for line in lines)
            actions += len(lines)
            if not bundle and size > ROOM:
                bundle = await asyncio.to_thread(Bundle, game)
            while bundle and held:
                await asyncio.to_thread(bundle.add_log, *held.pop())
    if bundle:
        return bundle.parts(ROOM), actions
    if with_log:
        game = uploads.with_lines(game, "log", [line for _, lines in reversed(held) for line in lines])
    return {bundles.GAME: game}, actions


async def _stretches(context: Context) -> AsyncIterator[tuple[int, list[bytes]]]:
    """The newest first. Each holds its first action's number, and its lines in order."""
    lines: list[bytes] = []
    first = size = 0
    async for entry, body in log.newest_first(context):
        if action := _action(context, entry, body):
            lines.append(uploads.write_line(action))
            first, size = entry.number, size + len(lines[-1])
        if size > STRETCH:
            yield first, lines[::-1]
            lines, size = [], 0
        await asyncio.sleep(0)
    if lines:
        yield first, lines[::-1]


def _action(context: Context, entry: Entry, body: Body) -> dict[str, Any] | None:
    reader, cover = context.reader, shortened(body.cover, LONGEST_SUMMARY)
    visible = sight(entry, body, reader)
    action = Action(id=entry.number, at=entry.at, summary=cover, undone=entry.undone, replaced_by=body.replaced_by)
    if visible.whole:
        action.summary, action.user, action.secret, action.cover = entry.summary, entry.user, body.secret, cover
        action.events = body.events
        action.posted, action.unattended = body.posted, body.unattended
    action.rolls = visible.rolls
    of_this_game: dict[str, Any] = {"rolls": {"__all__": {"detail": True, "modifiers": {"__all__": {"spends"}}}}}
    written = action.model_dump(mode="json", exclude_defaults=True, exclude=of_this_game)
    room = room_of(entry, body, reader)
    written["room"] = {"channel": str(room.channel), "thread": str(room.thread), "open": room.open}
    if action.user:
        written["user"] = str(action.user)
    return written if action.summary else None
