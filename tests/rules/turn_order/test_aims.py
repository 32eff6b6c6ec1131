"""Whom the foes attack."""

import pytest

from rules.base.errors import Refusal
from rules.fights import aims, turns
from tests.rules.worlds import names


@pytest.fixture
def fight(world, wren, robin, ogre, start):
    return start([wren, robin, ogre, world.npc("Goblin 1"), world.npc("Goblin 2")], 13, 13)


def targets(world, fight):
    """Of the ogre and the two goblins, with None for one who attacks nobody."""
    proposed = aims.proposed(world, fight)
    return [proposed[foe.id].name if foe.id in proposed else None for foe in world.npcs if foe.foe]


def volley(world, fight, foe):
    return [name for strike in aims.planned(world, fight).get(foe.id, []) for name in names(strike.victims)]


@pytest.mark.parametrize(
    ("round", "victims"),
    [(1, ["Wren", "Robin", "Tuck"]), (2, ["Robin", "Tuck", "Wren"]), (4, ["Wren", "Robin", "Tuck"])],
)
def test_the_foes_take_the_party_in_turn_starting_one_further_each_round(world, fight, round, victims):
    world.will_roll(13)
    turns.join(world, fight, [world.hero("Tuck")])
    fight.round = round
    assert targets(world, fight) == victims


def test_the_foes_spare_the_fallen_and_turn_on_allies_last(world, fight, wren, robin):
    wolf = world.npc("Wolf", ally=True, summoner=wren.id)
    turns.join(world, fight, [wolf])
    for fallen, victim in ((wren, "Robin"), (robin, "Wolf"), (wolf, None)):
        fallen.hp = 0
        assert targets(world, fight) == [victim] * 3


def test_a_charmed_foe_does_not_pick_its_charmer(world, fight, wren, robin, ogre):
    world.afflict(ogre, "Charmed").source = wren.id
    assert targets(world, fight)[0] == "Robin"
    robin.hp = 0
    assert targets(world, fight) == [None, "Wren", "Wren"]


def test_only_foes_who_stand_and_have_not_acted_attack(world, fight, wren, ogre):
    turns.join(world, fight, [world.npc("Wolf", ally=True, summoner=wren.id)])
    turns.end_turn(world, fight, ogre)
    world.find("Goblin 1").hp = 0
    assert names(aims.ready(world, fight)) == ["Goblin 2"]


def test_a_pinned_foe_struggles_unless_the_gm_gives_it_a_target(world, fight, ogre):
    pinned = world.afflict(ogre, "Pinned")
    assert (aims.struggle(fight, ogre), targets(world, fight)) == (pinned, [None, "Robin", "Wren"])
    aims.read(world, fight, "Ogre > Wren")
    assert targets(world, fight)[0] == "Wren"


def test_a_grappled_foe_still_attacks(world, fight, ogre):
    world.afflict(ogre, "Grappled")
    assert aims.struggle(fight, ogre) is None


@pytest.mark.parametrize(
    ("typed", "victims"),
    [
        ("", ["Wren", "Robin", "Wren"]),
        ("Ogre > Robin", ["Robin", "Robin", "Wren"]),
        ("Ogre > Nobody", [None, "Robin", "Wren"]),
    ],
)
def test_changing_one_target_moves_no_other(world, fight, typed, victims):
    aims.read(world, fight, typed)
    assert targets(world, fight) == victims


@pytest.mark.parametrize(
    "typed",
    [
        "Ogre > Robin, Goblin 1 > Wren, Goblin 2 > Robin",
        "goblin 1 -> wren; ogre; goblin 2 → robin",
        "ogre; goblin 2 > robin; goblin 1 > wren",
        "Goblin 1 > Wren, Goblins > Robin, Ogre > Robin",
    ],
)
def test_orders_may_name_several_foes_and_a_foe_named_alone_leaves_its_band(world, fight, typed):
    aims.read(world, fight, typed)
    assert targets(world, fight) == ["Robin", "Wren", "Robin"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ogre", "“Ogre” is not a list"),
        ("Ogre >", "not a list"),
        ("> Wren", "not a list"),
        ("Ogre > Wren, Goblin 1", "not a list"),
        ("x" * 61, "“x{59}…”"),
        ("Wren > Robin", "no foe in this fight called"),
        ("Ogre > Zed", "no combatant called"),
        ("Ogre > Ogre", "their own target"),
        ("Ogre > Wren, Ogre > Robin", "has 1 attack to make, and is listed 2 times"),
    ],
)
def test_orders_that_cannot_be_followed_are_refused_with_the_cause(world, fight, typed, cause):
    with pytest.raises(Refusal, match=cause):
        aims.read(world, fight, typed)
    assert fight.aims == {}


def test_attacks_beyond_the_gms_list_go_to_the_last_one_on_it(world, fight, wren, ogre):
    ogre.attacks = 4
    assert volley(world, fight, ogre) == ["Wren"] * 4
    aims.read(world, fight, "Ogre > Wren, Ogre > nobody, Ogre > Robin")
    assert volley(world, fight, ogre) == ["Wren", "Robin", "Robin"]


def test_extra_attacks_and_actions_add_to_a_foes_own(world, fight, wren, ogre):
    world.give(ogre, "Frenzy", {"do": "extra", "attacks": 2, "actions": 1})
    assert (aims.attacks_left(fight, ogre), aims.attacks_left(fight, wren)) == (4, 1)


@pytest.mark.parametrize(("round", "made", "left"), [(2, 1, 2), (2, 4, 0), (1, 1, 3)])
def test_attacks_made_by_hand_this_round_are_spent(fight, ogre, round, made, left):
    fight.round, ogre.attacks = 2, 3
    fight.seats[ogre.id].acts = (round, made)
    assert aims.attacks_left(fight, ogre) == left


def test_a_foe_with_no_attack_left_may_still_be_listed_once(world, fight, wren, ogre):
    ogre.attacks = 0
    aims.read(world, fight, "Ogre > Wren")
    assert volley(world, fight, ogre) == []
