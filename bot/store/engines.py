"""Connections and locks: where SQLite and PostgreSQL differ."""

from collections.abc import AsyncIterator, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from importlib.util import find_spec
from operator import methodcaller
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import URL, AdaptedConnection, NullPool, event, func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.cursor import LazyCursor
from bot.store.errors import Unusable, outages_explained
from bot.store.turns import Turns
from bot.store.urls import sqlite_file

LOCK_WAIT_SECONDS = 4.0
STATEMENT_SECONDS = 30
STARTUP_WAIT_SECONDS = 600
READERS = 4
POSTGRES_WRITERS = 8
# A pair of keys cannot collide with the single keys that lock guilds.
STARTUP_LOCK = (0x526F6C65, 1)


class Database(Protocol):
    url: URL
    turns: Turns

    def alone(self) -> AbstractAsyncContextManager[None]:
        """Keep other starting processes waiting, without holding up those that are serving."""

    def maintaining(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction with no time limit, which changes no setting of the database."""

    async def start(self) -> None:
        """Get ready to serve, once the schema is known to be ours."""

    def writing(self, key: Hashable) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that waits its turn behind others with this key."""

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A snapshot that waits for no writer."""

    async def close(self) -> None: ...


def database_at(url: URL) -> Database:
    file = sqlite_file(url)
    return Sqlite(url, file) if file else Postgres(url)


def _engine(url: URL, **options: Any) -> AsyncEngine:
    # Parameters are what players typed, secret rolls included: keep them out of logged errors.
    return create_async_engine(url, hide_parameters=True, **options)


def _sqlite_engine(url: URL, wait: float, *pragmas: str, **options: Any) -> AsyncEngine:
    # Left to itself, sqlite3 begins at the first write, after the reads that it depends on.
    engine = _engine(url, connect_args={"timeout": wait, "isolation_level": None}, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: AdaptedConnection, _: object) -> None:
        driver = connection.driver_connection
        driver.cursor = partial(LazyCursor, driver)
        for pragma in pragmas:
            connection.run_async(methodcaller("execute_fetchall", f"PRAGMA {pragma}"))

    return engine


class Sqlite:
    """One kept connection that writes, and a few that read."""

    def __init__(self, url: URL, file: Path) -> None:
        self.url, self.turns, self._file = url, Turns(), file
        pragmas = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", f"journal_size_limit={16 << 20}"
        self._writer = _sqlite_engine(url, LOCK_WAIT_SECONDS, *pragmas, poolclass=NullPool).connect()
        self._readers = _sqlite_engine(
            url, LOCK_WAIT_SECONDS, "query_only=ON", pool_size=READERS, max_overflow=0, pool_timeout=LOCK_WAIT_SECONDS
        )

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An empty database beside ours is a file lock that works on every system and dies with its process.
        lock = _sqlite_engine(self.url.set(database=f"{self._file}-lock"), STARTUP_WAIT_SECONDS, poolclass=NullPool)
        async with lock.connect() as connection:
            await connection.exec_driver_sql("BEGIN EXCLUSIVE")
            yield

    @asynccontextmanager
    async def maintaining(self) -> AsyncIterator[AsyncConnection]:
        async with _sqlite_engine(self.url, LOCK_WAIT_SECONDS, poolclass=NullPool).begin() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    async def start(self) -> None:
        await self._writer.start()
        # Reading takes the shared lock by which a restore knows that the file is in use.
        async with self._writer.begin():
            await self._writer.exec_driver_sql("PRAGMA schema_version")

    @asynccontextmanager
    async def writing(self, key: Hashable) -> AsyncIterator[AsyncConnection]:
        async with self.turns.take(self._file):
            with outages_explained():
                try:
                    async with self._writer.begin():
                        await self._writer.exec_driver_sql("BEGIN IMMEDIATE")
                        yield self._writer
                except DBAPIError:
                    # A failed COMMIT can leave its transaction open, so the next writer gets a new connection.
                    await self._writer.invalidate()
                    raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with outages_explained():
            async with self._readers.connect() as connection:
                await connection.exec_driver_sql("BEGIN")
                yield connection

    async def close(self) -> None:
        await self._readers.dispose()
        if self._writer.sync_connection:
            await self._writer.close()


class Postgres:
    """Separate pools for writing and reading. Transactions lock the rows that they need."""

    def __init__(self, url: URL) -> None:
        if not find_spec("asyncpg"):
            raise Unusable("PostgreSQL needs the postgres extra: in Rolepoint's folder, pip install '.[postgres]'")
        self.url, self.turns = url, Turns()
        self._writers = self._pool(POSTGRES_WRITERS, isolation_level="READ COMMITTED")
        self._readers = self._pool(
            READERS, isolation_level="REPEATABLE READ", execution_options={"postgresql_readonly": True}
        )

    def _pool(self, size: int, **options: Any) -> AsyncEngine:
        limits = {
            "timeout": LOCK_WAIT_SECONDS,
            "command_timeout": STATEMENT_SECONDS,
            "server_settings": {"lock_timeout": f"{LOCK_WAIT_SECONDS}s", "application_name": "rolepoint"},
        }
        pool = {"pool_size": size, "max_overflow": 0, "pool_timeout": LOCK_WAIT_SECONDS, "pool_pre_ping": True}
        return _engine(self.url, connect_args=limits, **pool, **options)

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        async with self.maintaining() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(*STARTUP_LOCK)))
            yield

    def maintaining(self) -> AbstractAsyncContextManager[AsyncConnection]:
        engine = _engine(self.url, poolclass=NullPool, isolation_level="REPEATABLE READ", connect_args={"timeout": 10})
        return engine.begin()

    async def start(self) -> None:
        """The pools connect when first used."""

    @asynccontextmanager
    async def writing(self, key: Hashable) -> AsyncIterator[AsyncConnection]:
        # Queuing here, and not at the row lock, stops one busy server from taking every connection.
        async with self.turns.take(key):
            with outages_explained():
                async with self._writers.begin() as connection:
                    yield connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with outages_explained():
            async with self._readers.connect() as connection:
                yield connection

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()
