"""A cursor over an aiosqlite connection, which opens with its first statement."""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LazyCursor:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: Any = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._cursor = await self._connection.execute(sql, parameters)

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._cursor = await self._connection.executemany(sql, parameters)

    async def fetchall(self) -> Iterable[Any]:
        return list(await self._cursor.fetchall())

    async def close(self) -> None:
        if self._cursor:
            await self._cursor.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)
