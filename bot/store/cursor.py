"""A cheaper cursor for SQLAlchemy to drive aiosqlite with.

Each call to aiosqlite is a round trip to its thread, which costs more than most of our statements.
Its own cursor spends one on opening and one on closing; this one spends neither.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LazyCursor:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: Any = None
        self._rows_pending = False

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        try:
            self._cursor = await self._connection.execute(sql, parameters)
        except asyncio.CancelledError:
            # The cursor is out of reach, and SQLite puts off closing a connection, locks and all, while one is open.
            await self._connection.rollback()
            raise
        self._rows_pending = bool(self._cursor.description)

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._cursor = await self._connection.executemany(sql, parameters)

    async def fetchall(self) -> Iterable[Any]:
        rows: Iterable[Any] = await self._cursor.fetchall()
        self._rows_pending = False
        return rows

    async def close(self) -> None:
        """A statement that ran to its end holds no lock, and needs no closing."""
        if self._rows_pending:
            await self._cursor.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)
