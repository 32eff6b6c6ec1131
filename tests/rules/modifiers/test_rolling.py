"""A planned roll: its dice, its outcome, and the reasons that it gives."""

import random
from fractions import Fraction

import pytest

from rules.base.text import plain, strike
from rules.rolls import checks, modifiers
from rules.rolls.checks import Plan
from rules.rolls.d20 import D20
from rules.rolls.mechanic import Wager
from rules.rolls.modifiers import Situation, Stacking
from rules.state.rolls import Modifier, Roll
from tests.rules.worlds import borne, modify

HIGHEST = Stacking(highest_bonus_only=True)
ADDING = Stacking(extra_rolls_add=True)


def mod(source, value=0, **fields):
    return Modifier(source=source, value=value, **fields)


@pytest.fixture
def roll(world, wren):
    def roll(faces, *found, stacking=HIGHEST, **plan):
        world.will_roll(*faces)
        return checks.roll(world, Plan("check", wren, list(found), stacking, **plan))

    return roll


def explained(made, **how):
    return [plain(line) for line in checks.explain(made, **how)]


@pytest.mark.parametrize(("face", "outcome"), [(11, "failure"), (12, "success"), (13, "success")])
def test_a_total_equal_to_the_target_number_succeeds(world, roll, face, outcome):
    made = roll([face], mod("Rogue", 3, group="base"), tn=15)
    assert (made.natural, made.total, made.tn, made.outcome) == (face, face + 3, 15, outcome)
    assert (made.kind, made.character, made.dice, made.sides) == ("check", "Wren", [face], [20])
    assert (world.rolls, world.dice.tape.faces) == ([made], {20: [face]})


def test_a_roll_with_no_target_number_has_a_total_and_no_outcome(roll):
    made = roll([2], mod("Infected", -3))
    assert (made.total, made.outcome) == (-1, None)
    assert plain(checks.headline(made)) == "Wren rolls: -1"


@pytest.mark.parametrize(
    ("face", "tn", "outcome"), [(20, 130, "critical"), (1, 1, "fumble"), (19, 130, "failure"), (2, 1, "success")]
)
def test_a_natural_20_always_succeeds_and_a_natural_1_always_fails(roll, face, tn, outcome):
    assert roll([face], tn=tn, naturals=True).outcome == outcome


@pytest.mark.parametrize(("face", "tn", "outcome"), [(20, 21, "failure"), (1, 1, "success")])
def test_in_a_game_without_naturals_20_and_1_are_only_numbers(roll, face, tn, outcome):
    assert roll([face], tn=tn).outcome == outcome


def test_cursed_and_stunned_roll_two_dice_and_the_lowest_is_the_natural(roll):
    made = roll([20, 7], mod("Cursed", dice=-1), mod("Stunned", dice=-1), tn=15, naturals=True)
    assert (made.natural, made.total, made.outcome, made.sides) == (7, 7, "failure", [20, 20])
    assert checks.explain(made) == [f"2d20 ({strike(20)}, 7)", "Lowest die kept: Cursed and Stunned"]


def test_two_extra_rolls_keep_the_highest_of_three(roll):
    made = roll([4, 17, 9], mod("Elf", dice=1), mod("Wizard", dice=1), stacking=ADDING)
    assert made.total == 17
    assert explained(made) == ["3d20 (4, 17, 9)", "Highest die kept: Elf and Wizard"]


def test_advantage_and_disadvantage_cancel_to_one_die(roll):
    made = roll([9], mod("Luck", dice=1), mod("Cursed", dice=-1))
    assert explained(made) == ["d20 (9)", "Luck and Cursed cancel out"]


def test_a_beaten_bonus_is_named_both_for_its_die_and_as_not_counted(roll):
    made = roll([3, 9], mod("Luck", 1, dice=1), mod("Magic", 2))
    assert explained(made) == [
        "2d20 (3, 9) + 2 Magic",
        "Highest die kept: Luck",
        "Not counted: Luck +1 (Magic is higher)",
    ]


@pytest.mark.parametrize(("d4", "total"), [(1, 12), (4, 14)])
def test_a_bonus_with_dice_competes_at_what_it_rolls(roll, d4, total):
    made = roll([10, d4], mod("Bless", formula="1d4"), mod("Magic", 2))
    assert (made.total, made.dice, made.sides) == (total, [10, d4], [20, 4])


def test_an_opponents_penalties_lower_the_target_number(roll):
    theirs = [mod("Ogre's Hexed", -3, on_tn=True), mod("Ogre's Prone", -3, on_tn=True)]
    made = roll([7], mod("Blessing", 1), *theirs, tn=14)
    assert (made.base_tn, made.tn, made.outcome) == (14, 8, "success")
    assert explained(made) == ["d20 (7) + 1 Blessing", "Target number −3 Ogre's Hexed, −3 Ogre's Prone"]


def test_take_10_rolls_no_d20_but_counts_modifiers(roll):
    made = roll([3], mod("Elf", dice=1), mod("Bless", formula="1d4"), fixed=10, tn=13)
    assert (made.natural, made.total, made.outcome) == (None, 13, "success")
    assert checks.working(made) == "10 + 3 Bless (1d4)"


