"""The odds of a planned d20 roll, stacked by the same code as the roll itself."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from rules import dice
from rules.dice.chances.odds import Odds, d20_odds, exactly
from rules.dice.chances.weights import TooMuchWork
from rules.dice.syntax import Match
from rules.rolls import modifiers
from rules.rolls.mechanic import Wager

MOST_CASES = 10_000
SAMPLES = 2_000


def sheet_odds(wager: Wager, rng: random.Random) -> Odds:
    """A bonus with dice may win or lose against a flat one, so each way that its dice can fall is stacked afresh."""
    stacked = [modifier.model_copy() for modifier in wager.modifiers]
    rolled = [modifier for modifier in stacked if modifier.unrolled]
    formulas = [dice.formula(modifier.formula) for modifier in rolled]
    modifiers.stack(stacked, wager.stacking)
    moved = modifiers.added(stacked, on_tn=True)
    spreads = _spreads(formulas)
    bonus: Counter[int] = Counter()
    for values, weight in _samples(formulas, rng) if spreads is None else _cases(spreads):
        for modifier, value in zip(rolled, values, strict=True):
            modifier.value = value
        modifiers.stack(stacked, wager.stacking)
        # An opponent's dice come off the total, so that there is one target number to show.
        opposed = 0 if wager.tn is None else modifiers.added(stacked, on_tn=True) - moved
        bonus[modifiers.added(stacked) - opposed] += weight
    tn = None if wager.tn is None else wager.tn + moved
    if wager.fixed is None:
        found = d20_odds(modifiers.extra_dice(stacked, wager.stacking), bonus, tn, wager.naturals)
    else:
        found = Odds({wager.fixed + amount: bonus[amount] for amount in sorted(bonus)})
        found = found.tested(None if tn is None else Match(">=", tn))
    if spreads is None:
        return replace(found, samples=SAMPLES)
    return replace(found, trimmed=any(spread.trimmed for spread in spreads))


def _spreads(formulas: list[dice.Formula]) -> list[Odds] | None:
    """None if there are too many cases to go through."""
    try:
        spreads = [exactly(formula.expression) for formula in formulas]
    except TooMuchWork:
        return None
    return spreads if math.prod(len(spread.weights) for spread in spreads) <= MOST_CASES else None


def _cases(spreads: list[Odds]) -> Iterator[tuple[Sequence[int], int]]:
    for case in product(*(spread.weights.items() for spread in spreads)):
        yield [value for value, _ in case], math.prod(weight for _, weight in case)


def _samples(formulas: list[dice.Formula], rng: random.Random) -> Iterator[tuple[Sequence[int], int]]:
    source = dice.RandomSource(rng)
    for _ in range(SAMPLES):
        yield [dice.evaluate(formula, source).total for formula in formulas], 1
