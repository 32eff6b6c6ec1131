"""Telling a burst, which is worth waiting out, from a load that the process cannot keep up with.

A late answer takes up to four requests to Discord, so a process that went on taking everything would never catch up.
"""

import time
from collections.abc import Callable

BURST_SECONDS = 4.0  # longer than Discord gives a burst to be acknowledged in
MOST_WAITING = 150  # after that; few enough to be answered without a deferral
FEWEST_SERVERS = 20  # a queue in fewer is their own trouble, and turns nobody else away


class Backlog:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._short_at = clock()

    def is_too_long(self, waiting: int, servers: int) -> bool:
        """Asked at each arrival. Dipping under the limit is not catching up, so that takes half of it."""
        if waiting < MOST_WAITING // 2 or servers < FEWEST_SERVERS:
            self._short_at = self._clock()
            return False
        return waiting >= MOST_WAITING and self._clock() - self._short_at > BURST_SECONDS
