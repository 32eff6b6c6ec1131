import pytest

from tests.rules.worlds import ScriptedWorld


@pytest.fixture
def system():
    return "intrigue"


@pytest.fixture
def world(system):
    world = ScriptedWorld(system)
    yield world
    assert not world.script.faces, "these faces were scripted, and never rolled"


@pytest.fixture
def wren(world):
    return world.hero("Wren", owner=1)


@pytest.fixture
def ogre(world):
    return world.npc("Ogre")
