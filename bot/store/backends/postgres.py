"""Connections and locks on PostgreSQL. Nothing outlives a transaction, so a pooler may stand in between."""

import asyncio
import logging
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, NullPool, RowMapping, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.backends import postgres_login
from bot.store.backends.write_queue import LONGEST_WAIT_SECONDS, write_queue
from bot.store.errors import IN_DOUBT, Unavailable, Unusable, cause_of, outage, outages_explained

log = logging.getLogger(__name__)

STATEMENT_SECONDS = 30
INQUIRY_SECONDS = 5.0
READERS = 4
WRITERS = 8
# A pair of keys cannot collide with the single keys that lock guilds.
STARTUP_LOCK = (0x526F6C65, 1)

_USE_SCHEMA = text("SELECT set_config('search_path', quote_ident(:schema), true)")
_BEGIN_WRITING = text(
    "SELECT txid_current() AS id, now() AS began, pg_postmaster_start_time() AS server,"
    " set_config('lock_timeout', :wait, true)"
)
# After a crash, which resets the statistics, or on another server, the id may have gone to another transaction.
_FATE = text(
    "SELECT CASE WHEN pg_postmaster_start_time() = :server AND stats_reset < :began THEN txid_status(:id) END"
    " FROM pg_stat_bgwriter"
)


class Postgres:
    """Separate pools for writing and reading. Transactions lock the rows that they need."""

    def __init__(self, url: URL, lock_wait: float = 4.0) -> None:
        if not find_spec("asyncpg"):
            raise Unusable("PostgreSQL needs the postgres extra: in Rolepoint's folder, pip install '.[postgres]'")
        self.url = url
        self.queue = write_queue()
        self._lock_wait = lock_wait
        self._writers = self._pool(WRITERS, isolation_level="READ COMMITTED")
        self._readers = self._pool(
            READERS, isolation_level="REPEATABLE READ", execution_options={"postgresql_readonly": True}
        )

    def _engine(self, login: dict[str, Any], **options: Any) -> AsyncEngine:
        # Parameters are what players typed, secret rolls included: keep them out of logged errors.
        return create_async_engine(
            postgres_login.address(self.url), hide_parameters=True, connect_args=login, **options
        )

    def _pool(self, size: int, **options: Any) -> AsyncEngine:
        login = postgres_login.arguments(self.url, self._lock_wait) | {"command_timeout": STATEMENT_SECONDS}
        pool = {"pool_size": size, "max_overflow": 0, "pool_timeout": LONGEST_WAIT_SECONDS, "pool_pre_ping": True}
        return self._engine(login, **pool, **options)

    @asynccontextmanager
    async def _connected(self, engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
        async with engine.connect() as connection:
            if schema := self.url.normalized_query.get("schema"):
                await connection.execute(_USE_SCHEMA, {"schema": schema[-1]})
            yield connection

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        async with self.maintaining() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(*STARTUP_LOCK)))
            yield

    @asynccontextmanager
    async def maintaining(self) -> AsyncIterator[AsyncConnection]:
        login = postgres_login.arguments(self.url, 10) | {"prepared_statement_cache_size": 0}
        engine = self._engine(login, poolclass=NullPool, isolation_level="REPEATABLE READ")
        async with self._connected(engine) as connection:
            yield connection
            await connection.commit()

    async def start(self) -> None:
        """The pools connect when first used."""

    @asynccontextmanager
    async def writing(self, key: Hashable) -> AsyncIterator[AsyncConnection]:
        # Queuing here, and not at the row lock, stops one busy server from taking every connection.
        async with self.queue.turn(key):
            with outages_explained():
                async with self._connected(self._writers) as connection:
                    begun = await connection.execute(_BEGIN_WRITING, {"wait": f"{self._lock_wait}s"})
                    transaction = begun.mappings().one()
                    yield connection
                    await self._commit(connection, transaction)

    async def _commit(self, connection: AsyncConnection, transaction: RowMapping) -> None:
        """A commit that gets no answer may have been made all the same."""
        try:
            await connection.commit()
        except Exception as error:
            if outage(error) is None:
                raise
            await connection.invalidate()
            fate = await self._fate(transaction)
            if fate == "aborted":
                raise
            log.warning("A commit went unanswered (%s). Its outcome: %s", cause_of(error), fate or "unknown")
            if fate != "committed":
                raise Unavailable(IN_DOUBT) from error

    async def _fate(self, transaction: RowMapping) -> str | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(INQUIRY_SECONDS):
                while True:
                    with suppress(Unavailable):
                        async with self.reading() as connection:
                            fate: str | None = await connection.scalar(_FATE, dict(transaction))
                        if fate != "in progress":
                            return fate
                    await asyncio.sleep(INQUIRY_SECONDS / 10)
        return None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with outages_explained():
            async with self._connected(self._readers) as connection:
                yield connection

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()
