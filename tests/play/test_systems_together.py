"""What holds for each of the systems with ability scores, and between systems."""

import json

import pytest

from cogs.ui.needs import needed
from rules.base.features import Feature
from rules.systems.registry import SYSTEMS
from tests.play.scored import example, seat

BOTH = pytest.mark.parametrize("system", ["afg", "protagonist"])


@BOTH
async def test_a_sheet_and_a_game_survive_export(server, system):
    player = await seat(server, system)
    await player("/hp", change="=12")
    await player("/hp", change="-5")
    await player("/condition add", name="soaked", duration="1h")
    await player("/effect add", name="Lantern", bonus="+2", on="searching")
    await player("/gear add", item="pick", damage="1d6")
    if system == "protagonist":
        await player("/character edit", field="ac", value="13 + Dex")
        await player("/save", using="Will", tn="20", hope="Hold Person", rolled="2")
    before = await player.sheet()
    assert example(system).items() <= before.items() and (before["hp"], before["max_hp"]) == (7, 12)
    await player.upload(before)
    assert await player.sheet() == before
    other = await server.other_server()
    await other.gm("/game import", file=(await server.gm("/game export")).file)
    assert await other.gm.sheet(before["name"]) == before


@BOTH
async def test_pick_for_me_finishes_the_builder(server, system):
    await server.gm("/game start", system=system)
    step = await server.player("/character new", name="Wren")
    while "Pick for me" in step.buttons:
        step = await server.player.press("Pick for me", on=step)
    assert "Unusual" not in step and (await server.player.sheet())["name"] == "Wren"


async def test_two_systems_in_two_channels(server):
    dagna, arena = await seat(server, "afg"), server.new_channel()
    await server.gm("/game start", system="protagonist", channel=arena)
    wrong = await dagna("/character import", file=json.dumps(example("afg")).encode(), channel=arena)
    assert wrong.private and "Protagonist d20" in wrong
    await dagna("/character example", channel=arena)
    assert "Dagna" in await dagna("/check", using="Dex")
    assert "Cassia" in await dagna("/check", using="Dex", channel=arena)
    mine, there = await dagna("/help"), await dagna("/help", channel=arena)
    assert "/check" in mine and "/attack" not in mine and "/attack" in there and "/use" not in there


@pytest.mark.parametrize(
    ("system", "saves", "first"),
    [("afg", "Strength (+2)", "Stonework (+5)"), ("protagonist", "Fortitude", "Perception (+4)")],
)
async def test_autocomplete_offers_the_systems_words(server, system, saves, first):
    player = await seat(server, system)
    assert (await player.suggestions("/save", "using", ""))[0] == saves
    assert (await player.suggestions("/check", "what", ""))[0] == first
    for command, option in (("/character learn", "ability"), ("/use", "ability"), ("/tracker", "name")):
        assert await player.suggestions(command, option, "") == []
    assert "Magic-User" not in await player.suggestions("/character new", "quick", "")


async def test_every_feature_is_some_games_and_every_need_is_a_real_option(discord):
    commands = list(discord.bot.tree.walk_commands())
    asked = {f for c in commands for f in needed(c, [p.display_name for p in getattr(c, "parameters", [])])}
    assert asked | {Feature.TAKE_10} == set(Feature) == {f for system in SYSTEMS.values() for f in system.features}
