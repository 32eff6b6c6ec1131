"""An action loads only the records that it uses, and the index never lags behind them."""

import random

import pytest

from rules.base.errors import Refusal
from rules.dice import RandomSource
from rules.state.actors import Actor, Npc
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import SYSTEMS


def world_of(texts, index):
    return World(Records(texts, index), RandomSource(random.Random(1)), SYSTEMS)


def saved(world):
    world.records.checkpoint()
    return world.records.snapshot()


@pytest.fixture
def texts():
    world = world_of({}, {})
    world.records.put("game", Game(name="Test", system="intrigue"))
    for name in ("Ogre", *(f"Farmer {number}" for number in range(1, 12))):
        world.add(Npc(name=name, hp=5, max_hp=5))
    return saved(world)


def test_finding_someone_loads_nobody_else(texts):
    world = world_of(texts, {})
    assert world.find("ogr").name == "Ogre"
    assert len(world.find_all("Farmer 2, Farmer 10-11")) == 3
    assert world.free_names("Farmer", 2) == ["Farmer 12", "Farmer 13"]
    assert [actor.name for actor in world.records.touched(Actor)] == ["Ogre", "Farmer 2", "Farmer 10", "Farmer 11"]


def test_the_index_follows_changes_within_an_action_and_between_actions(texts):
    index = {}
    world = world_of(texts, index)
    world.find("Ogre").name = "Troll"
    world.remove(world.find("Farmer 1"))
    world.add(Npc(name="Imp"))
    names = ["Troll", *(f"Farmer {number}" for number in range(2, 12)), "Imp"]
    assert [one.name for one in world.listed] == names

    later = world_of(saved(world), index)
    assert [one.name for one in later.listed] == names
    with pytest.raises(Refusal):
        later.find("Ogre")
    assert world_of(texts, index).find("Ogre").hp == 5  # as after a rollback


def test_a_listing_answers_as_its_record_does(texts):
    world = world_of(texts, {})
    world.find("Ogre").hp = 0
    world.find("Farmer 1").ally = True
    world.find("Farmer 1").owner = 7
    listed = world_of(saved(world), {}).listed
    assert [(one.down, one.foe, one.players) for one in listed] == [(a.down, a.foe, a.players) for a in world.actors]
