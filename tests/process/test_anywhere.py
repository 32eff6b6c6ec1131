"""What works in a DM, and in a server that has the app only as a user install."""

import pytest

from tests.harness import Table
from tests.harness.loopback import eventually

USER_INSTALL, BOT_DM, PRIVATE_CHANNEL = 1, 1, 2


async def test_only_commands_that_need_no_game_are_offered_anywhere(discord):
    offered = {command["name"]: command for command in discord.commands if USER_INSTALL in command["integration_types"]}
    assert offered.keys() >= {"roll", "r", "odds", "rules", "benchmark", "macro"}
    assert not offered.keys() & {"attack", "game", "log"}
    assert all({BOT_DM, PRIVATE_CHANNEL} <= set(command["contexts"]) for command in offered.values())


@pytest.mark.parametrize("place", ["user install", "dm"])
async def test_rolls_odds_rules_and_saved_rolls(discord, place):
    table = Table(discord, installed=False)
    person = table.player
    here = {"channel": person.dm if place == "dm" else table.channel}
    assert not (await person("/macro save", name="zap", dice="1d1+41", **here)).private
    assert 42 in await person("/roll", dice="zap", **here)
    assert "zap: 1d1+41" in await person.suggestions("/roll", "dice", "za", **here)
    assert "zap" in await person("/macro list", **here)
    assert "Leave shared out" in await person("/macro save", name="zap", dice="d6", shared=True, **here)
    assert "Deleted" in await person("/macro delete", name="zap", **here)
    assert "10 less" in await person("/rules", topic="petrified", **here)
    assert "House rule" in await person.choose("Ablaze", on=await person("/rules", topic="fire", **here))
    assert "18 m" in await person("/benchmark", scale="movement", value="+6", **here)
    assert "no character sheets here" in await person("/odds", dice="attack", **here)
    await person("/odds", dice="2d20kh1", tn="15", **here)
    # A slow answer comes as a follow-up.
    await eventually(lambda: any("51%" in sent and sent.files for sent in discord.ledger.messages.values()), "the odds")
