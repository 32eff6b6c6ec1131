"""Durations that end on an event, and time that passes for part of the party."""

import pytest

from rules import dice
from rules.actors import effects, story_time
from rules.base.errors import Refusal
from rules.campaign import clocks
from rules.content import durations
from rules.content.moves import Move
from rules.fights import moves, turns
from rules.state.effects import Effect, Until
from tests.rules.worlds import borne, modify, names


@pytest.fixture
def robin(world):
    return world.hero("Robin", owner=2)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "unit"),
    [("1d4 rounds", [3], 3, 1), (" 2D6   Minutes ", [1, 2], 3, 10), ("d4 hours", [2], 2, 600)],
)
def test_a_length_may_be_dice(world, typed, faces, total, unit):
    formula, rounds = durations.with_dice(typed)
    world.will_roll(*faces)
    assert (dice.evaluate(formula, world.dice).total, rounds) == (total, unit)


@pytest.mark.parametrize("typed", ["1d4h", "3 rounds", "1d4 bananas", "soon"])
def test_other_lengths_hold_no_dice(typed):
    assert durations.with_dice(typed) is None


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"until": Until(event="scene")}, "until the end of the scene"),
        ({"until": Until(event="turn", name="Wren")}, "until Wren's next turn"),
        ({"until": Until(event="turn")}, "until someone's next turn"),
        ({"until": Until(event="attack"), "rounds": 2, "uses": 1}, "1 use, 2 rounds, until the next attack"),
    ],
)
def test_what_is_left_names_the_event(fields, said):
    assert effects.left(Effect(name="Luck", **fields)) == said


def test_a_next_turn_is_this_rounds_only_if_it_is_still_to_come(world, wren, robin, ogre):
    world.will_roll(13, 12)
    fight = turns.start(world, 1, [wren, robin, ogre])
    up = world.give(wren, "Guard", until=Until(event="turn")).until
    assert (up.who, up.name, up.round) == (wren.id, "Wren", 2)
    later = world.give(wren, "Cover", until=Until(event="turn", who=robin.id, name="Robin")).until
    assert (later.who, later.round) == (robin.id, 1)
    fight.seats[robin.id].done = 1
    assert world.give(robin, "Guard", until=Until(event="turn")).until.round == 2


def test_a_summons_next_turn_is_its_summoners(world, wren, ogre):
    wolf = world.npc("Wolf", ally=True, summoner=wren.id)
    world.will_roll(13)
    fight = turns.start(world, 1, [wren, wolf, ogre])
    fight.seats[wolf.id].group = "after"
    assert world.give(wolf, "Guard", until=Until(event="turn")).until.round == 2
    assert world.give(ogre, "Guard", until=Until(event="turn")).until.round == 1


def test_a_scene_outlasts_a_round_and_a_turn_does_not(world, wren, robin):
    scene = world.give(wren, "Luck", until=Until(event="scene"))
    assert world.give(wren, "Luck", rounds=2) is scene
    world.give(robin, "Luck", until=Until(event="turn"))
    assert world.give(robin, "Luck", rounds=2).rounds == 2


def test_a_bonus_for_the_next_roll_goes_when_used(world, wren):
    effects.use(world, wren, world.give(wren, "Aim", modify(2), until=Until(event="roll")))
    assert borne(wren) == []


def test_the_log_hears_what_is_gained_and_lost(world, wren):
    world.give(wren, "Luck", rounds=1)
    world.afflict(wren, "Prone", rounds=1)
    effects.age(world, wren, 1)
    told = [(event.kind, event.who, event.what) for event in world.events]
    assert told == [
        ("gained", "Wren", "Luck"),
        ("afflicted", "Wren", "Prone"),
        ("expired", "Wren", "Luck"),
        ("recovered", "Wren", "Prone"),
    ]


def test_time_recharges_moves_and_drops_those_not_met(world, wren, ogre):
    ogre.recharging = {"Roar": 2, "Breath": 3}
    wren.facing = [moves.coming(ogre, Move(name="Roar"))]
    story_time.pass_for_all(world, 2)
    assert (ogre.recharging, wren.facing) == ({"Breath": 1}, [])
    assert world.card.notes == ["Dropped, since Wren had not rolled against it: Roar."]


def test_time_for_some_ends_their_scene_and_their_summons_and_ticks_no_clock(world, wren, robin, ogre):
    wolf = world.npc("Wolf", summoner=wren.id)
    clock = clocks.start(world, "Tide", 6, every="1 round")
    for actor in (wren, wolf, robin):
        world.give(actor, "Luck", until=Until(event="scene"))
        world.give(actor, "Haste", rounds=2)
    assert names(story_time.with_summons(world, [wren, wolf])) == ["Wren", "Wolf"]
    story_time.pass_for_some(world, [wren], 2)
    assert [borne(wren), borne(wolf), borne(robin), clock.filled] == [[], [], ["Luck", "Haste"], 0]
    assert any("Luck" in line for line in world.card.lines)
    story_time.pass_for_some(world, [wren, robin], 2)
    assert clock.filled == 2


def test_the_dead_are_not_waited_for(world, wren, robin):
    robin.dead = True
    assert story_time.is_whole_party(world, [wren])
    wren.dead = True
    assert not story_time.is_whole_party(world, [wren])


@pytest.mark.parametrize(("rounds", "hours"), [(1500, 2), (600 * 1000, 720)])
def test_a_lull_counts_as_rest_once(world, wren, rounds, hours):
    story_time.note_lull(world, [wren], rounds)
    assert story_time.take_lull(world, world.action) == story_time.Lull(hours=hours, who=[wren.id])
    with pytest.raises(Refusal, match=r"^That time has been counted as rest already"):
        story_time.take_lull(world, world.action)
