"""A game with no Discord."""

from rules.actors import gear
from rules.files import sheet_files
from rules.state.actors import Npc
from rules.state.game import Game
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import SYSTEMS
from tests.harness.dice import ScriptedDice


def world_of(system="intrigue", npcs=(), faces=()):
    records, dice = Records({}), ScriptedDice(None)
    dice.script(*faces)
    records.put("game", Game(name="Test", system=system))
    world = World(records, dice, SYSTEMS)
    for name in npcs:
        world.add(Npc(name=name, hp=4, max_hp=4))
    return world


def seated(world, sheet, *items):
    character = world.add(sheet_files.read(world, sheet))
    for item in items:
        gear.give(world, character, gear.named(world, item))
    return character


def called(actors):
    return [actor.name for actor in actors]
