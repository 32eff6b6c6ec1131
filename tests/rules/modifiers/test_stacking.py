"""What counts when modifiers meet."""

import pytest

from rules.rolls import modifiers
from rules.rolls.modifiers import Stacking
from rules.state.rolls import Modifier

HIGHEST = Stacking(highest_bonus_only=True)
ALL_ADD = Stacking()


def mod(source, value=0, **fields):
    return Modifier(source=source, value=value, **fields)


def total(stacking, *found):
    modifiers.stack(list(found), stacking)
    return modifiers.added(found)


def test_bonuses_of_2_1_and_3_add_3_not_6():
    found = [mod("Ability", 2), mod("Equipment", 1), mod("Magic", 3)]
    assert total(HIGHEST, *found) == 3
    assert modifiers.left_out(found) == "Not counted: Ability +2 (Magic is higher), Equipment +1 (Magic is higher)"


def test_in_the_other_games_every_bonus_adds():
    found = [mod("Ability", 2), mod("Equipment", 1), mod("Magic", 3)]
    assert total(ALL_ADD, *found) == 6
    assert modifiers.left_out(found) == ""


def test_a_rogue_3_with_stealth_rolls_at_6():
    assert total(HIGHEST, mod("Rogue", 3, group="base"), mod("Stealth", 3)) == 6


def test_a_bonus_named_like_the_base_still_adds_to_it():
    assert total(HIGHEST, mod("Attack", 3, group="base"), mod("Attack", 2)) == 5


@pytest.mark.parametrize(("armor_stacks", "expected"), [(False, 4), (True, 7)])
def test_armor_competes_with_other_bonuses_unless_the_game_lets_it_stack(armor_stacks, expected):
    found = [mod("Mail", 4, group="armor"), mod("Armor", 2, group="armor"), mod("Dodge", 3), mod("Blessing", 1)]
    assert total(Stacking(highest_bonus_only=True, armor_stacks=armor_stacks), *found) == expected


def test_penalties_from_different_sources_add():
    assert total(HIGHEST, mod("Hexed", -3), mod("Range", -2), mod("Blessing", 1)) == -4


def test_a_game_may_count_only_the_worst_penalty():
    found = [mod("Defense", -4, group="base"), mod("Heat", -1), mod("Hexed", -3), mod("Blessing", 1)]
    assert total(Stacking(worst_penalty_only=True), *found) == -6
    assert modifiers.left_out(found) == "Not counted: Heat −1 (Hexed is the worst)"


def test_one_source_never_counts_twice():
    found = [mod("Hexed", -2), mod("hexed", -3)]
    assert total(ALL_ADD, *found) == -3
    assert modifiers.left_out(found) == "Not counted: Hexed −2 (counts once)"


def test_one_source_may_give_both_a_bonus_and_a_penalty():
    assert total(ALL_ADD, mod("Rage", 1), mod("Rage", -3)) == -2


def test_things_of_different_kinds_are_different_sources_whatever_their_names():
    assert total(ALL_ADD, mod("Aid", 2, kind="favor"), mod("Aid", 1, kind="effect")) == 3


def test_a_tie_goes_to_the_bonus_that_is_not_used_up():
    inspire = mod("Inspire", 2, spends=("1", "2"))
    assert total(HIGHEST, inspire, mod("Blessing", 2)) == 2
    assert (inspire.verdict, inspire.why) == ("beaten", "Blessing is as high")


def test_a_bonus_that_waits_on_a_topic_beats_nothing():
    assert total(HIGHEST, mod("Stealth", 5, verdict="waiting"), mod("Blessing", 1)) == 1


def test_leaving_out_the_winner_lets_the_beaten_bonus_count():
    blessing, magic = found = [mod("Blessing", 1), mod("Magic Sword", 3)]
    assert total(HIGHEST, *found) == 3
    modifiers.drop(found, ["magic sword"])
    assert total(HIGHEST, *found) == 1
    assert (blessing.why, magic.verdict) == ("", "dropped")
    assert modifiers.left_out(found) == "Not counted: Magic Sword +3 (left out)"


def test_an_npcs_modifiers_move_the_target_number_and_its_dice_turn_round(ogre):
    theirs = modifiers.mirrored(ogre, [mod("Hexed", -3), mod("Stunned", dice=-1)])
    assert [(m.source, m.dice) for m in theirs] == [("Ogre's Hexed", 0), ("Ogre's Stunned", 1)]
    assert (modifiers.added(theirs), modifiers.added(theirs, on_tn=True)) == (0, -3)


def test_an_opponents_bonus_does_not_compete_with_the_rollers():
    found = [mod("Blessing", 1), mod("Prone", 3, on_tn=True)]
    assert total(HIGHEST, *found) == 1
    assert modifiers.added(found, on_tn=True) == 3


@pytest.mark.parametrize(("dice", "extra"), [([], 0), ([1, 1], 1), ([-1, -1], -1), ([1, -1, -1], 0), ([3], 1)])
def test_there_are_two_dice_at_most_and_high_cancels_low(dice, extra):
    assert modifiers.extra_dice([mod("Edge", dice=each) for each in dice], HIGHEST) == extra


def test_extra_rolls_from_race_and_class_add():
    assert modifiers.extra_dice([mod("Elf", dice=1), mod("Wizard", dice=1)], Stacking(extra_rolls_add=True)) == 2


@pytest.mark.parametrize(("verdict", "extra"), [("beaten", 1), ("waiting", 0), ("dropped", 0)])
def test_a_beaten_bonus_still_gives_its_die(verdict, extra):
    assert modifiers.extra_dice([mod("Luck", 1, dice=1, verdict=verdict)], HIGHEST) == extra


@pytest.mark.parametrize(
    ("fields", "size"),
    [
        ({}, "+0"),
        ({"formula": "1d4"}, "1d4"),
        ({"formula": "1d4", "value": 3}, "+3"),
        ({"dice": 1}, "extra die"),
        ({"dice": -1}, "roll twice, keep the lowest"),
    ],
)
def test_a_modifiers_size_is_its_value_or_else_its_dice(fields, size):
    assert modifiers.size(mod("Thing", **fields)) == size


def test_the_sum_shows_the_base_and_bonuses_before_penalties_and_nothing_that_did_not_add():
    found = [
        mod("Hexed", -3),
        mod("Attack", -1, group="base"),
        mod("Bless", 1, formula="1d4"),
        mod("Beaten", 2, verdict="beaten"),
        mod("Theirs", 2, on_tn=True),
        mod("Cursed", dice=-1),
    ]
    assert modifiers.terms(found) == " − 1 Attack + 1 Bless (1d4) − 3 Hexed"


def test_the_sum_shows_a_base_or_dice_that_came_to_nothing():
    found = [mod("Hexed", -3), mod("Defense", group="base"), mod("Luck", formula="1d4-1")]
    assert modifiers.terms(found) == " + 0 Defense + 0 Luck (1d4-1) − 3 Hexed"
