"""Each outcome's chance, against every way in which the real roll's dice can fall."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from rules.base.errors import Refusal
from rules.dice.cup import Cup
from rules.rolls import checks
from rules.rolls.mechanic import Wager
from rules.state.requests import Request
from tests.rules.custom.packs import GAMES, one_roll, world_of

RAREST = Fraction(1, 10_000)  # a run of explosions is followed no further
TWO_ONES = "faces = { of = 1, count = 2 }"


class NeedsADie(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = list(faces)

    def draw(self, count, sides, lowest=1):
        if count > len(self.faces):
            raise NeedsADie(range(lowest, lowest + sides))
        drawn, self.faces = self.faces[:count], self.faces[count:]
        return drawn


def planned(pack, score, **options):
    world = world_of(pack)
    stat = next(iter(world.content.stats))
    character = world.add(world.system.read_sheet(world, "Vex", {"stats": {stat.id: score}}))
    return world, lambda: world.system.plan(world, character, Request(kind="check", using=stat.name, **options))


def chances(plan):
    wager = Wager(modifiers=plan.modifiers, stacking=plan.stacking, tn=plan.tn)
    return {name: chance for name, _, chance in plan.mechanic.prospects(wager).chances}


def by_brute_force(world, plan):
    found, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        world._source = Path(faces)
        world.dice = Cup(world._source)
        fresh = checks.Plan(**vars(plan) | {"modifiers": [modifier.model_copy() for modifier in plan.modifiers]})
        try:
            found[checks.roll(world, fresh).band] += chance
        except NeedsADie as need:
            [die] = need.args
            waiting += [((*faces, face), chance / len(die)) for face in die if chance >= RAREST]
    return found


@pytest.mark.parametrize(
    ("pack", "score", "options"),
    [
        (GAMES["bands"], 2, {}),
        (GAMES["bands"], -1, {"bonus": "1d4-1"}),
        (GAMES["bands"], 0, {"edge": "disadvantage"}),
        (GAMES["pool"], 0, {}),
        (GAMES["pool"], 1, {}),
        (GAMES["pool"], 4, {}),
        (GAMES["pool"], 1, {"bonus": "1d3-2"}),
        (GAMES["pool"], 2, {"edge": "advantage"}),
        (GAMES["successes"], 3, {"tn": "2"}),
        (GAMES["successes"], 1, {"bonus": "-3"}),
        (GAMES["percentile"], 63, {"bonus": "-10"}),
        (GAMES["ladder"], 2, {"tn": "3"}),
        (GAMES["d20"], 3, {"tn": "15", "edge": "advantage"}),
        (GAMES["pushed-pool"], 3, {}),
        (GAMES["step-dice"], 4, {"bonus": "+1"}),
        (GAMES["challenge-dice"], 2, {}),
        (one_roll("(STAT)d4kh2", TWO_ONES, "up_to = 5"), 4, {}),
        (one_roll("(STAT)d4kl2", TWO_ONES, "faces = { of = 4 }", "up_to = 4"), 4, {}),
        (one_roll("5d3dh1dl1t2", "faces = { of = 2, count = 3 }", "up_to = 1"), 1, {}),
        (one_roll("2d4r1", TWO_ONES, "up_to = 5"), 1, {}),
        (one_roll("2d4rr1", TWO_ONES, "up_to = 5"), 1, {}),
        (one_roll("2d4!!kh1", "faces = { of = 4, count = 2 }", "up_to = 3"), 1, {}),
        (one_roll("2d4!p", TWO_ONES, "up_to = 6"), 1, {}),
        (one_roll("2d4!t3f1", TWO_ONES, "up_to = 0"), 1, {}),
        (one_roll("{1d4, 1d6, 2d3}kh2/2", TWO_ONES, "up_to = 3"), 1, {}),
        (one_roll("(1d3)d4-STAT", TWO_ONES, "up_to = 3"), 2, {}),
        (one_roll("d4+STAT", "matched = true", "beats = 3", "beats = 1", more='against = "3d4"'), 1, {}),
    ],
    ids=lambda value: "pack" if isinstance(value, str) else str(value),
)
def test_each_outcomes_chance(pack, score, options):
    world, plan = planned(pack, score, **options)
    worked_out, counted = chances(plan()), by_brute_force(world, plan())
    unfollowed = 1 - counted.total()
    assert sum(worked_out.values()) == 1 and unfollowed < Fraction(1, 100)
    for name, chance in worked_out.items():
        assert -1e-9 <= chance - counted[name] <= unfollowed + 1e-9 if unfollowed else chance == counted[name], name


def test_a_pool_of_twenty():
    sixes = [math.comb(20, n) * Fraction(5 ** (20 - n), 6**20) for n in (0, 1)]
    highest = chances(planned(GAMES["pool"], 4, bonus="+16")[1]())
    assert highest["Setback"] == Fraction(1, 2**20) and highest["Clean"] == sixes[1]
    assert highest["Critical"] == 1 - sum(sixes)
    assert chances(planned(GAMES["successes"], 20)[1]())["Failure"] == Fraction(7, 10) ** 20


@pytest.mark.parametrize(
    "dice", ["(STAT)d10!t8", "(STAT)d6!", "(STAT)d100kh1", "(STAT)d20kh3", "(STAT)d10kh5", "(STAT)d12"]
)
@pytest.mark.parametrize("first", ["up_to = 1", TWO_ONES])
def test_other_pools_of_twenty_are_within_the_budget(dice, first):
    assert sum(chances(planned(one_roll(dice, first, "up_to = 5"), 20)[1]()).values()) == 1


def test_a_pool_that_is_too_large_is_refused():
    with pytest.raises(Refusal, match="too large"):
        chances(planned(GAMES["pool"], 4, bonus="+500")[1]())
