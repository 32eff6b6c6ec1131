"""A SQLite connection for playing on.

A round trip to a thread costs more than most of our statements. SQLAlchemy's async engine makes three or four
for each statement, so here its plain engine runs on the thread, and each statement makes one.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, Self, TypeVar

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import DBAPIError

T = TypeVar("T")
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


class ThreadedConnection:
    """Serves one transaction at a time. Its thread works in order, so a cancelled call cannot overtake a rollback."""

    def __init__(self, engine: Engine) -> None:
        self.dialect = engine.dialect
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: Connection | None = None

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[Self]:
        try:
            await self._run(lambda: self._begin(begin))
            yield self
            await self._run(lambda: self._connected().commit())
        except BaseException as error:
            # A failed COMMIT can leave its transaction open, so the next one gets a new connection.
            await asyncio.shield(self._run(self._disconnect if isinstance(error, DBAPIError) else self._roll_back))
            raise

    async def execute(self, statement: Executable, parameters: Parameters = None) -> Any:
        """The result, with all its rows fetched."""

        def fetched() -> Any:
            result = self._connected().execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await self._run(fetched)

    async def scalar(self, statement: Executable, parameters: Parameters = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def close(self) -> None:
        await self._run(self._disconnect)

    def _run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _begin(self, begin: str) -> None:
        self._connection = self._connection or self._engine.connect()
        self._connection.exec_driver_sql(begin)

    def _connected(self) -> Connection:
        # Connecting again here would save the rest of a transaction without its beginning.
        if self._connection is None:
            raise ConnectionError("the connection was closed")
        return self._connection

    def _roll_back(self) -> None:
        if self._connection:
            self._connection.rollback()

    def _disconnect(self) -> None:
        if self._connection:
            # Unlike closing, this attempts no rollback, which could fail as the last statement did.
            self._connection.invalidate()
            self._connection = None
