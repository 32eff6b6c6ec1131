import pytest

from tests.rules.custom.packs import GAMES, NIGHT_SHIFT


@pytest.fixture
async def vex(server):
    await server.gm("/game start", file=NIGHT_SHIFT.encode())
    await server.player.upload({"system": "custom", "name": "Vex", "stats": {"cool": 2, "hard": -1}})
    return server.player


@pytest.fixture
def playing(server):
    """Starts one of the games that ship, and gives the player of its example."""

    async def start(key):
        await server.gm("/game start", file=GAMES[key].encode())
        await server.player("/character example")
        return server.player

    return start


def band(roll):
    return roll["total"], roll["outcome"], roll["band"]
