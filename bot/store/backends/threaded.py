"""A SQLite connection for playing on.

A round trip to a thread costs more than our statements do, and far more while the event loop is busy. So they run
in place, and the thread gets only what can take long: connecting, deleting, and syncing the disk. A lone, small commit
is synced in place too, for as long as the disk has been quick.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, Self, TypeVar, cast

from sqlalchemy import Boolean, Connection, Engine, Executable, Insert, Select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

T = TypeVar("T")
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None

FAULTS = (DBAPIError, sqlite3.Error)
LONGEST_STRETCH_SECONDS = 0.01  # of statements in a row, before other tasks get a turn
FEW_ROWS = 20
QUICK_SECONDS = 0.02
TRUSTED_AFTER = 10  # quick commits in a row
RETRY_SECONDS = 0.002  # for a lock that another process holds


class ThreadedConnection:
    """Serves one transaction at a time, in order: a cancelled call is finished before the next one starts."""

    def __init__(self, engine: Engine) -> None:
        self.dialect = engine.dialect
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._last_job: Future[Any] | None = None
        self._stretch_began = 0.0
        self._rows_at_begin = 0
        self._quick_commits = 0  # in a row
        self._connection: Connection | None = None
        self._sqlite: sqlite3.Connection | None = None  # the driver's own, beneath it

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[Self]:
        """For reading, which waits for no lock and syncs nothing."""
        try:
            await (self._in_place if self._connection else self._on_thread)(lambda: self._begin(begin))
            yield self
            await self._in_place(self._send_commit)
        except BaseException as error:
            await self._in_place(self._disconnect if isinstance(error, FAULTS) else self._roll_back)
            raise

    async def begin_writing(self, wait: float) -> None:
        """The connection must have no busy timeout, so that the waiting is done here."""
        deadline = time.monotonic() + wait
        while True:
            try:
                return await (self._in_place if self._connection else self._on_thread)(self._begin_writing)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def commit(self, then: Callable[[BaseException | None], None]) -> None:
        """`then` gets the failure, or None."""
        self._submit(self._commit).add_done_callback(lambda outcome: then(outcome.exception()))

    @property
    def is_quick(self) -> bool:
        """Whether a commit may be made in place."""
        small = self._sqlite is not None and self._sqlite.total_changes - self._rows_at_begin <= FEW_ROWS
        return small and self._quick_commits >= TRUSTED_AFTER and self._last_job is None

    def commit_in_place(self, then: Callable[[BaseException | None], None]) -> None:
        try:
            self._commit()
        except Exception as failure:
            then(failure)
        else:
            then(None)

    def require_transaction(self) -> None:
        self._driver()

    async def roll_back(self) -> None:
        await self._in_place(self._roll_back)

    async def control(self, *statements: str) -> None:
        """For savepoints."""

        def run() -> None:
            for statement in statements:
                self._driver().execute(statement)

        await self._in_place(run)

    @property
    def rows_changed(self) -> int:
        """Since it connected."""
        return self._driver().total_changes

    async def execute(self, statement: Executable, parameters: Parameters = None) -> Any:
        """The result, with all its rows fetched."""
        if time.monotonic() - self._stretch_began > LONGEST_STRETCH_SECONDS:
            await asyncio.sleep(0)
            self._stretch_began = time.monotonic()

        def fetched() -> Any:
            result = self._connected().execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await (self._on_thread if statement.is_delete else self._in_place)(fetched)

    async def scalar(self, statement: Executable, parameters: Parameters = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def plain_rows(self, query: Select[Any], parameters: Mapping[str, Any]) -> list[Any]:
        """Of numbers and text, for a query that is built once. SQLAlchemy takes ten times as long to run it."""
        if self._last_job:
            await self._catch_up()
        plain = _plain(query)
        return self._driver().execute(plain.sql, plain.bound(parameters)).fetchall()

    async def plain_insert(self, statement: Insert, rows: Sequence[Mapping[str, Any]]) -> int:
        """As `plain_rows`, with a value for every column. Gives the number of rows that went in."""
        if self._last_job:
            await self._catch_up()
        plain = _plain(statement)
        return self._driver().executemany(plain.sql, map(plain.bound, rows)).rowcount

    async def close(self) -> None:
        """Rolls back whatever is open. The next transaction connects again."""
        await self._on_thread(self._disconnect)

    async def _catch_up(self) -> None:
        """With a cancelled call that the thread is still on."""
        await self._in_place(lambda: None)

    async def _in_place(self, work: Callable[[], T]) -> T:
        if self._last_job and not self._last_job.done():
            return await self._on_thread(work)
        self._last_job = None
        return work()

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.shield(self._submit(work))

    def _submit(self, work: Callable[[], T]) -> asyncio.Future[T]:
        job = self._last_job = self._thread.submit(work)
        return asyncio.wrap_future(job)

    def _begin(self, begin: str) -> None:
        self._stretch_began = time.monotonic()
        if self._connection is None or self._sqlite is None:
            self._connection = self._engine.connect()
            self._connection.begin()  # for good, and it sends nothing: transactions begin and end on the driver
            self._sqlite = cast("sqlite3.Connection", self._connection.connection.dbapi_connection)
        self._sqlite.execute(begin)
        self._rows_at_begin = self._sqlite.total_changes

    def _begin_writing(self) -> None:
        self._begin("BEGIN IMMEDIATE")

    def _commit(self) -> None:
        began = time.monotonic()
        try:
            self._send_commit()
            self._quick_commits = self._quick_commits + 1 if time.monotonic() - began < QUICK_SECONDS else 0
        except Exception:
            self._disconnect()  # a failed COMMIT can leave its transaction open
            raise

    def _send_commit(self) -> None:
        self._driver().commit()

    def _connected(self) -> Connection:
        self._driver()
        assert self._connection
        return self._connection

    def _driver(self) -> sqlite3.Connection:
        # Going on would save the rest of a transaction without its beginning. A full disk can end one unasked.
        if self._sqlite is None or not self._sqlite.in_transaction:
            raise ConnectionError("the transaction was ended")
        return self._sqlite

    def _roll_back(self) -> None:
        if self._sqlite:
            self._sqlite.rollback()

    def _disconnect(self) -> None:
        if self._connection:
            # Unlike closing, this attempts no rollback, which could fail as the last statement did.
            self._connection.invalidate()
            self._connection = self._sqlite = None


class _Plain:
    """A statement as the driver takes it."""

    def __init__(self, statement: Select[Any] | Insert) -> None:
        dialect = sqlite.dialect(paramstyle="named")
        compiled = statement.compile(dialect=dialect)
        self.sql = str(compiled)
        self._constants = compiled.params
        binds = {name: bind for name, bind in compiled.binds.items() if not isinstance(bind.type, Boolean)}
        types = {name: bind.type.dialect_impl(dialect) for name, bind in binds.items()}  # the driver takes a bool
        self._writers = {name: write for name, type in types.items() if (write := type.bind_processor(dialect))}

    def bound(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        values = {**self._constants, **parameters}
        for name, write in self._writers.items():
            values[name] = write(values[name])
        return values


_plain = cache(_Plain)
