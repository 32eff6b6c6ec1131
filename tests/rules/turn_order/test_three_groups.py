"""Adventure and Intrigue's order: those with 15 or more, the foes, and the rest."""

import pytest

from rules.base.errors import Refusal
from rules.fights import turns
from rules.fights.order import AFTER, BEFORE, FOES, ThreeGroups
from tests.rules.worlds import borne, modify, names

ORDER = ThreeGroups()


def groups(world, fight):
    return [names(members) for members in ORDER.groups(world, fight).values()]


def test_15_acts_before_the_foes_and_14_after(world, fight):
    assert groups(world, fight) == [["Wren"], ["Ogre"], ["Robin"]]
    assert [(seat.total, seat.group) for seat in fight.seats.values()] == [(15, BEFORE), (14, AFTER), (None, FOES)]
    assert [ORDER.title(group, []) for group in (BEFORE, AFTER)] == ["Before the foes", "After the foes"]


def test_a_natural_20_acts_before_and_a_natural_1_after_whatever_the_total(world, wren, robin, start):
    world.give(wren, "Swift", modify(20))
    world.give(robin, "Slow", modify(-20))
    assert groups(world, start([wren, robin], 1, 20)) == [["Robin"], [], ["Wren"]]


def test_initiative_spends_a_one_shot_that_counts(world, wren, start):
    world.give(wren, "Alert", modify(3, on=["initiative"]), uses=1)
    assert (start([wren], 10).seats[wren.id].total, borne(wren)) == (15, [])


def test_initiative_belongs_to_its_round_and_not_to_the_action_that_rolled_it(world, fight, wren, robin):
    assert list(world.trace.tapes) == [f"{fight.dice_of('initiative', actor.id)}#1" for actor in (wren, robin)]


def test_the_groups_go_in_order_and_initiative_is_rolled_again_each_round(world, fight):
    seen = []
    world.will_roll(2, 19)
    for _ in range(4):
        seen.append((fight.round, *names(turns.waiting(world, fight))))
        turns.advance(world, fight)
    assert seen == [(1, "Wren"), (1, "Ogre"), (1, "Robin"), (2, "Robin")]


def test_an_empty_group_is_passed_over(wren, ogre, start):
    assert start([wren, ogre], 2).up == FOES


def test_a_summons_rolls_nothing_and_acts_with_its_summoner(world, wren, start):
    wolf = world.npc("Wolf", ally=True, summoner=wren.id)
    fight = start([wren, wolf], 13)
    assert groups(world, fight) == [["Wren", "Wolf"], [], []]
    ORDER.wait(world, fight, wolf)
    assert groups(world, fight) == [[], [], ["Wren", "Wolf"]]


def test_an_ally_whose_summoner_is_elsewhere_rolls_for_itself(world, wren, start):
    wolf = world.npc("Wolf", ally=True, summoner=wren.id)
    assert start([wolf], 11).seats[wolf.id].total == 15


def test_waiting_moves_one_to_after_the_foes(world, fight, wren):
    assert ORDER.wait(world, fight, wren) == "until after the foes"
    assert fight.seats[wren.id].group == AFTER


def test_only_the_first_group_may_wait_and_only_while_it_is_up(world, fight, wren, robin):
    with pytest.raises(Refusal, match="Robin already acts after"):
        ORDER.wait(world, fight, robin)
    turns.advance(world, fight)
    with pytest.raises(Refusal):
        ORDER.wait(world, fight, wren)


@pytest.mark.parametrize(("total", "group"), [(15, BEFORE), (14, AFTER)])
def test_a_total_set_by_hand_decides_the_group(world, fight, robin, total, group):
    ORDER.place(world, fight, robin, total)
    assert (fight.seats[robin.id].total, fight.seats[robin.id].group) == (total, group)


def test_foes_and_summons_have_no_initiative_to_set(world, fight, wren, ogre):
    wolf = world.npc("Wolf", ally=True, summoner=wren.id)
    turns.join(world, fight, [wolf])
    for actor in (ogre, wolf):
        with pytest.raises(Refusal, match=f"{actor.name} rolls no initiative"):
            ORDER.place(world, fight, actor, 20)


@pytest.mark.parametrize(("face", "launched", "up"), [(13, False, BEFORE), (12, False, FOES), (13, True, FOES)])
def test_until_the_foes_have_gone_the_first_group_takes_a_latecomer(world, fight, face, launched, up):
    turns.advance(world, fight)
    fight.launched = launched
    world.will_roll(face)
    turns.join(world, fight, [world.hero("Tuck")])
    assert fight.up == up


def test_the_first_group_reopens_only_for_one_who_has_not_acted(world, fight, wren, robin):
    turns.advance(world, fight)
    ORDER.place(world, fight, wren, 20)
    assert fight.up == FOES
    ORDER.place(world, fight, robin, 20)
    assert fight.up == BEFORE


def test_a_latecomer_too_late_for_the_first_group_acts_with_the_last(world, fight):
    turns.advance(world, fight)
    turns.advance(world, fight)
    world.will_roll(19)
    turns.join(world, fight, [world.hero("Tuck")])
    assert names(turns.waiting(world, fight)) == ["Tuck", "Robin"]
