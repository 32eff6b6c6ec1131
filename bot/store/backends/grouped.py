"""Writing to SQLite. Writers that are waiting share one transaction and one sync, kept apart by savepoints."""

import asyncio
import time
from collections.abc import Awaitable, Mapping, Sequence
from typing import Any, Self

from sqlalchemy import Executable, Insert, Select

from bot.limiter import TimedLock
from bot.store.backends.threaded import FAULTS, Parameters, ThreadedConnection
from bot.store.errors import BUSY, Unavailable

OPEN_SECONDS = 0.02  # how long a group takes in more writers, while the first one's reply waits


class Group:
    def __init__(self, *, waits: bool) -> None:
        self.began = time.monotonic()
        self.waits = waits  # for other writers, until the event loop's next round
        self.writers = 0
        self.ended = asyncio.Event()
        self.failure: BaseException | None = None

    def end(self, failure: BaseException | None) -> None:
        self.failure = failure
        self.ended.set()


class Writer:
    """The one connection that writes, and whose turn it is to use it."""

    def __init__(self, connection: ThreadedConnection, longest_wait: float | None, lock_wait: float) -> None:
        self.connection = connection
        self._longest_wait = longest_wait
        self._lock_wait = lock_wait
        self._turn = TimedLock()
        self._group: Group | None = None
        self._commits: set[asyncio.Task[None]] = set()
        self._arrivals = 0  # since a group was last closed
        self._is_quiet = False  # that group's writer came alone

    def writing(self) -> "Write":
        return Write(self)

    async def take_turn(self) -> Group:
        """Start a new group, or a savepoint in the open one."""
        self._arrivals += 1
        try:
            await self._turn.acquire(self._longest_wait)
        except TimeoutError:
            raise Unavailable(BUSY) from None
        try:
            if self._group and time.monotonic() - self._group.began > OPEN_SECONDS:
                await self._commit()
            if self._group:
                await self.connection.control("SAVEPOINT action")
            group = self._group or await self._begin()
            group.writers += 1
        except BaseException:
            self._turn.release()
            raise
        return group

    async def end_turn(self, error: BaseException | None) -> None:
        group = self._group
        assert group
        try:
            if group.writers > 1:
                await self.connection.control(*(["ROLLBACK TO action"] if error else []), "RELEASE action")
            elif error:  # the first has no savepoint, and nobody else's work is lost with the transaction
                self._group = None
                await self.connection.roll_back()
            else:
                self.connection.require_transaction()
        except Exception as lost:
            # SQLite has dropped the whole transaction, as it may on a full disk.
            group.end(error if isinstance(error, FAULTS) else lost)
            self._group = None
            await self.connection.close()
        else:
            if isinstance(error, FAULTS):  # the next writer gets a new connection
                if self._group:
                    await self._commit()
                await self.connection.close()
        finally:
            self._turn.release()
        if not group.waits:
            self._commit_if_lone(group)

    async def _begin(self) -> Group:
        try:
            await self.connection.begin_writing(self._lock_wait)
        except BaseException:
            await self.connection.close()
            raise
        self._group = Group(waits=not self._is_quiet)
        self._is_quiet = False
        asyncio.get_running_loop().call_soon(self._close, self._group)
        return self._group

    def _close(self, group: Group) -> None:
        """Every writer that was ready when the group began has come by now."""
        self._is_quiet, self._arrivals = self._arrivals == 1, 0
        self._commit_if_lone(group)
        if self._group is group:
            task = asyncio.create_task(self._commit_in_turn(group))
            self._commits.add(task)
            task.add_done_callback(self._commits.discard)

    def _commit_if_lone(self, group: Group) -> None:
        """A lone writer is spared the thread."""
        if self._group is group and group.writers == 1 and not self._turn.callers and self.connection.is_quick:
            self._group = None
            self.connection.commit_in_place(group.end)

    async def _commit_in_turn(self, group: Group) -> None:
        """The lock is fair, so every writer that is waiting now goes first."""
        await self._turn.acquire(None)
        try:
            if self._group is group:
                await self._commit()
        finally:
            self._turn.release()

    async def _commit(self) -> None:
        """The group learns how it went even if the caller is cancelled."""
        group, self._group = self._group, None
        assert group
        self.connection.commit(group.end)
        await group.ended.wait()


class Write:
    """One writer's use of the connection. It ends once it is on the disk, and an exception takes it back alone."""

    def __init__(self, writer: Writer) -> None:
        self.dialect = writer.connection.dialect
        self._writer = writer
        self._group: Group | None = None  # while it has the turn
        self._rows_before = 0

    async def __aenter__(self) -> Self:
        await self.join()
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        group = await self.leave(error)
        if error is None:
            assert group, "a write that stood aside has joined again"
            await group.ended.wait()
            if group.failure:
                raise group.failure

    async def join(self) -> None:
        self._group = await self._writer.take_turn()
        self._rows_before = self._writer.connection.rows_changed

    async def leave(self, error: BaseException | None = None) -> Group | None:
        group, self._group = self._group, None
        if group:
            await self._writer.end_turn(error)
        return group

    @property
    def has_written(self) -> bool:
        return self._connection.rows_changed != self._rows_before

    async def execute(self, statement: Executable, parameters: Parameters = None) -> Any:
        return await self._connection.execute(statement, parameters)

    async def scalar(self, statement: Executable, parameters: Parameters = None) -> Any:
        return await self._connection.scalar(statement, parameters)

    def plain_rows(self, query: Select[Any], parameters: Mapping[str, Any]) -> Awaitable[list[Any]]:
        return self._connection.plain_rows(query, parameters)

    def plain_insert(self, statement: Insert, rows: Sequence[Mapping[str, Any]]) -> Awaitable[int]:
        return self._connection.plain_insert(statement, rows)

    @property
    def _connection(self) -> ThreadedConnection:
        assert self._group, "a write that stands aside must leave the database alone"
        return self._writer.connection
