"""Bounded queues, so that overload gets an answer and not silence."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import AbstractAsyncContextManager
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

    @property
    def keys(self) -> int:
        """How many those callers have between them."""
        return len(self._locks)

    def turn(self, key: Hashable) -> AbstractAsyncContextManager[None]:
        return _Turn(self, key)

    async def _enter(self, key: Hashable) -> None:
        lock = self._locks.get(key) or TimedLock()
        if self.total >= self.most_in_all or lock.callers >= self.most_per_key:
            raise self._refusal()
        self._locks[key] = lock
        self.total += 1
        try:
            await lock.acquire(self.longest_wait)
        except BaseException as error:
            self._forget(key)
            if isinstance(error, TimeoutError):
                raise self._refusal() from None
            raise

    def _leave(self, key: Hashable) -> None:
        self._locks[key].release()
        self._forget(key)

    def _forget(self, key: Hashable) -> None:
        self.total -= 1
        if not self._locks[key].callers:
            del self._locks[key]


class _Turn:
    """A class, since every action takes two turns and a generator costs several times as much."""

    def __init__(self, limiter: Limiter, key: Hashable) -> None:
        self._limiter = limiter
        self._key = key

    async def __aenter__(self) -> None:
        await self._limiter._enter(self._key)

    async def __aexit__(self, *_: object) -> None:
        self._limiter._leave(self._key)
