"""Parse, roll and format, as a ratio to the `d20` package: `python -m benchmarks.dice`.

Rolepoint draws from the operating system, as the bot does, while `d20` keeps its cheaper Mersenne Twister.
Exits 1 if either geometric mean is under the target.
"""

import random
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from statistics import geometric_mean

import d20

from rules import dice

EXPRESSIONS = ("1d20+5", "4d6kh3", "8d6+2d8+3", "100d6", "(1d8+4)*2", "3d6e6")
TARGET = 2.5
ROUNDS, CALLS = 60, 40

SOURCE = dice.RandomSource(random.SystemRandom())
CACHED_ROLLER, UNCACHED_ROLLER = d20.Roller(), d20.Roller()
# Without its cache altogether, so that `d20` does not pay for filling and clearing one.
UNCACHED_ROLLER._parse_no_comment = lambda text: d20.diceast.parser.parse(text, start="expr")


def ours(parse: Callable[[str], dice.Script], text: str) -> object:
    script = parse(text)
    return dice.describe(script, dice.roll(script, SOURCE))


def theirs(roller: d20.Roller, text: str) -> object:
    return str(roller.roll(text))


def best_microseconds(*rivals: Callable[[], object]) -> list[float]:
    """The rivals take turns, so that a busy machine slows both alike."""
    rounds = [[timeit.timeit(rival, number=CALLS, timer=time.process_time) for rival in rivals] for _ in range(ROUNDS)]
    return [min(times) / CALLS * 1e6 for times in zip(*rounds, strict=True)]


def compare(label: str, parse: Callable[[str], dice.Script], roller: d20.Roller) -> float:
    print(f"{label:<12}{'ours µs':>10}{'d20 µs':>10}{'ratio':>8}")
    ratios = []
    for text in EXPRESSIONS:
        our_time, their_time = best_microseconds(partial(ours, parse, text), partial(theirs, roller, text))
        ratios.append(their_time / our_time)
        print(f"{text:<12}{our_time:>10.1f}{their_time:>10.1f}{ratios[-1]:>8.2f}")
    mean = geometric_mean(ratios)
    print(f"geometric mean {mean:.2f}×, target {TARGET:g}×: {'met' if mean >= TARGET else 'MISSED'}\n")
    return mean


if __name__ == "__main__":
    means = compare("cached", dice.parse, CACHED_ROLLER), compare("uncached", dice.parse.__wrapped__, UNCACHED_ROLLER)
    sys.exit(min(means) < TARGET)
