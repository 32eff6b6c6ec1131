"""Who is in a fight."""

import pytest

from rules.base.errors import Refusal
from rules.fights import order, turns
from rules.state.rolls import Exchange
from tests.rules.worlds import names


def test_the_party_brings_its_summons_and_the_gms_allies(world, wren, robin, ogre):
    world.npc("Wolf", ally=True, summoner=wren.id)
    world.npc("Guide", ally=True)
    assert names(turns.party_side(world, "")) == ["Wren", "Robin", "Wolf", "Guide"]
    assert names(turns.party_side(world, "Party")) == ["Wren", "Robin", "Wolf", "Guide"]
    assert names(turns.party_side(world, "Wren")) == ["Wren", "Wolf"]
    assert names(turns.party_side(world, "Robin")) == ["Robin"]


def test_the_party_leaves_behind_the_dead_fallen_allies_and_those_fighting_elsewhere(world, wren, robin, start):
    world.hero("Ghost", dead=True)
    world.npc("Mule", ally=True, hp=0)
    start([robin, world.npc("Guide", ally=True)], 13, 13)
    assert names(turns.party_side(world, "")) == ["Wren"]


def test_those_around_someone_are_in_the_same_fight_or_in_none(world, fight, wren):
    tuck = world.hero("Tuck")
    world.npc("Miller")
    assert names(order.around(world, wren)) == ["Wren", "Robin", "Ogre"]
    assert names(order.around(world, tuck)) == ["Tuck", "Miller"]


def test_nobody_is_in_two_fights_or_in_one_twice(world, fight, wren, start):
    with pytest.raises(Refusal, match="Wren is already in this fight"):
        turns.join(world, fight, [wren])
    with pytest.raises(Refusal, match="Wren is already in another fight"):
        start([wren], channel=2)


def test_a_game_runs_at_most_50_fights(start):
    for channel in range(50):
        start([], channel=channel)
    with pytest.raises(Refusal, match="at most 50"):
        start([], channel=50)


def test_a_fight_holds_at_most_150(world, start):
    fight = start([world.npc("Rat") for _ in range(150)])
    with pytest.raises(Refusal, match="at most 150"):
        turns.join(world, fight, [world.npc()])


def test_joining_is_recorded_and_closes_earlier_blows(world, ogre, start):
    ogre.recent.exchanges["1"] = Exchange()
    start([ogre])
    assert (world.reported("joined"), ogre.recent.exchanges) == ([("Ogre", 0, ogre.id)], {})


def test_leaving_and_coming_back_brings_no_second_turn(world, fight, wren):
    turns.end_turn(world, fight, wren)
    turns.leave(world, fight, wren)
    assert world.fight_of(wren) is None
    assert (fight.left[wren.id].group, fight.left[wren.id].total, fight.left[wren.id].owes) == ("", None, [])
    world.will_roll(19)
    turns.join(world, fight, [wren])
    assert turns.waiting(world, fight) == []


def test_leaving_and_coming_back_dodges_no_attack_even_a_round_later(world, fight, wren, robin, ogre):
    rat = world.npc("Rat")
    turns.join(world, fight, [rat])
    fight.owed[wren.id] = [ogre.id, rat.id]
    turns.leave(world, fight, wren)
    turns.leave(world, fight, rat)
    world.will_roll(13, 13)
    for _ in range(2):
        turns.advance(world, fight)
    turns.advance(world, fight)
    assert (fight.round, list(fight.left)) == (2, [wren.id])
    turns.join(world, fight, [wren])
    assert (fight.owed, fight.seats[wren.id].owes) == ({wren.id: [ogre.id]}, [])


def test_a_readied_one_shot_lapses_with_the_fight(world, fight, wren):
    evasion = world.content.abilities.find("Evasion")
    world.give(wren, evasion.name, ability=evasion.id, uses=1)
    turns.finish(world, fight)
    assert wren.effects == {}


def test_a_fight_is_won_when_every_foe_is_down_and_lost_when_everyone_else_is(world, fight, wren, robin, ogre):
    wren.hp = 0
    assert (turns.won(world, fight), turns.lost(world, fight)) == (False, False)
    ogre.hp = 0
    assert (turns.won(world, fight), turns.lost(world, fight)) == (True, False)
    robin.hp = 0
    assert turns.lost(world, fight)


def test_a_side_that_is_not_there_has_not_been_beaten(world, wren, ogre, start):
    assert not turns.won(world, start([wren], 13))
    assert not turns.lost(world, start([ogre], channel=2))
