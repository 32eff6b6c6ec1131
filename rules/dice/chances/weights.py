"""Distributions as exact integer weights, with each step priced before it is taken."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from operator import sub

from rules.dice.syntax import Value

Weights = dict[Value, int]

# A step costs about as much as adding two small numbers in a loop.
MOST_STEPS = 30_000_000
_STEPS_PER_OUTCOME = 10
_FRACTION_FACTOR = 10
_BITS_PER_STEP = 400
# Icepool recurses once for each outcome.
_MOST_POOL_OUTCOMES = 300


class TooMuchWork(Exception):
    """The exact answer costs more than is left."""


def _bits(weights: Weights) -> int:
    return max(weights.values()).bit_length()


def _pool_bits(kinds: Sequence[tuple[Weights, int]]) -> int:
    return sum(count * sum(die.values()).bit_length() for die, count in kinds)


def _has_fractions(weights: Weights) -> bool:
    return any(isinstance(value, Fraction) for value in weights)


class Calculator:
    def __init__(self, steps: int = MOST_STEPS) -> None:
        self._steps_left = steps

    def charge(self, steps: int, bits: int = 0) -> None:
        self._steps_left -= steps + steps * bits // _BITS_PER_STEP
        if self._steps_left < 0:
            raise TooMuchWork

    def uniform(self, faces: range) -> Weights:
        self.charge(len(faces) * _STEPS_PER_OUTCOME * 10)
        return dict.fromkeys(faces, 1)

    def apply(self, function: Callable[[Value], Value], weights: Weights) -> Weights:
        self.charge(len(weights) * _STEPS_PER_OUTCOME * (_FRACTION_FACTOR if _has_fractions(weights) else 1))
        applied: Weights = defaultdict(int)
        for value, weight in weights.items():
            applied[function(value)] += weight
        return applied

    def pair(
        self, function: Callable[[Value, Value], Value], left: Weights, right: Weights, *, divides: bool = False
    ) -> Weights:
        factor = _FRACTION_FACTOR if divides or _has_fractions(left) or _has_fractions(right) else 1
        self.charge(len(left) * len(right) * _STEPS_PER_OUTCOME * factor, _bits(left) + _bits(right))
        paired: Weights = defaultdict(int)
        for first, first_weight in left.items():
            for second, second_weight in right.items():
                paired[function(first, second)] += first_weight * second_weight
        return paired

    def mix(self, branches: Iterable[tuple[Value, Weights]]) -> Weights:
        """One of several distributions, each taken in proportion to its share."""
        scaled = [(Fraction(share) / sum(weights.values()), weights) for share, weights in branches if share]
        common = math.lcm(*(scale.denominator for scale, _ in scaled))
        self.charge(sum(len(weights) for _, weights in scaled) * _STEPS_PER_OUTCOME, common.bit_length())
        mixed: Weights = defaultdict(int)
        for scale, weights in scaled:
            factor = int(scale * common)
            for value, weight in weights.items():
                mixed[value] += weight * factor
        divisor = math.gcd(*mixed.values())
        return {value: weight // divisor for value, weight in mixed.items()}

    def repeated(self, die: Weights, count: int) -> Weights:
        total: Weights = {0: 1}
        for _ in range(count):
            total = self.pair(lambda left, right: left + right, total, die)
        return total

    def plus_plain_dice(self, start: Weights, count: int, faces: range) -> Weights:
        """Each fair die is one pass of a running sum, whatever its number of sides."""
        low, high = min(start), max(start)
        if _has_fractions(start) or high - low > len(start) * len(faces):
            return self.pair(lambda left, right: left + right, start, self.plus_plain_dice({0: 1}, count, faces))
        width, growth = int(high - low) + 1, count * (len(faces) - 1)
        self.charge(2 * count * (width + growth // 2), _bits(start) + count * len(faces).bit_length() // 2)
        self.charge((width + growth) * _STEPS_PER_OUTCOME * 10)
        row = [start.get(low + offset, 0) for offset in range(width)]
        for _ in range(count):
            running = list(accumulate(row + [0] * (len(faces) - 1)))
            row = list(map(sub, running, [0] * len(faces) + running))
        return {low + count * faces.start + offset: weight for offset, weight in enumerate(row) if weight}

    def kept_sum(
        self, kinds: Sequence[tuple[Weights, int]], ranks: range, score: Callable[[int], int] | None = None
    ) -> Weights:
        """The sum at these sorted ranks, of a pool with so many dice of each kind."""
        if not ranks:
            return {0: 1}
        kinds = [(die, count) for die, count in kinds if count]
        if len(ranks) == 1 and ranks.start in (0, sum(count for _, count in kinds) - 1):
            extreme = self._extreme(kinds, highest=ranks.start > 0)
            return self.apply(lambda value: score(int(value)), extreme) if score else extreme
        self._charge_pool(kinds, ranks, counting=score is not None)
        import icepool  # type: ignore[import-untyped]  # slow to load, and most rolls keep every die

        pool = icepool.Pool([die for weights, count in kinds for die in [icepool.Die(dict(weights))] * count])
        return dict(pool[ranks.start : ranks.stop].sum(score).items())

    def _extreme(self, kinds: Sequence[tuple[Weights, int]], *, highest: bool) -> Weights:
        """The best die is no better than a value just when every die is no better than it."""
        outcomes = sorted(set[Value]().union(*(die for die, _ in kinds)), reverse=not highest)
        self.charge(len(outcomes) * len(kinds) * _STEPS_PER_OUTCOME * 5, _pool_bits(kinds))
        no_better = [1] * len(outcomes)
        for die, count in kinds:
            running = accumulate(die.get(outcome, 0) for outcome in outcomes)
            no_better = [ways * each**count for ways, each in zip(no_better, running, strict=True)]
        exactly = zip(outcomes, map(sub, no_better, [0, *no_better]), strict=True)
        return {outcome: ways for outcome, ways in exactly if ways}

    def _charge_pool(self, kinds: Sequence[tuple[Weights, int]], ranks: range, *, counting: bool) -> None:
        """Icepool visits each outcome, with each number of dice placed so far and each sum so far."""
        outcomes = set[Value]().union(*(die for die, _ in kinds))
        if len(outcomes) > _MOST_POOL_OUTCOMES:
            raise TooMuchWork
        size = sum(count for _, count in kinds)
        depth = min(ranks.stop, size - ranks.start)
        placings = math.prod((min(count, depth) + 1) * (min(count, depth) + 2) // 2 for _, count in kinds)
        grain = math.lcm(*(outcome.denominator for outcome in outcomes))
        spread = 2 if counting else int((max(outcomes) - min(outcomes)) * grain)
        sums = min(len(ranks) * spread + 1, len(outcomes) ** min(len(ranks), 20))
        bits = _pool_bits(kinds)
        self.charge(len(outcomes) * placings * (sums * (_FRACTION_FACTOR if grain > 1 else 1) * 3 + 200), bits // 4)
        self.charge(len(outcomes) * size * size, bits)
