"""A fight played many times, against chances that can be worked out by hand."""

import random
from fractions import Fraction
from math import sqrt

from rules.base.text import plain
from rules.content.moves import Move
from rules.dice import RandomSource
from rules.fights import rehearsal
from rules.state.effects import Item
from rules.systems.registry import SYSTEMS


def played(world, fights):
    records, source, tally = rehearsal.stage(world, world.actors), RandomSource(random.Random(1)), rehearsal.Tally()
    for _ in range(fights):
        rehearsal.play(records, source, SYSTEMS, tally)
    return tally


def duelist(world):
    return world.hero("Wren", hp=1, gear={"9": Item(id="9", name="needle", damage="1")})


def test_a_duel_to_the_first_blow_comes_out_at_its_exact_chance(world):
    duelist(world)
    world.npc("Ogre", hp=1)
    first = Fraction(8, 20)  # d20 + 2 reaches 15
    hits = Fraction(10, 20)  # d20 + 3 reaches 14
    dodges = Fraction(8, 20)  # d20 + 1 reaches 14
    ends = 1 - (1 - hits) * dodges
    wins = (first * hits + (1 - first) * dodges * hits) / ends
    assert (wins, ends) == (Fraction(2, 5), Fraction(4, 5))
    tally = played(world, 1000)
    assert abs(tally.won / 1000 - wins) < 3 * sqrt(wins * (1 - wins) / 1000)
    assert abs(sum(tally.rounds.elements()) / 1000 - 1 / ends) < 0.06
    assert tally.dropped == {"Wren": tally.lost} and tally.won + tally.lost == 1000


def test_the_foes_use_their_moves(world):
    """Only a natural 20 escapes a hazard, so Wren must strike first and hit, or roll one."""
    duelist(world)
    world.npc("Drake", hp=1, moves=[Move(name="Flame", damage="9", kind="hazard")])
    first, hits, escapes = 0.4, 0.5, 0.05
    wins = (first * hits + (1 - first) * escapes * hits) / (1 - (1 - hits) * escapes)
    assert abs(played(world, 400).won / 400 - wins) < 3 * sqrt(wins * (1 - wins) / 400)


def test_a_fight_that_nobody_can_win_is_called_undecided(world):
    world.hero("Wren", gear={"9": Item(id="9", name="feather", damage="0")})
    world.npc("Statue", attacks=0)
    headline, lines = rehearsal.describe(played(world, 2))
    assert plain(headline) == "The party wins 0% of 2 fights" and "100% were still undecided" in lines[0]


def test_one_loss_in_many_is_not_rounded_away():
    headline, lines = rehearsal.describe(rehearsal.Tally(fights=1000, won=999, lost=1, dropped={"Wren": 1}))
    assert "99%" in headline and "1%" in lines[-1]
