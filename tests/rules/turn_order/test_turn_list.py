"""The other games' order: one roll each, highest first."""

import pytest

from rules.base.errors import Refusal
from rules.content.moves import Move
from rules.fights import aims, order, turns
from tests.rules.worlds import names

ORDER = order.TurnList()


@pytest.fixture
def system():
    return "afg"


@pytest.fixture
def fight(wren, robin, ogre, start):
    """Robin with 17, the ogre with 10, and Wren with 7."""
    return start([wren, robin, ogre], 5, 15, 10)


def listing(world, fight):
    return [ORDER.title(group, members) for group, members in ORDER.groups(world, fight).items()]


def up(world, fight):
    return names(turns.waiting(world, fight))


def test_the_highest_goes_first_and_the_order_holds_from_round_to_round(world, fight):
    seen = []
    for _ in range(5):
        seen.append((fight.round, *up(world, fight)))
        turns.advance(world, fight)
    assert seen == [(1, "Robin"), (1, "Ogre"), (1, "Wren"), (2, "Robin"), (2, "Ogre")]


def test_a_tie_goes_to_whoever_was_made_first(world, wren, robin, start):
    assert listing(world, start([robin, wren], 9, 9)) == ["Wren", "Robin"]


def test_a_total_of_0_comes_after_1(world, fight, wren, robin):
    ORDER.place(world, fight, wren, 0)
    ORDER.place(world, fight, robin, 1)
    assert listing(world, fight) == ["Ogre", "Robin", "Wren"]


def test_like_npcs_share_one_roll_and_one_turn(world, start):
    fight = start([world.npc("Goblin 1", bonus=2), world.npc("Goblin 2", bonus=2)], 9)
    assert [seat.total for seat in fight.seats.values()] == [11, 11]
    assert (up(world, fight), listing(world, fight)) == (["Goblin 1", "Goblin 2"], ["Goblin"])


@pytest.mark.parametrize("unlike", [{"name": "Orc 2"}, {"ally": True}, {"bonus": 1}, {"initiative": 1}])
def test_npcs_of_another_name_side_or_bonus_roll_apart(world, start, unlike):
    one, other = world.npc("Goblin 1"), world.npc(**{"name": "Goblin 2"} | unlike)
    assert listing(world, start([one, other], 3, 9)) == [other.name, "Goblin 1"]


def test_a_group_keeps_its_place_in_a_tie_when_its_first_member_leaves(world, start):
    first, orc, second = world.npc("Goblin 1"), world.npc("Orc"), world.npc("Goblin 2")
    fight = start([first, orc, second], 9, 9)
    turns.leave(world, fight, first)
    assert listing(world, fight) == ["Goblin 2", "Orc"]


@pytest.mark.parametrize(
    ("name", "stem"), [("Goblin 12", "Goblin"), ("Unit X", "Unit X"), ("R2X", "R2X"), ("47", "47")]
)
def test_a_bands_name_is_its_members_without_the_number(name, stem):
    assert order.stem(name) == stem


@pytest.mark.parametrize(("face", "acts_in"), [(18, 2), (7, 1)])
def test_a_latecomer_whose_place_has_gone_by_waits_for_the_next_round(world, fight, face, acts_in):
    turns.advance(world, fight)
    world.will_roll(face)
    turns.join(world, fight, [world.hero("Tuck")])
    while up(world, fight) != ["Tuck"]:
        turns.advance(world, fight)
    assert fight.round == acts_in


def test_before_anyone_has_acted_no_place_has_gone_by(world, fight):
    world.will_roll(18)
    turns.join(world, fight, [world.hero("Tuck")])
    turns.advance(world, fight)
    assert (fight.round, up(world, fight)) == (1, ["Tuck"])


def test_a_waiting_latecomer_who_is_moved_down_acts_this_round(world, fight):
    turns.advance(world, fight)
    tuck = world.hero("Tuck")
    world.will_roll(18)
    turns.join(world, fight, [tuck])
    ORDER.place(world, fight, tuck, 9)
    assert fight.seats[tuck.id].done == 0
    turns.advance(world, fight)
    assert up(world, fight) == ["Tuck"]


def test_one_who_has_acted_gets_no_second_turn_by_being_moved_down(world, fight, robin):
    turns.advance(world, fight)
    ORDER.place(world, fight, robin, 9)
    turns.advance(world, fight)
    assert up(world, fight) == ["Wren"]


def test_one_who_is_moved_to_the_top_before_anyone_acts_is_up(world, fight, wren):
    ORDER.place(world, fight, wren, 30)
    assert up(world, fight) == ["Wren"]


def test_one_who_is_moved_to_the_top_later_acts_after_the_present_turn(world, fight, wren):
    turns.advance(world, fight)
    ORDER.place(world, fight, wren, 30)
    assert up(world, fight) == ["Ogre"]
    turns.advance(world, fight)
    assert (fight.round, up(world, fight)) == (1, ["Wren"])


def test_the_turn_passes_on_when_the_one_who_is_up_leaves(world, fight, robin):
    turns.leave(world, fight, robin)
    turns.settle(world, fight)
    assert up(world, fight) == ["Ogre"]


def test_a_turn_list_has_no_waiting(world, fight, robin):
    with pytest.raises(Refusal, match=r"^A turn list has no waiting"):
        ORDER.wait(world, fight, robin)


def test_a_foe_that_is_up_follows_its_orders_and_is_done(world, wren, robin, ogre, start):
    ogre.moves = [Move(name="Roar", condition="Prone", targets="all", every=2)]
    fight = start([wren, robin, ogre], 5, 6, 20)
    aims.read(world, fight, "Ogre: Roar > Wren + Robin")
    robin.hp = 0
    aims.follow(world, fight)
    assert [[one.move.name for one in hero.facing] for hero in (wren, robin)] == [["Roar"], []]
    assert (fight.seats[ogre.id].done, ogre.recharging) == (1, {"Roar": 2})
    assert world.reported("acted") == [("Ogre", 1, "")]
    assert "No attack is made." not in world.card.lines


def test_a_foe_with_no_move_makes_no_attack(world, wren, ogre, start):
    fight = start([wren, ogre], 5, 20)
    world.card.lines.clear()
    aims.follow(world, fight)
    assert world.card.lines == ["No attack is made."]
