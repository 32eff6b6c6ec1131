"""The way in to storage."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from sqlalchemy import delete, select, union

from bot.store.backends.engines import Database, database_at
from bot.store.backends.urls import parse_url, shown, sqlite_file
from bot.store.backends.write_queue import heavy_read_queue
from bot.store.cache import GameCache
from bot.store.deadlines import Deadlines
from bot.store.departures import Departures
from bot.store.errors import Unusable, cause_of, outage, outages_explained
from bot.store.queries import GUILD_OF_GAME, UPSERTS
from bot.store.shelf import Shelf
from bot.store.staging import Stage
from bot.store.tables import games, journal, macros, notes, people, records
from bot.store.transaction import Transaction
from bot.store.upkeep import scrubbing
from bot.store.upkeep.schema import migrate
from bot.store.values import Place


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = GameCache()
        self._heavy_reads = heavy_read_queue()
        self.deadlines = Deadlines(database)
        self.departures = Departures(database)
        self.shelf = Shelf(database)

    @classmethod
    async def open(cls, url: str) -> "Store":
        """Migrate the database and connect to it, or raise Unusable."""
        database = database_at(parse_url(url))
        async with AsyncExitStack() as on_failure:
            on_failure.push_async_callback(database.close)
            try:
                async with database.alone():
                    await migrate(database)
                    await database.start()
            except Exception as error:
                if outage(error) is None:
                    raise
                raise Unusable(f"Cannot open the database {shown(database.url)}: {cause_of(error)}") from error
            on_failure.pop_all()
        return cls(database)

    async def close(self) -> None:
        await self._database.close()

    @property
    def writers(self) -> int:
        """How many writes are running or waiting their turn."""
        return self._database.queue.total

    @property
    def servers_writing(self) -> int:
        """How many servers those are of."""
        return self._database.queue.keys

    @asynccontextmanager
    async def write(self, place: Place) -> AsyncIterator[Transaction]:
        """The game at this place, locked. Commits on exit and rolls back on any exception."""
        async with self._database.writing(place.guild) as connection:
            transaction = Transaction(connection, writing=True, cache=self._cache)
            await transaction.load_place(place)
            yield transaction

    @asynccontextmanager
    async def read(self, place: Place) -> AsyncIterator[Transaction]:
        """The game at this place as last committed, without waiting for writers."""
        async with self._database.reading() as connection:
            transaction = Transaction(connection, writing=False, cache=self._cache)
            await transaction.load_place(place)
            yield transaction

    @asynccontextmanager
    async def write_game(self, game_id: int) -> AsyncIterator[Transaction]:
        async with self._database.reading() as reader:
            guild = await reader.scalar(GUILD_OF_GAME, {"game": game_id})
        async with self._database.writing(guild) as connection:
            transaction = Transaction(connection, writing=True, cache=self._cache)
            await transaction.load_game(game_id)
            yield transaction

    @asynccontextmanager
    async def read_game(self, game_id: int) -> AsyncIterator[Transaction]:
        async with self._database.reading() as connection:
            transaction = Transaction(connection, writing=False, cache=self._cache)
            await transaction.load_game(game_id)
            yield transaction

    def heavy_read(self) -> AbstractAsyncContextManager[None]:
        """Hold this around a read of a whole log. They go one at a time, and leave the other readers to play."""
        return self._heavy_reads.turn(None)

    def staging(self, guild: int) -> AbstractAsyncContextManager[Stage]:
        return Stage.begin(self._database, guild)

    async def macros(self, user: int) -> dict[str, str]:
        async with self._database.reading() as connection:
            return await Transaction(connection, writing=False).macros(user)

    async def save_macro(self, user: int, name: str, dice: str) -> None:
        async with self._database.writing(user) as connection:
            macro = {"user_id": user, "name": name, "dice": dice}
            await connection.execute(UPSERTS[connection.dialect.name].macro, macro)

    async def delete_macro(self, user: int, name: str) -> None:
        async with self._database.writing(user) as connection:
            await connection.execute(delete(macros).where(macros.c.user_id == user, macros.c.name == name))

    async def games_of(self, user: int) -> list[tuple[int, int]]:
        """The (guild, game) of every game whose journal or records name this user."""
        named = union(*(select(table.c.game_id).where(table.c.user_id == user) for table in (journal, people)))
        async with self._database.reading() as connection:
            rows = await connection.execute(select(games).where(games.c.id.in_(named)).order_by(games.c.id))
            return [(row.guild_id, row.id) for row in rows]

    async def keys_in(self, guild: int, prefix: str) -> list[tuple[int, str]]:
        """The (game, key) of each of the server's records whose key starts so."""
        found = select(games.c.id, records.c.key).join_from(games, records)
        async with self._database.reading() as connection:
            rows = await connection.execute(found.where(games.c.guild_id == guild, records.c.key.startswith(prefix)))
            return [(row.id, row.key) for row in rows]

    async def scrub(self) -> bool:
        """Get what has been deleted out of SQLite's log. False if it must be tried again later."""
        with outages_explained():
            file = sqlite_file(self._database.url)
            return file is None or await asyncio.to_thread(scrubbing.empty_log, file)

    async def forget(self, user: int) -> None:
        """Delete what is kept about a user outside games' records and journals."""
        async with self._database.writing(user) as connection:
            for table in (macros, people):
                await connection.execute(delete(table).where(table.c.user_id == user))

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """For work that processes starting together must do once. Holds up no game."""
        async with AsyncExitStack() as lock:
            with outages_explained():
                await lock.enter_async_context(self._database.alone())
            yield

    async def note(self, key: str) -> str | None:
        """Something that the program remembers between starts."""
        async with self._database.reading() as connection:
            value: str | None = await connection.scalar(select(notes.c.value).where(notes.c.key == key))
            return value

    async def save_note(self, key: str, value: str) -> None:
        async with self._database.writing(notes) as connection:
            await connection.execute(UPSERTS[connection.dialect.name].note, {"key": key, "value": value})
