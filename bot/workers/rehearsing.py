"""One child process's share of the fights of `/encounter odds`."""

import random
import time
from collections.abc import Mapping

from rules.dice import RandomSource
from rules.fights import rehearsal
from rules.systems.registry import RULEBOOKS

MOST_FIGHTS = 1000
SPARE_SECONDS = 0.5  # a quick fight is played more often, for as long as this


def rehearse(records: Mapping[str, str], fewest: int, rng: random.Random) -> rehearsal.Tally:
    tally = rehearsal.Tally()
    source = RandomSource(rng)
    enough = time.monotonic() + SPARE_SECONDS
    while tally.fights < fewest or (tally.fights < MOST_FIGHTS and time.monotonic() < enough):
        rehearsal.play(records, source, RULEBOOKS, tally)
    return tally
