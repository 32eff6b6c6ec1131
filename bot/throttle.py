"""One action at a time for each user, so that a flood waits on itself and on nobody else."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rules.base.errors import Refusal

MOST_WAITING = 200


class Throttle:
    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        if self._waiting[user] >= MOST_WAITING:
            raise Refusal(f"Slow down: {MOST_WAITING} of your commands are already waiting. This one changed nothing.")
        self._waiting[user] += 1
        try:
            async with self._locks.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self._waiting[user] -= 1
            if not self._waiting[user]:
                del self._waiting[user], self._locks[user]
