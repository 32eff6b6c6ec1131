"""Compares the faces rolled with what fair dice would give."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base.text import counted

FUDGE = 0
MOST_SIDES = 100
# Below this many expected rolls of each face, the chi-square test misleads.
FEWEST_PER_FACE = 5
UNEVEN, SUSPICIOUS = 0.05, 0.001


def _faces(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


@dataclass(frozen=True)
class Tally:
    sides: int
    counts: tuple[int, ...]  # lowest face first

    @property
    def die(self) -> str:
        return "dF" if self.sides == FUDGE else f"d{self.sides}"

    @property
    def faces(self) -> range:
        return _faces(self.sides)

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        """Of each face."""
        return self.rolls / len(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in zip(self.faces, self.counts, strict=True)) / self.rolls

    @property
    def chi_square(self) -> float:
        return sum((count - self.expected) ** 2 for count in self.counts) / self.expected

    @property
    def p_value(self) -> float | None:
        """How often fair dice come out at least this uneven, or None with too few rolls to say."""
        if self.expected < FEWEST_PER_FACE:
            return None
        return chi_square_tail(self.chi_square, len(self.counts) - 1)

    @property
    def verdict(self) -> str:
        chance = self.p_value
        if chance is None:
            return f"Too few rolls to say: it takes {FEWEST_PER_FACE * len(self.counts)}."
        if chance >= UNEVEN:
            return "Looks fair."
        if chance >= SUSPICIOUS:
            return f"A little uneven, as fair dice are about 1 time in {round(1 / chance)}."
        return f"Very uneven: fair dice do this less than 1 time in {round(1 / SUSPICIOUS):,}."

    @property
    def summary(self) -> str:
        fair = (self.faces[0] + self.faces[-1]) / 2
        average = f"average {self.mean:.2f} (fair is {fair:g})".replace("-", "−")
        return f"{self.die}: {counted(self.rolls, 'roll')}, {average}. {self.verdict}"


def tally(rolled: Iterable[tuple[int, int]] | Counter[tuple[int, int]]) -> list[Tally]:
    """Counts (sides, face) pairs by die, most rolled first. A d1 and dice past d100 are left out."""
    seen = Counter(rolled)
    sizes = {sides for sides, _ in seen if sides != 1 and sides <= MOST_SIDES}
    tallies = [Tally(sides, tuple(seen[sides, face] for face in _faces(sides))) for sides in sizes]
    return sorted(tallies, key=lambda each: (-each.rolls, each.sides))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The upper tail, which is a finite sum for whole degrees of freedom."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    tail = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, tail + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))
