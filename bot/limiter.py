"""Bounded queues, so that overload gets an answer and not silence."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from math import inf


class TimedLock:
    """A fair lock. It sets a timer only for those who must wait, since most never do."""

    def __init__(self) -> None:
        self.callers = 0  # its holder, and those who wait
        self._lock = asyncio.Lock()

    async def acquire(self, longest_wait: float | None) -> None:
        """Raises TimeoutError."""
        self.callers += 1
        try:
            if self.callers == 1:
                await self._lock.acquire()
            else:
                async with asyncio.timeout(longest_wait):
                    await self._lock.acquire()
        except BaseException:
            self.callers -= 1
            raise

    def release(self) -> None:
        self.callers -= 1
        self._lock.release()


class Limiter:
    """Callers with the same key go one at a time, in the order they came. One past a limit gets the `refusal`."""

    def __init__(
        self,
        refusal: Callable[[], Exception],
        *,
        most_in_all: float = inf,
        most_per_key: float = inf,
        longest_wait: float | None = None,
    ) -> None:
        self.most_in_all = most_in_all
        self.most_per_key = most_per_key
        self.longest_wait = longest_wait
        self._refusal = refusal
        self._locks: dict[Hashable, TimedLock] = {}
        self.total = 0  # the callers whose turn it is, and those who wait

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        lock = self._locks.get(key) or TimedLock()
        if self.total >= self.most_in_all or lock.callers >= self.most_per_key:
            raise self._refusal()
        self._locks[key] = lock
        self.total += 1
        try:
            try:
                await lock.acquire(self.longest_wait)
            except TimeoutError:
                raise self._refusal() from None
            try:
                yield
            finally:
                lock.release()
        finally:
            self.total -= 1
            if not lock.callers:
                del self._locks[key]
