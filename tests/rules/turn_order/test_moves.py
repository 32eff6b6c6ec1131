"""What the foes are proposed and ordered to do with their moves."""

import pytest

from rules.actors import effects
from rules.base.errors import Refusal
from rules.campaign import clocks
from rules.content.moves import Move
from rules.fights import aims, moves, order, turns
from tests.rules.worlds import names


@pytest.fixture
def dragon(world):
    known = [
        Move(name="Tooth and Claw", damage="3"),
        Move(name="Glare", condition="Afraid", targets=2),
        Move(name="Fire Breath", damage="6", kind="hazard", targets="all", every=3),
    ]
    return world.npc("Dragon", attacks=2, moves=known)


@pytest.fixture
def fight(world, wren, robin, ogre, dragon, start):
    return start([wren, robin, world.hero("C++: the Golem", owner=3), ogre, dragon], 2, 2, 2)


def plan(world, fight, foe):
    return [(strike.move and strike.move.name, *names(strike.victims)) for strike in aims.planned(world, fight)[foe.id]]


def test_the_longest_recharge_is_proposed_first_and_then_the_others_in_turn(world, fight, dragon, wren, robin):
    assert [strike[0] for strike in plan(world, fight, dragon)] == ["Fire Breath"]
    moves.spend(world, dragon, dragon.moves[2])
    assert [strike[0] for strike in plan(world, fight, dragon)] == ["Tooth and Claw"] * 2
    fight.round = 2
    assert [(strike[0], len(strike[1:])) for strike in plan(world, fight, dragon)] == [("Glare", 2)]
    for character in world.characters:
        world.afflict(character, "Afraid")
    assert plan(world, fight, dragon)[0][0] == "Tooth and Claw"


@pytest.mark.parametrize(
    ("typed", "strikes"),
    [
        ("Dragon: Fire Breath > party", [("Fire Breath", "Wren", "Robin", "C++: the Golem")]),
        ("Ogre > Wren, dragon:tooth and claw->Robin", [("Tooth and Claw", "Robin")] * 2),
        ("Dragon: Tooth > Robin+Wren", [("Tooth and Claw", "Robin"), ("Tooth and Claw", "Wren")]),
        ("Dragon > Robin + Wren", [(None, "Robin"), (None, "Wren")]),
        ("Dragon: attack > Wren; Dragon: Fire > Robin", [(None, "Wren"), ("Fire Breath", "Robin")]),
        (
            "Dragon: Glare > Wren + c++: the golem, Dragon > C++: the Golem",
            [("Glare", "Wren", "C++: the Golem"), (None, "C++: the Golem")],
        ),
        ("Dragon: Fire Breath > nobody", []),
    ],
)
def test_orders_name_a_move_and_several_targets(world, fight, dragon, typed, strikes):
    aims.read(world, fight, typed)
    assert plan(world, fight, dragon) == strikes


def test_the_gm_may_send_a_foe_with_one_attack_at_several(world, fight, ogre):
    aims.read(world, fight, "Ogre > Robin + Wren")
    assert plan(world, fight, ogre) == [(None, "Robin"), (None, "Wren")]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Dragon: Sneeze > Wren", "no move of Dragon's called"),
        ("Ogre: Club > Wren", "Ogre has no moves"),
        ("Dragon: Tooth > party", "reaches 1 target, and 3 are named"),
        ("Dragon: Glare > party", "reaches 2 targets, and 3 are named"),
        ("Dragon: Fire > Wren, Dragon: Fire > Robin", "once in 3 rounds"),
        ("Dragon: Fire > Wren, Dragon > Wren + Robin", "2 attacks to make, and is listed 3 times"),
        ("Dragon: Fire > Wren +", "not a list"),
        ("Dragon: Fire > + Wren", "not a list"),
        ("Dragon: Fire Breath", "not a list"),
        ("Ogre > Wren, Dragon: Glare", "not a list"),
    ],
)
def test_bad_orders_are_refused_with_the_cause(world, fight, typed, cause):
    with pytest.raises(Refusal, match=cause):
        aims.read(world, fight, typed)


def test_a_target_who_leaves_drops_out_of_the_orders(world, fight, dragon, robin):
    aims.read(world, fight, "Dragon: Glare > Wren + Robin")
    turns.leave(world, fight, robin)
    assert plan(world, fight, dragon) == [("Glare", "Wren")]


def test_a_move_recharges_with_time_and_when_the_fight_ends(world, fight, dragon):
    moves.spend(world, dragon, breath := dragon.moves[2])
    effects.age(world, dragon, 2)
    assert not moves.is_ready(dragon, breath)
    effects.age(world, dragon, 1)
    assert moves.is_ready(dragon, breath)
    moves.spend(world, dragon, breath)
    turns.finish(world, fight)
    assert moves.is_ready(dragon, breath)


def test_a_thirteenth_move_is_refused(world, ogre):
    for number in range(12):
        moves.teach(world, ogre, Move(name=f"Blow {number}"))
    moves.teach(world, ogre, Move(name="blow 3", damage="2"))
    with pytest.raises(Refusal, match="12 moves"):
        moves.teach(world, ogre, Move(name="Kick"))


def test_a_move_whose_condition_is_not_in_the_game_is_refused_before_anyone_rolls(world, ogre, wren):
    with pytest.raises(Refusal, match=r"Ogre's Hex.*Zonked"):
        moves.make(world, ogre, Move(name="Hex", condition="Zonked"), [wren])


def test_the_likely_targets_follow_the_rota(world, fight, ogre, dragon):
    assert names(aims.likely(world, fight, ogre, None)) == ["Wren"]
    assert names(aims.likely(world, fight, dragon, dragon.moves[1])) == ["Robin", "C++: the Golem"]
    fight.seats[dragon.id].done = fight.round
    assert names(aims.likely(world, fight, dragon, dragon.moves[1])) == ["Wren", "Robin"]


def test_orders_for_a_foe_that_is_done_are_named(world, fight, ogre):
    fight.seats[ogre.id].done = fight.round
    aims.read(world, fight, "Ogre > Wren")
    assert world.card.notes[-1] == "Ogre has no turn now, and so no attack."


def test_a_new_round_ticks_clocks_and_forgets_orders(world, fight, dragon):
    clock = clocks.start(world, "Tide", 6, every="1 round")
    aims.read(world, fight, "Dragon: Glare > Wren + Robin")
    world.will_roll(2, 2, 2)
    while fight.round == 1:
        turns.advance(world, fight)
    assert (clock.filled, fight.aims, fight.further_aims, fight.aimed_moves) == (1, {}, {}, {})


def test_a_foe_has_a_place_of_its_own_only_while_it_is_kept(world, fight, ogre):
    seat, groups = fight.seats[ogre.id], order.ThreeGroups()
    with pytest.raises(Refusal, match=r"summoner\. With keep, a foe gets a place of its own\.$"):
        groups.place(world, fight, ogre, 20)
    seat.kept = True
    groups.place(world, fight, ogre, 20)
    assert (seat.total, seat.group) == (20, order.BEFORE)
    seat.kept = False
    groups.place(world, fight, ogre, 20)
    assert (seat.total, seat.group) == (None, order.FOES)
    assert world.card.notes[-1] == "Ogre acts with the other foes again."
