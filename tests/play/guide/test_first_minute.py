import pytest

from rules.systems.registry import PLAYABLE


@pytest.mark.parametrize("system", PLAYABLE)
async def test_a_new_games_card_leads_to_a_roll_in_two_presses(server, system):
    player = server.player
    sheet = await player.press("Play", on=await server.gm("/game start", system=system))
    assert "not yours" in await server.players[1].press("Try a roll", on=sheet)
    rolled = await player.press("Try a roll", on=sheet)
    (roll,) = (await player.log())[-1]["rolls"]
    assert roll["kind"] == "check" and roll["total"] in rolled and not rolled.private
