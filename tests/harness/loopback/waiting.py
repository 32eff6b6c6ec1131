"""Waiting for another process."""

import asyncio
import time


async def eventually(condition, what="the condition", seconds=30):
    """Return the first true value of `condition()`."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        await asyncio.sleep(0.01)
    return value


async def until(check):
    """The same for a condition that must be awaited."""
    async with asyncio.timeout(60):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
