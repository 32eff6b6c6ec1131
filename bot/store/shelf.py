"""Games that no channel reaches: those that have ended, and those that an import is still filling.

Each carries a mark that says until when it is kept. Its rows go a few at a time, so that the writer is never held.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Exists, delete, select

from bot.store.backends.engines import Connection, Database
from bot.store.queries import SHELVED, UPSERTS
from bot.store.tables import bindings, deadlines, games, journal, records

ROWS_AT_A_TIME = 500

_MARKS = select(records.c.game_id, records.c.value).where(
    records.c.game_id.in_(select(games.c.id).where(games.c.id.not_in(select(bindings.c.game_id)))),
    records.c.key == SHELVED,
)


@dataclass(frozen=True)
class Mark:
    until: datetime
    channels: Collection[int] = ()  # that it had. With none, it is not to be brought back

    @classmethod
    def of(cls, text: str) -> "Mark":
        stored = json.loads(text)
        return cls(datetime.fromisoformat(stored["until"]), stored["channels"])

    def text(self) -> str:
        return json.dumps({"until": self.until.isoformat(), "channels": sorted(self.channels)})


@dataclass(frozen=True)
class Shelved:
    id: int
    mark: Mark
    game: str  # its "game" record


class Shelving:
    """Moving games on and off the shelf, inside a transaction that holds them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def games_by_channel(self, guild: int) -> dict[int, int]:
        bound = select(bindings.c.channel_id, bindings.c.game_id).where(bindings.c.guild_id == guild)
        return {row.channel_id: row.game_id for row in await self._connection.execute(bound)}

    async def put(self, game: int, mark: Mark) -> None:
        for table in (bindings, deadlines):
            await self._connection.execute(delete(table).where(table.c.game_id == game))
        row = {"game_id": game, "key": SHELVED, "value": mark.text()}
        await self._connection.execute(UPSERTS[self._connection.dialect.name].record, row)

    async def ended(self, guild: int, now: datetime) -> list[Shelved]:
        """Those that can still be brought back, newest first."""
        own = records.alias()
        found = (
            select(games.c.id, records.c.value, own.c.value)
            .join_from(games, records)
            .join_from(games, own)
            .where(games.c.guild_id == guild, records.c.key == SHELVED, own.c.key == "game")
        )
        shelved = [Shelved(id, Mark.of(mark), game) for id, mark, game in await self._connection.execute(found)]
        kept = [one for one in shelved if one.mark.channels and one.mark.until > now]
        return sorted(kept, key=lambda one: one.mark.until, reverse=True)


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def purge(self, now: datetime) -> int:
        """Delete the games whose time is up, and give their number."""
        async with self._database.reading() as connection:
            marks = (await connection.execute(_MARKS)).all()
        due = [game for game, mark in marks if Mark.of(mark).until <= now]
        for game in due:
            await self.discard(game)
        return len(due)

    async def discard(self, game: int) -> None:
        """Delete a game that is on the shelf. The mark goes last, so the next purge finishes one that was cut short."""
        for key in (journal.c.number, records.c.key):
            while await self._delete_some(game, key):
                pass
        async with self._database.writing((games, game)) as connection:
            await connection.execute(delete(games).where(games.c.id == game, _is_shelved(game)))

    async def _delete_some(self, game: int, key: Column[int] | Column[str]) -> bool:
        of_game = key.table.c.game_id == game
        some = select(key).where(of_game).order_by(key).limit(ROWS_AT_A_TIME)
        if key.table is records:
            some = some.where(key != SHELVED)
        async with self._database.writing((games, game)) as connection:
            gone = await connection.execute(delete(key.table).where(of_game, key.in_(some), _is_shelved(game)))
            return bool(gone.rowcount)


def _is_shelved(game: int) -> Exists:
    marks = records.alias()
    return select(marks.c.key).where(marks.c.game_id == game, marks.c.key == SHELVED).exists()
