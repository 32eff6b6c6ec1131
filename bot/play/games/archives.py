"""A whole game out to a file."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from bot.play.core.context import Context
from bot.play.core.journal import LONGEST_SUMMARY, Body, room_of, sight
from bot.play.core.registry import reads
from bot.play.core.results import Result
from bot.play.history import log
from bot.store import Entry
from rules.base.audience import ANYWHERE, Room
from rules.base.errors import Refusal
from rules.base.model import Model, Prose
from rules.base.text import bold, shortened
from rules.files import game_files, uploads
from rules.files.game_reader import Snowflake
from rules.state.requests import Secrecy
from rules.state.rolls import Roll
from rules.state.world import World

CONTENT = ("character", "npc", "fight", "pack", "project", "scene")
ROOM = uploads.LARGEST_UPLOAD - (64 << 10)
HIGHEST_ENTRY = 100_000_000


class Action(Model):
    """A journal entry in a file. It can be read, but no longer undone."""

    id: Annotated[int, Field(ge=1, le=HIGHEST_ENTRY)]
    at: Annotated[AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC))]
    user: Snowflake | None = None
    summary: Prose
    undone: bool = False
    replaced_by: Annotated[int, Field(ge=1, le=HIGHEST_ENTRY)] | None = None
    secret: Secrecy | None = None
    room: Room = ANYWHERE
    cover: Prose = ""
    rolls: list[Roll] = Field(default_factory=list)


def is_empty(world: World) -> bool:
    return not (world.game.macros or any(world.records.keys(kind) for kind in CONTENT))


@reads
async def export(context: Context, with_log: bool) -> Result:
    context.require_gm("export the game")
    card, data = context.card, game_files.write(context.world)
    file = uploads.write_json(data)
    if len(file) > ROOM:
        file = uploads.write_line({"format": uploads.FORMAT} | data)
        if len(file) > ROOM:
            raise Refusal("This game is too large for one file. Remove some NPCs, gear or packs first.")
        card.note("The log did not fit in the file.")
    elif with_log:
        file = uploads.with_lines(file, "log", await _log_lines(context, ROOM - len(file)))
    card.private, card.files = True, {"game.json": file}
    card.say(f"All of {bold(context.world.game.name)}, secrets included. /game import restores it.")
    if not with_log:
        card.footer.append("log:True adds the log of past actions")
    return Result()


async def _log_lines(context: Context, room: int) -> list[bytes]:
    lines = []
    async for entry, body in log.newest_first(context):
        if action := _action(context, entry, body):
            line = uploads.write_line(action)
            room -= len(line) + len(",\n    ")
            if room < 0:
                context.card.note("The oldest part of the log did not fit in the file.")
                break
            lines.append(line)
    return lines[::-1]


def _action(context: Context, entry: Entry, body: Body) -> dict[str, Any] | None:
    reader, cover = context.reader, shortened(body.cover, LONGEST_SUMMARY)
    visible = sight(entry, body, reader)
    action = Action(id=entry.number, at=entry.at, summary=cover, undone=entry.undone, replaced_by=body.replaced_by)
    if visible.whole:
        action.summary, action.user, action.secret, action.cover = entry.summary, entry.user, body.secret, cover
    action.rolls = visible.rolls
    of_this_game: dict[str, Any] = {"rolls": {"__all__": {"detail": True, "modifiers": {"__all__": {"spends"}}}}}
    written = action.model_dump(mode="json", exclude_defaults=True, exclude=of_this_game)
    if not (room := room_of(entry, body, reader)).open:
        written["room"] = {"channel": str(room.channel), "thread": str(room.thread)}
    if action.user:
        written["user"] = str(action.user)
    return written if action.summary else None
