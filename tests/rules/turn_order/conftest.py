import pytest

from rules.fights import turns


@pytest.fixture
def robin(world):
    return world.hero("Robin", owner=2)


@pytest.fixture
def start(world):
    def start(actors, *faces, channel=1):
        world.will_roll(*faces)
        return turns.start(world, channel, actors)

    return start


@pytest.fixture
def fight(wren, robin, ogre, start):
    """Wren, with 15, then the ogre, then Robin, with 14."""
    return start([wren, robin, ogre], 13, 12)
