"""Connections and locks on PostgreSQL."""

from collections.abc import AsyncIterator, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, NullPool, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.errors import Unusable, outages_explained
from bot.store.write_queue import write_queue

STATEMENT_SECONDS = 30
READERS = 4
WRITERS = 8
# A pair of keys cannot collide with the single keys that lock guilds.
STARTUP_LOCK = (0x526F6C65, 1)


def _engine(url: URL, **options: Any) -> AsyncEngine:
    # Parameters are what players typed, secret rolls included: keep them out of logged errors.
    return create_async_engine(url, hide_parameters=True, **options)


class Postgres:
    """Separate pools for writing and reading. Transactions lock the rows that they need."""

    def __init__(self, url: URL, lock_wait: float = 4.0) -> None:
        if not find_spec("asyncpg"):
            raise Unusable("PostgreSQL needs the postgres extra: in Rolepoint's folder, pip install '.[postgres]'")
        self.url = url
        self._lock_wait = lock_wait
        self.queue = write_queue()
        self._writers = self._pool(WRITERS, isolation_level="READ COMMITTED")
        self._readers = self._pool(
            READERS, isolation_level="REPEATABLE READ", execution_options={"postgresql_readonly": True}
        )

    def _pool(self, size: int, **options: Any) -> AsyncEngine:
        limits = {
            "timeout": self._lock_wait,
            "command_timeout": STATEMENT_SECONDS,
            "server_settings": {"lock_timeout": f"{self._lock_wait}s", "application_name": "rolepoint"},
        }
        pool = {"pool_size": size, "max_overflow": 0, "pool_timeout": self._lock_wait, "pool_pre_ping": True}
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
        async with self.queue.turn(key):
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
