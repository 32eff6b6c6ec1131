"""Robin Hood has +5 on initiative and Wren +3, so on a 10 he acts before the foes and she after."""

import pytest

from tests.play.fights.helpers import WREN, begin


@pytest.fixture
async def wren(table, robin):
    await table.players[1].upload(WREN)
    return table.players[1]


@pytest.fixture
async def fight(table, robin, wren):
    """Robin is up. The foes propose Goblin 1 and the Ogre for him, and Goblin 2 for Wren."""
    await begin(table, "2 goblin 1, ogre 4")
    return table


@pytest.fixture
async def foes_up(fight, robin):
    await robin.press("Done")
    return fight
