import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

from rules import dice
from rules.base.text import plain
from rules.dice.chances.odds import describe_odds, odds, percent
from rules.dice.syntax import Match
from rules.rolls.modifiers import Stacking, amount
from rules.rolls.sheet_odds import Wager, sheet_odds
from rules.state.rolls import Modifier
from tests.dice.scripted import VALUES, OutOfFaces, Scripted


def brute_force(text, rarest=0):
    """Runs the real roller on every sequence of faces, but for those rarer than `rarest`."""
    script, chances, waiting = dice.parse(text), Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[dice.roll(script, Scripted(faces), VALUES)[0].total] += chance
        except OutOfFaces as needed:
            if chance > rarest:
                waiting += [((*faces, face), chance / len(needed.faces)) for face in needed.faces]
    return chances


def chances_of(found):
    whole = sum(found.weights.values())
    return {total: Fraction(weight, whole) for total, weight in found.weights.items()}


@pytest.mark.parametrize(
    "text",
    [
        *("7", "0d6", "d%", "3d6+2", "4dF", "2d4-2d3-dF", "d4*100+d3", "d4/2+d3", "d6/d3", "d6//2+d5%3", "-d4*1.5"),
        *("abs(d4-d4)", "round(d6/4)+ceil(d3/2)", "max(d4,d6,3)-min(d3,2)", "(d3)d4", "(@level)d3k2+@str"),
        *("4d4k3", "4d4dl1dh1", "3d4kl2", "d20+5 adv", "-d20", "2d4r2", "2d4ro2k1", "3d4mi2ma3k2", "4d4t3f1"),
        *("4d4k2t3", "3d4kl1t2", "2d4eo", "2d4xo2k2", "2d3r1eo3kl1", "2d4eot3", "d4[fire]+d4"),
        *("{d6,d4+1}kh1", "{d4/2,d3,2d2}k2*2", "{d4,d4}", "{d4,5,d6}dl1dh1"),
    ],
)
def test_odds_equal_brute_force(text):
    found = odds(dice.parse(text), VALUES)
    assert found.exact and not found.trimmed
    assert chances_of(found) == brute_force(text)


@pytest.mark.parametrize(
    "text", ["2d4!", "2d4!!k1", "2d4!k2", "2d4!dl1", "2d4!p", "2d4!pk2", "2d4!pkl1", "2d4!t3", "d4!!mi3", "2d4rr1"]
)
def test_endless_dice_agree_with_brute_force(text):
    expected = brute_force(text, rarest=Fraction(1, 4**9))
    unexplored = 1 - expected.total()
    found = chances_of(odds(dice.parse(text)))
    assert unexplored < 0.001
    assert all(-1e-11 <= found.get(total, 0) - expected[total] <= unexplored + 1e-11 for total in {*found, *expected})


def test_summary_figures():
    found = odds(dice.parse("6 4d6kh3 > 17"))
    assert (found.minimum, found.maximum, found.mean) == (3, 18, Fraction(15869, 1296))
    assert found.chance == found.chance_of(Match(">=", 18)) == Fraction(21, 1296)
    assert plain(describe_odds(found)[0]) == "1.62% to roll more than 17"
    assert odds(dice.parse("d20 < 3"), tn=11).chance == Fraction(1, 2)


def test_large_dice_stay_exact():
    assert odds(dice.parse("2d2000kh1")).chance_of(Match(">=", 2000)) == Fraction(3999, 2000**2)
    assert odds(dice.parse("50d100+50d100")).mean == 5050


def test_past_the_bound_is_a_labelled_estimate():
    found = odds(dice.parse("3d2000kh2"), rng=random.Random(1))
    assert not found.exact and found.mean == pytest.approx(2501, rel=0.01)
    assert "estimate" in describe_odds(found)[1][-1]


@pytest.mark.parametrize(("text", "why"), [("10000d6", "too big"), ("d6; d6", "one roll"), ("6/(d2-1)", "zero")])
def test_refusals(text, why):
    with pytest.raises(dice.DiceError, match=why):
        odds(dice.parse(text))


def test_too_big_even_to_estimate():
    with pytest.raises(dice.DiceError, match="too big"):
        odds(dice.parse("9000d6k50"), rng=random.Random(1))


@pytest.mark.parametrize("naturals", [False, True])
@pytest.mark.parametrize("tn", [2, 15, 30])
@pytest.mark.parametrize(("count", "keep"), [(1, max), (2, max), (2, min)])
def test_a_sheet_roll_equals_brute_force(count, keep, tn, naturals):
    totals, passes = Counter(), 0
    for *d20s, blessing, bane in itertools.product(*[range(1, 21)] * count, range(1, 5), range(1, 3)):
        total = keep(d20s) + 3 + blessing - bane
        totals[total] += 1
        passes += (naturals and keep(d20s) == 20) or (total >= tn and not (naturals and keep(d20s) == 1))
    extra = Modifier(source="edge", dice=(count - 1) * (1 if keep is max else -1))
    given = [extra, amount("base", "3"), amount("blessing", "1d4"), amount("bane", "-1d2")]
    found = sheet_odds(Wager(modifiers=given, stacking=Stacking(), tn=tn, naturals=naturals), random.Random())
    assert (found.weights, found.chance) == (totals, Fraction(passes, totals.total()))


def test_competing_dice_bonuses_and_a_foes_dice_equal_brute_force():
    passes = 0
    for d20, d4, d6, foes in itertools.product(range(1, 21), range(1, 5), range(1, 7), range(1, 4)):
        passes += d20 + 2 + max(3, d4, d6) >= 15 - foes
    foes_penalty = Modifier(source="hex", formula="-1d3", on_tn=True)
    given = [Modifier(source="base", value=2, group="base"), amount("a", "3"), amount("b", "1d4"), amount("c", "1d6")]
    wager = Wager(modifiers=[*given, foes_penalty], stacking=Stacking(highest_bonus_only=True), tn=15)
    assert sheet_odds(wager, random.Random()).chance == Fraction(passes, 20 * 4 * 6 * 3)


def test_too_many_dice_bonuses_get_an_estimate():
    wager = Wager(modifiers=[amount(source, "1d100") for source in "abc"], stacking=Stacking(), tn=162)
    found = sheet_odds(wager, random.Random(1))
    assert not found.exact
    assert found.chance == pytest.approx(0.5, abs=0.05)


def test_a_fixed_roll_varies_only_by_its_bonus():
    wager = Wager(modifiers=[amount("aid", "1d4")], stacking=Stacking(), tn=14, fixed=10)
    assert sheet_odds(wager, random.Random()).chance == Fraction(1, 4)


def test_percent_never_rounds_to_certainty():
    chances = [0, Fraction(1, 10**6), Fraction(1, 10), 1 - Fraction(1, 10**6), 1]
    assert list(map(percent, chances)) == ["0%", "under 0.01%", "10%", "over 99.99%", "100%"]
