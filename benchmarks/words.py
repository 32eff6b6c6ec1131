"""Reading a description for its topics: `python -m benchmarks.words`. Exits 1 if any takes 1 ms or more."""

import sys
import time
import timeit
from pathlib import Path
from statistics import median

from rules.base.names import fold
from rules.content.shelves import content_of
from rules.content.vocabulary.spelling import stem

MOST_MICROSECONDS = 1000
ROUNDS = 9
DESCRIPTIONS = Path(__file__).parents[1] / "tests" / "rules" / "descriptions.tsv"
LONG = (
    "I wait until the gaurd looks away, then creep along the wall, keeping to the shaddows, and try to get the keys "
    "off his belt without waking the dog, becuase if it barks we will have to run for the gate and jump the moat"
)


def microseconds(text: str) -> float:
    """As if none of its words had been seen before."""
    read = content_of("intrigue").vocabulary.read

    def forget() -> None:
        stem.cache_clear()
        fold.cache_clear()

    return 1e6 * min(timeit.repeat(lambda: read(text), forget, timer=time.perf_counter, repeat=ROUNDS, number=1))


if __name__ == "__main__":
    rows = [line for line in DESCRIPTIONS.read_text("utf-8").splitlines() if not line.startswith("#")][1:]
    times = [microseconds(row.split("\t")[0]) for row in rows]
    long = microseconds(LONG)
    print(f"{len(times)} descriptions: median {median(times):.0f} µs, slowest {max(times):.0f} µs")
    print(f"{len(LONG.split())} words with three typos: {long:.0f} µs")
    met = max(*times, long) < MOST_MICROSECONDS
    print(f"target under {MOST_MICROSECONDS} µs: {'met' if met else 'MISSED'}")
    sys.exit(not met)
