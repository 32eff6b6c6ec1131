"""The exact chance of each of a declared roll's outcomes."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import product

from rules import dice
from rules.base.errors import Refusal
from rules.content.declared import Band, DeclaredRoll
from rules.dice.chances.faces import Watched
from rules.dice.chances.odds import Odds
from rules.dice.chances.weights import TooMuchWork
from rules.dice.detail import minus
from rules.dice.syntax import Dice
from rules.rolls import modifiers
from rules.rolls.mechanic import Prospects, Wager
from rules.systems.custom import formulas
from rules.systems.custom.formulas import Values
from rules.systems.custom.rolls import bands
from rules.systems.custom.rolls.setting import Setting, setting_of

MOST_STEPS = 8_000_000  # a fraction of a second, so it needs no process of its own
_STEPS_TO_JUDGE = 150
_STEPS_TO_SET = 5_000

Fate = tuple[Band | None, int, Fraction]  # an outcome, a total and their chance


def of_bands(roll: DeclaredRoll, sheet: Values, wager: Wager) -> Prospects:
    shares = {band.name: Fraction(0) for band in roll.outcomes}
    with _calculating(roll) as calculator:
        for band, _, chance in _fates(calculator, roll, sheet, wager):
            assert band, "the last outcome always fits"
            shares[band.name] += chance
    remarks = ["Exact, but for runs of dice rarer than one in a trillion."] if calculator.trimmed else []
    remarks += ["These are the chances before any push."] if roll.push else []
    if wager.tn is not None:
        remarks.insert(0, f"Against {minus(wager.tn)}.")
    return Prospects([(band.name, band.kind, shares[band.name]) for band in roll.outcomes], remarks)


def of_totals(roll: DeclaredRoll, sheet: Values, wager: Wager) -> Odds:
    shares: dict[int, Fraction] = {}
    with _calculating(roll) as calculator:
        for _, total, chance in _fates(calculator, roll, sheet, wager):
            shares[total] = shares.get(total, 0) + chance
    whole = math.lcm(*(share.denominator for share in shares.values()))
    weights = {total: int(shares[total] * whole) for total in sorted(shares)}
    remarks = ("Use tn for a target number, to see the chance of each outcome.",) if roll.outcomes else ()
    return Odds(weights, trimmed=calculator.trimmed, remarks=remarks)


@contextmanager
def _calculating(roll: DeclaredRoll) -> Iterator[Watched]:
    wanted: Counter[int] = Counter()
    for faces in filter(None, (band.faces for band in roll.outcomes)):
        wanted[faces.of] = max(wanted[faces.of], faces.count)
    try:
        yield Watched(wanted, MOST_STEPS)
    except TooMuchWork:
        raise Refusal("That roll is too large to work out exactly. Try fewer dice, or a bonus with no dice.") from None


def _fates(calculator: Watched, roll: DeclaredRoll, sheet: Values, wager: Wager) -> Iterator[Fate]:
    """A bonus with dice is rolled once, and counts on every throw."""
    stacked = [modifier.model_copy() for modifier in wager.modifiers]
    rolled = [modifier for modifier in stacked if modifier.unrolled]
    spreads = [calculator.totals(dice.formula(modifier.formula).expression, {}) for modifier in rolled]
    calculator.charge(math.prod(map(len, spreads)) * _STEPS_TO_SET)
    whole = math.prod(sum(spread.values()) for spread in spreads)
    for case in product(*(spread.items() for spread in spreads)):
        for modifier, (value, _) in zip(rolled, case, strict=True):
            modifier.value = value
        modifiers.stack(stacked, wager.stacking)
        share = Fraction(math.prod(weight for _, weight in case), whole)
        setting = setting_of(roll, sheet, stacked, wager.tn)
        for band, total, chance in _kept(calculator, setting, modifiers.extra_dice(stacked, wager.stacking)):
            yield band, total, chance * share


def _kept(calculator: Watched, setting: Setting, extra: int) -> Iterator[Fate]:
    """The best of several throws is no better than some result just when all of them are no better."""
    roll, throws = setting.roll, 1 + abs(extra)
    judged = [(bands.fitting(roll, setting.limits, one), one.total, ways) for one, ways in _throws(calculator, setting)]
    if extra:
        judged.sort(key=lambda fate: bands.standing(roll, fate[0], fate[1]), reverse=extra < 0)
    whole, below = sum(ways for _, _, ways in judged) ** throws, 0
    for band, total, ways in judged:
        yield band, total, Fraction((below + ways) ** throws - below**throws, whole)
        below += ways


def _throws(calculator: Watched, setting: Setting) -> Iterator[tuple[bands.Throw, int]]:
    for (total, counts), ways in calculator.throws(setting.tree, setting.values).items():
        total += setting.added
        showing = {} if setting.at_zero else dict(zip(calculator.faces, counts, strict=True))
        for beaten, matched, more in _opposed(setting.roll, total):
            calculator.charge(_STEPS_TO_JUDGE, ways.bit_length())
            if more:
                yield bands.Throw(total, showing, beaten, matched), ways * more


def _opposed(roll: DeclaredRoll, total: int) -> Iterator[tuple[int, bool, int]]:
    """How many of the `against` dice the total beats, whether they match, and in how many ways."""
    against = formulas.shape(roll.against).expression if roll.against else None
    if not (isinstance(against, Dice) and isinstance(against.count, int)):
        yield 0, False, 1
        return
    count, low = against.count, sum(face < total for face in against.faces)
    high = len(against.faces) - low
    for beaten in range(count + 1):
        alike = low * (beaten == count) + high * (beaten == 0)
        yield beaten, True, alike
        yield beaten, False, math.comb(count, beaten) * low**beaten * high ** (count - beaten) - alike
