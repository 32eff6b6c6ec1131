"""The odds of a roll: exact where that is affordable, and otherwise a labelled estimate.

The work is bounded but can take seconds, so the bot calls this only through `bot.workers.odds_worker`.
"""

import math
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.base.text import bold, code
from rules.dice.arithmetic import bounded
from rules.dice.chances.exact import Exact
from rules.dice.chances.weights import MOST_STEPS, TooMuchWork
from rules.dice.detail import minus
from rules.dice.errors import DiceError
from rules.dice.reading import condition
from rules.dice.roller import NO_VALUES, Roller
from rules.dice.source import RandomSource
from rules.dice.syntax import Dice, Faced, Match, Node, Script, walk
from rules.dice.text import remarks

MOST_SAMPLES = 20_000
FEWEST_SAMPLES = 500
_STEPS_PER_NODE = 100
_STEPS_PER_MODIFIED_DIE = 40
_TOO_BIG = "That roll is too big to work out the odds. Try fewer dice or fewer modifiers."


@dataclass(frozen=True)
class Odds:
    weights: dict[int, int]  # of each total, lowest first
    test: Match | None = None
    chance: Fraction | None = None  # of passing the test
    samples: int = 0  # the rolls behind an estimate
    trimmed: bool = False  # runs of explosions rarer than one in a trillion were cut short
    naturals: bool = False  # `chance` lets a natural 20 or 1 decide
    remarks: tuple[str, ...] = ()  # on how the dice were read

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def minimum(self) -> int:
        return min(self.weights)

    @property
    def maximum(self) -> int:
        return max(self.weights)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), sum(self.weights.values()))

    def chance_of(self, match: Match) -> Fraction:
        passing = sum(weight for total, weight in self.weights.items() if match.holds(total))
        return Fraction(passing, sum(self.weights.values()))

    def tested(self, test: Match | None) -> "Odds":
        return replace(self, test=test, chance=self.chance_of(test)) if test else self

    def quantile(self, share: Fraction) -> int:
        """The lowest total that at least this share of rolls do not exceed."""
        left = math.ceil(share * sum(self.weights.values()))
        return next(total for total, weight in self.weights.items() if (left := left - weight) <= 0)


def odds(
    script: Script, values: Mapping[str, int] = NO_VALUES, *, tn: int | None = None, rng: random.Random | None = None
) -> Odds:
    """The odds of one of the script's rolls. `tn` replaces its own test. Without `rng`, nothing is estimated."""
    if len(script.parts) > 1:
        raise DiceError("Odds are for one roll at a time: leave out the semicolon and what follows it.")
    part = script.parts[0]
    if any(isinstance(node, Faced) and node.has_words for node in walk(part.expression)):
        raise DiceError(f"Odds are for numbers. Write 1 for the face you want and 0 for the rest: {code('d{1,0,0}')}.")
    test = None if tn is None else Match(">=", tn)
    if part.test and not test:
        test = Match(part.test.comparison, Roller(None, values).result(part.test.target).total)
    try:
        found = exactly(part.expression, values)
    except TooMuchWork:
        if rng is None:
            raise DiceError(_TOO_BIG) from None
        found = _estimate(part.expression, values, rng)
    repeated = ["These are the odds of each roll."] if part.repeats > 1 else []
    return replace(found.tested(test), remarks=(*remarks(script), *repeated))


def d20_odds(extra_dice: int, bonus: Mapping[int, int], tn: int | None, naturals: bool) -> Odds:
    """A d20 plus an amount, of which `bonus` gives the weights.

    With extra d20s the highest is kept, or the lowest if their number is negative. With `naturals`, a kept 20
    always succeeds and a kept 1 always fails.
    """
    dice = 1 + abs(extra_dice)
    ranks = range(20, 0, -1) if extra_dice < 0 else range(1, 21)
    totals: Counter[int] = Counter()
    passing = 0
    for rank, face in enumerate(ranks, 1):
        face_weight = rank**dice - (rank - 1) ** dice
        for amount, weight in bonus.items():
            totals[face + amount] += face_weight * weight
            if tn is not None and (face == 20 if naturals and face in (1, 20) else face + amount >= tn):
                passing += face_weight * weight
    found = Odds(dict(sorted(totals.items())))
    if tn is None:
        return found
    return replace(found, test=Match(">=", tn), chance=Fraction(passing, totals.total()), naturals=naturals)


def exactly(expression: Node, values: Mapping[str, int] = NO_VALUES, steps: int = MOST_STEPS) -> Odds:
    """Raises TooMuchWork."""
    exact = Exact(values, steps)
    totals = exact.apply(lambda value: math.floor(bounded(value)), exact.of(expression))
    return Odds({int(total): totals[total] for total in sorted(totals)}, trimmed=exact.trimmed)


def _estimate(expression: Node, values: Mapping[str, int], rng: random.Random) -> Odds:
    nodes = list(walk(expression))
    slow = any(isinstance(n, Faced) or (isinstance(n, Dice) and (n.modifiers or len(n.faces) > 256)) for n in nodes)
    source, steps_left = RandomSource(rng), MOST_STEPS
    totals: Counter[int] = Counter()
    samples = 0
    while samples < MOST_SAMPLES and steps_left > 0:
        result = Roller(source, values).result(expression)
        totals[result.total] += 1
        samples += 1
        steps_left -= len(nodes) * _STEPS_PER_NODE + len(result.faces) * (_STEPS_PER_MODIFIED_DIE if slow else 2)
    if samples < FEWEST_SAMPLES:
        raise DiceError(_TOO_BIG)
    return Odds(dict(sorted(totals.items())), samples=samples)


def percent(chance: Fraction) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if Fraction(9_999, 10_000) < chance < 1:
        return "over 99.99%"
    return f"{float(chance * 100):.2f}".rstrip("0").rstrip(".") + "%"


def describe_odds(found: Odds) -> tuple[str, list[str]]:
    """A headline and the lines under it."""
    about = "" if found.exact else "about "
    mean = f"{float(found.mean):.2f}".rstrip("0").rstrip(".").replace("-", "−")
    low, high = (minus(found.quantile(Fraction(twentieths, 20))) for twentieths in (1, 19))
    lines = [f"At least 9 rolls in 10 fall from {low} to {high}."]
    if found.test and found.chance is not None:
        chance = percent(found.chance) if found.exact else f"about {float(found.chance):.0%}"
        aim = "to succeed, needing" if found.naturals else "to roll"
        headline = f"{bold(chance)} {aim} {condition(found.test.comparison, minus(found.test.number))}"
        lines.insert(0, f"Average {about}{mean}.")
    else:
        headline = f"Average {about}{bold(mean)}"
    if found.exact and found.minimum == found.maximum:
        return headline, [f"The total is always {low}.", *found.remarks]
    lines += found.remarks
    if found.naturals:
        lines.append("A natural 20 always succeeds, and a natural 1 always fails.")
    if not found.exact:
        margin = 98 / math.sqrt(found.samples)  # the 95% interval of a proportion, at its widest
        lines.append(f"An estimate from {found.samples:,} trial rolls: chances may be off by {margin:.1f} points.")
    elif found.trimmed:
        lines.append("Exact, but for runs of explosions rarer than one in a trillion.")
    else:
        lines.append(f"Lowest {minus(found.minimum)}, highest {minus(found.maximum)}. These odds are exact.")
    return headline, lines
