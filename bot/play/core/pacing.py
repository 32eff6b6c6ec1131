"""Long work on the event loop, which other servers share."""

import asyncio
import time

STRETCH_SECONDS = 0.01
# An action needs a dozen turns of the loop. With no real pause, it would wait out a stretch for each.
PAUSE_SHARE = 0.5  # of the stretch before it
LONGEST_PAUSE_SECONDS = 0.05


class Pacer:
    def __init__(self) -> None:
        self._since = time.monotonic()

    async def give_way(self) -> None:
        """Call it between steps. It pauses only after a long stretch."""
        if (stretch := time.monotonic() - self._since) > STRETCH_SECONDS:
            await asyncio.sleep(min(stretch * PAUSE_SHARE, LONGEST_PAUSE_SECONDS))
            self._since = time.monotonic()
