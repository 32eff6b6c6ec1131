"""Filling a game on the shelf, in transactions so short that nobody waits for one."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy import Executable, false, insert, literal, select

from bot.store.backends.engines import Database
from bot.store.errors import Unavailable
from bot.store.queries import CREATE_GAME, UPSERTS
from bot.store.shelf import ROWS_AT_A_TIME, Mark, Shelf, Shelving
from bot.store.tables import games, journal
from bot.store.values import Entry

ABANDONED_AFTER = timedelta(hours=1)
CHARACTERS_AT_A_TIME = 250_000


class Stage:
    def __init__(self, database: Database, game: int) -> None:
        self.game = game
        self._database = database
        self._upserts = UPSERTS[database.url.get_backend_name()]

    @classmethod
    @asynccontextmanager
    async def begin(cls, database: Database, guild: int) -> AsyncIterator["Stage"]:
        """Unless it has left the shelf by the end, it is deleted: at once or, after a kill, by a later purge."""
        async with database.writing(guild) as connection:
            game = (await connection.execute(CREATE_GAME, {"guild_id": guild})).scalar_one()
            await Shelving(connection).put(game, Mark(datetime.now(UTC) + ABANDONED_AFTER))
        try:
            yield cls(database, game)
        except Exception:
            with suppress(Unavailable):
                await Shelf(database).discard(game)
            raise

    async def note_people(self, users: Iterable[int]) -> None:
        await self._write(self._upserts.person, [{"user_id": user} for user in users])

    async def save(self, records: Mapping[str, str]) -> None:
        await self._write(self._upserts.record, [{"key": key, "value": value} for key, value in records.items()])

    async def append(self, entries: Sequence[Entry]) -> None:
        """As with `copy_log`, they can be read and not undone."""
        rows = [
            {"number": one.number, "at": one.at, "user_id": one.user, "channel_id": one.channel}
            | {"summary": one.summary, "body": one.body, "undone": one.undone, "undoable": False}
            for one in entries
        ]
        await self._write(insert(journal), rows)

    async def copy_log(self, source: int, last: int) -> None:
        """Another game's journal, up to that number."""
        kept = [journal.c[name] for name in ("number", "at", "user_id", "channel_id", "summary", "body", "undone")]
        copied = 0
        while copied < last:
            rest = select(literal(self.game), false(), *kept).where(
                journal.c.game_id == source, journal.c.number.between(copied + 1, last)
            )
            some = rest.order_by(journal.c.number).limit(ROWS_AT_A_TIME)
            copy = insert(journal).from_select(["game_id", "undoable", *kept], some).returning(journal.c.number)
            async with self._database.writing((games, self.game)) as connection:
                copied = max((await connection.execute(copy)).scalars(), default=last)

    async def _write(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        batch: list[dict[str, object]] = []
        size = 0
        for count, row in enumerate(rows, 1):
            batch.append({"game_id": self.game, **row})
            size += sum(len(value) for value in row.values() if isinstance(value, str))
            if count == len(rows) or len(batch) == ROWS_AT_A_TIME or size > CHARACTERS_AT_A_TIME:
                async with self._database.writing((games, self.game)) as connection:
                    await connection.execute(statement, batch)
                batch, size = [], 0
