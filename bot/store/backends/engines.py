"""Connections and locks: where SQLite and PostgreSQL differ."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import URL, NullPool, create_engine, event, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.limiter import Limiter
from bot.store.backends.grouped import Write, Writer
from bot.store.backends.postgres import Postgres
from bot.store.backends.threaded import ThreadedConnection
from bot.store.backends.urls import sqlite_file
from bot.store.backends.write_queue import write_queue
from bot.store.errors import BUSY, Unavailable, outages_explained

LOCK_WAIT_SECONDS = 4.0
STARTUP_WAIT_SECONDS = 600
READERS = 4

Connection = AsyncConnection | ThreadedConnection | Write


class Database(Protocol):
    url: URL
    queue: Limiter

    def alone(self) -> AbstractAsyncContextManager[None]:
        """Keep other starting processes waiting, without holding up those that are serving."""

    def maintaining(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction with no time limit, which changes no setting of the database."""

    async def start(self) -> None:
        """Get ready to serve, once the schema is known to be ours."""

    def writing(self, key: Hashable) -> AbstractAsyncContextManager[Connection]:
        """A transaction that waits its turn behind others with this key."""

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """A snapshot that waits for no writer."""

    async def close(self) -> None: ...


def database_at(url: URL) -> Database:
    file = sqlite_file(url)
    return Sqlite(url, file) if file else Postgres(url, LOCK_WAIT_SECONDS)


def _engine(url: URL, **options: Any) -> AsyncEngine:
    # Parameters are what players typed, secret rolls included: keep them out of logged errors.
    return create_async_engine(url, hide_parameters=True, **options)


def _sqlite_options(wait: float) -> dict[str, Any]:
    # Left to itself, sqlite3 begins at the first write, after the reads that it depends on.
    return {"connect_args": {"timeout": wait, "isolation_level": None}, "poolclass": NullPool}


def _threaded(url: URL, *pragmas: str) -> ThreadedConnection:
    engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, **_sqlite_options(LOCK_WAIT_SECONDS))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}").close()

    return ThreadedConnection(engine)


class Sqlite:
    """One kept connection that writes, and a few that read."""

    def __init__(self, url: URL, file: Path) -> None:
        self.url = url
        self.queue = write_queue()
        self._file = file
        pragmas = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", f"journal_size_limit={16 << 20}"
        writing = _threaded(url, *pragmas, "secure_delete=ON", "busy_timeout=0")
        self._writer = Writer(writing, self.queue.longest_wait, LOCK_WAIT_SECONDS)
        self._readers = [_threaded(url, "query_only=ON") for _ in range(READERS)]
        self._idle_readers: asyncio.LifoQueue[ThreadedConnection] = asyncio.LifoQueue()
        for reader in self._readers:
            self._idle_readers.put_nowait(reader)

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An empty database beside ours is a file lock that works on every system and dies with its process.
        lock = _engine(self.url.set(database=f"{self._file}-lock"), **_sqlite_options(STARTUP_WAIT_SECONDS))
        async with lock.connect() as connection:
            await connection.exec_driver_sql("BEGIN EXCLUSIVE")
            yield

    @asynccontextmanager
    async def maintaining(self) -> AsyncIterator[AsyncConnection]:
        async with _engine(self.url, **_sqlite_options(LOCK_WAIT_SECONDS)).begin() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    async def start(self) -> None:
        # Reading takes the shared lock by which a restore knows that the file is in use.
        async with self._writer.connection.transaction("BEGIN") as connection:
            await connection.execute(text("PRAGMA schema_version"))

    @asynccontextmanager
    async def writing(self, key: Hashable) -> AsyncIterator[Connection]:
        async with self.queue.turn(key):
            with outages_explained():
                async with self._writer.writing() as connection:
                    yield connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        reader = await self._idle_reader()
        try:
            with outages_explained():
                async with reader.transaction("BEGIN") as connection:
                    yield connection
        finally:
            self._idle_readers.put_nowait(reader)

    async def _idle_reader(self) -> ThreadedConnection:
        try:
            async with asyncio.timeout(LOCK_WAIT_SECONDS):
                return await self._idle_readers.get()
        except TimeoutError:
            raise Unavailable(BUSY) from None

    async def close(self) -> None:
        for connection in (*self._readers, self._writer.connection):
            await connection.close()
