"""Slowing a crash loop: Discord resets the token of a bot that connects 1,000 times in a day."""

import asyncio
import logging
from contextlib import suppress

from bot.store import Store, Unavailable

log = logging.getLogger(__name__)

FREE_CRASHES = 5
FIRST_DELAY_SECONDS = 5
LONGEST_DELAY_SECONDS = 600
STEADY_SECONDS = 600


def delay_after(crashes: int, shards: int) -> int:
    """Every shard connects separately, so more shards may wait longer."""
    if crashes < FREE_CRASHES:
        return 0
    return min(FIRST_DELAY_SECONDS << (crashes - FREE_CRASHES), LONGEST_DELAY_SECONDS * shards)


class Backoff:
    """Counts each start as a crash until it has run steadily or stopped cleanly."""

    def __init__(self, store: Store, shard_count: int | None, shard_ids: list[int] | None) -> None:
        self._store, self._shards, self._key = store, shard_count or 1, f"crashes:{shard_ids or 'all'}"

    async def wait(self) -> None:
        crashes = int(await self._store.note(self._key) or 0)
        if delay := delay_after(crashes, self._shards):
            log.warning("The last %d starts ended badly. Waiting %d s before connecting", crashes, delay)
            await asyncio.sleep(delay)
        await self._store.save_note(self._key, str(crashes + 1))

    async def reset_when_steady(self) -> None:
        await asyncio.sleep(STEADY_SECONDS)
        await self.reset()

    async def reset(self) -> None:
        # The store logs the outage, and a count that stays too high costs only a wait.
        with suppress(Unavailable):
            await self._store.save_note(self._key, "0")
