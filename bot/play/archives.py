"""A whole game out to a file."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from bot.play import log
from bot.play.entries import Body, may_see, rolls_for
from bot.play.marks import reads
from bot.play.runner import LONGEST_SUMMARY
from bot.play.sitting import Sitting
from bot.store import Entry
from rules import files, game_files
from rules.errors import Refusal
from rules.game_reader import Snowflake
from rules.model import Model, Prose
from rules.requests import Secrecy
from rules.state.rolls import Roll
from rules.text import bold, shortened
from rules.world import World

CONTENT = ("character", "npc", "fight", "pack", "project", "scene")
ROOM = files.LARGEST_UPLOAD - (64 << 10)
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
    cover: Prose = ""
    rolls: list[Roll] = Field(default_factory=list)


def is_empty(world: World) -> bool:
    return not (world.game.macros or any(world.records.keys(kind) for kind in CONTENT))


@reads
async def export(sitting: Sitting, with_log: bool) -> None:
    sitting.require_gm("export the game")
    card, data = sitting.card, game_files.write(sitting.world)
    file = files.write_json(data)
    if len(file) > ROOM:
        file = files.write_line({"format": files.FORMAT} | data)
        if len(file) > ROOM:
            raise Refusal("This game is too large for one file. Remove some NPCs, gear or packs first.")
        card.note("The log did not fit in the file.")
    elif with_log:
        file = files.with_lines(file, "log", await _log_lines(sitting, ROOM - len(file)))
    card.private, card.files = True, {"game.json": file}
    card.say(f"All of {bold(sitting.world.game.name)}, secrets included. /game import restores it.")
    if not with_log:
        card.footer.append("log:True adds the log of past actions")


async def _log_lines(sitting: Sitting, room: int) -> list[bytes]:
    lines = []
    async for entry, body in log.newest_first(sitting):
        if action := _action(sitting, entry, body):
            line = files.write_line(action)
            room -= len(line) + len(",\n    ")
            if room < 0:
                sitting.card.note("The oldest part of the log did not fit in the file.")
                break
            lines.append(line)
    return lines[::-1]


def _action(sitting: Sitting, entry: Entry, body: Body) -> dict[str, Any] | None:
    user, cover = sitting.caller.user, shortened(body.cover, LONGEST_SUMMARY)
    action = Action(id=entry.number, at=entry.at, summary=cover, undone=entry.undone, replaced_by=body.replaced_by)
    if may_see(entry, body, user, gm=True):
        action.summary, action.user, action.secret, action.cover = entry.summary, entry.user, body.secret, cover
    action.rolls = rolls_for(entry, body, user, gm=True)
    of_this_game: dict[str, Any] = {"rolls": {"__all__": {"detail": True, "modifiers": {"__all__": {"spends"}}}}}
    written = action.model_dump(mode="json", exclude_defaults=True, exclude=of_this_game)
    if action.user:
        written["user"] = str(action.user)
    return written if action.summary else None
