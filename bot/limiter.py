"""Bounded queues, so that overload gets an answer and not silence."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from math import inf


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
        self._locks: dict[Hashable, asyncio.Lock] = {}
        # Both count the caller whose turn it is, as well as those who wait.
        self.total = 0
        self._queued: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        if self.total >= self.most_in_all or self._queued[key] >= self.most_per_key:
            raise self._refusal()
        lock = self._locks.setdefault(key, asyncio.Lock())
        self.total += 1
        self._queued[key] += 1
        try:
            await self._acquire(lock)
            try:
                yield
            finally:
                lock.release()
        finally:
            self.total -= 1
            self._queued[key] -= 1
            if not self._queued[key]:
                del self._queued[key], self._locks[key]

    async def _acquire(self, lock: asyncio.Lock) -> None:
        try:
            async with asyncio.timeout(self.longest_wait):
                await lock.acquire()
        except TimeoutError:
            raise self._refusal() from None