def test_extra_rolls_are_named_without_dice_only_when_asked(roll):
    made = roll([], mod("Elf", dice=1), fixed=10)
    assert plain(checks.score(made)) == ": 10"
    assert explained(made) == ["10"]
    assert explained(made, thrown=True) == ["10", "Highest die kept: Elf"]


def test_the_helpless_fail_with_no_roll_and_no_total(world, roll):
    made = roll([], mod("Defense", 30), tn=12, doomed="Unconscious")
    assert (made.outcome, made.dice, made.modifiers, made.tn) == ("failure", [], [], 12)
    assert (plain(checks.headline(made)), explained(made)) == ("Wren fails", ["No roll: Unconscious"])
    assert world.rolls == [made]


@pytest.mark.parametrize(("face", "outcome"), [(1, "fumble"), (2, "success"), (20, "critical")])
def test_a_sure_roll_fails_only_on_a_natural_1(world, roll, face, outcome):
    assert roll([face], tn=30, naturals=True, sure="Ogre is helpless").outcome == outcome
    assert world.card.notes == ["Ogre is helpless"]


@pytest.mark.parametrize(("dice", "chance"), [(0, "19/20"), (1, "399/400"), (-1, "361/400")])
def test_the_chance_of_a_sure_roll_is_that_the_kept_die_is_no_1(wren, dice, chance):
    assert checks.sure_chance(Plan("attack", wren, [mod("Edge", dice=dice)], HIGHEST)) == Fraction(chance)


@pytest.mark.parametrize(("dice", "notation"), [(0, "d20"), (-1, "2d20"), (2, "3d20")])
def test_the_notation_counts_every_die_that_would_be_thrown(dice, notation):
    assert D20().notation([mod("Edge", dice=dice)], ADDING) == notation


def test_the_odds_are_stacked_as_the_roll_is():
    wager = Wager(modifiers=[mod("Blessing", 1), mod("Magic", 3)], stacking=HIGHEST)
    assert list(D20().odds(wager, random.Random(0)).weights) == list(range(4, 24))


def test_a_one_shot_is_spent_only_by_a_roll_on_which_it_counts(world, wren):
    world.give(wren, "Inspire", modify(2), uses=1)
    world.give(wren, "Evasion", modify(5), uses=1)
    world.will_roll(10)
    made = checks.roll_and_spend(world, Plan("check", wren, modifiers.gather(wren, Situation(("check",))), HIGHEST))
    assert (made.total, borne(wren)) == (15, ["Inspire"])


def test_damage_adds_its_highest_bonus_to_the_weapons_own(world, wren):
    world.will_roll(4)
    made = checks.roll_damage(world, wren, "1d6+1", [mod("Strike", 5), mod("Mark", 2)], HIGHEST)
    assert (made.character, made.base, made.total, made.dice, made.sides) == ("Wren", 5, 10, [4], [6])
    assert world.rolls == []


def test_damage_is_never_under_0(world):
    world.will_roll(1)
    assert checks.roll_damage(world, None, "1d6-2", [], HIGHEST).total == 0


def test_maximum_damage_takes_every_die_at_its_highest_and_keeps_flat_modifiers(world):
    assert checks.roll_damage(world, None, "1d6-2", [], HIGHEST, maximize=True).total == 4
    assert checks.roll_damage(world, None, "1d6", [mod("Fire", formula="2d6")], HIGHEST, maximize=True).total == 18


def test_the_card_gives_the_outcome_and_then_the_sum(world, roll):
    made = roll([12], mod("Rogue", 3, group="base", why="Rogue fits stealth"), mod("Magic", 1, why="unsaid"), tn=15)
    checks.tell(world, made, "sneak")
    assert [plain(line) for line in world.card.lines] == [
        "Wren succeeds (sneak): 16 against 15",
        "d20 (12) + 3 Rogue + 1 Magic",
        "Rogue fits stealth",
    ]
    assert world.card.tone == "good"


def test_a_hidden_target_number_is_not_told(world, roll):
    checks.tell(world, roll([12], tn=15, hidden_tn=True))
    assert plain(world.card.lines[0]) == "Wren fails: 12"


def test_a_hidden_foes_roll_tells_only_its_outcome(roll):
    made = roll([12], mod("Diff", 4, group="base"), tn=15, veiled=True)
    assert (plain(checks.headline(made)), explained(made)) == ("Wren succeeds", [])


def test_only_the_topics_that_were_typed_are_read_back(roll):
    made = roll([12], topics=["stealth", "lore"], implied=["lore", "sight"])
    assert (made.topics, made.implied) == (["stealth", "lore", "sight"], ["sight"])
    assert explained(made)[-1] == "Read as: stealth, lore"


def test_words_with_no_topic_name_the_bonuses_that_they_cost(roll):
    stealth = mod("Stealth", 3, verdict="waiting")
    assert "so Stealth did not count" in checks.reading(roll([12], stealth, mod("Magic", 1), unread=True))
    assert checks.reading(Roll(kind="check", modifiers=[stealth])) == ""
    assert checks.reading(Roll(kind="check", unread=True)) == ""
