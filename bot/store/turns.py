"""A bounded queue of writers, so that overload gets an answer and not silence."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.store.errors import BUSY, Unavailable

MOST_WRITERS = 2000
LONGEST_WAIT_SECONDS = 10.0


class Turns:
    """Writers with the same key go one at a time, in the order they came."""

    def __init__(self) -> None:
        self.writers = 0
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, key: Hashable) -> AsyncIterator[None]:
        if self.writers >= MOST_WRITERS:
            raise Unavailable(BUSY)
        lock = self._locks.setdefault(key, asyncio.Lock())
        self.writers += 1
        try:
            await _acquire(lock)
            try:
                yield
            finally:
                lock.release()
        finally:
            self.writers -= 1


async def _acquire(lock: asyncio.Lock) -> None:
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            await lock.acquire()
    except TimeoutError:
        raise Unavailable(BUSY) from None
