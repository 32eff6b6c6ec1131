"""A target's name that fits several is put as a choice."""

import pytest

from tests.play.fights.helpers import WREN, begin, npc_hp
from tests.play.scored import seat


@pytest.fixture
async def wren(table):
    await table.player.upload(WREN)
    await begin(table, "2 goblin 3, ogre 3", 20)
    return table.player


async def test_the_choice_makes_the_attack_as_it_was_typed(table, wren):
    before = await npc_hp(table)
    asked = await wren("/attack", target="goblin", bonus="+2", rolled="10 3")
    assert asked.private and asked.options == ["Goblin 1", "Goblin 2"]
    assert await npc_hp(table) == before
    assert "Hit: 14" in await wren.choose("Goblin 2")
    assert await npc_hp(table) == before | {"Goblin 2": before["Goblin 2"] - 3}
    await wren("/undo")
    assert await npc_hp(table) == before


async def test_the_other_targets_and_their_shares_stay(table, wren):
    before = await npc_hp(table)
    await wren("/attack", target="ogre=1, goblin=2", rolled="15 3")
    await wren.choose("Goblin 2")
    assert await npc_hp(table) == before | {"Ogre": before["Ogre"] - 1, "Goblin 2": before["Goblin 2"] - 2}


@pytest.mark.parametrize("command", ["/check", "/defend"])
async def test_other_rolls_ask_too(wren, command):
    await wren(command, against="gob")
    assert "Goblin 2" in await wren.choose("Goblin 2")


async def test_strangers_and_the_fallen_are_not_offered(table, wren):
    await table.gm("/npc add", name="Goblin Spy", hidden=True)
    await table.gm("/npc add", name="Goblin King")
    await table.gm("/hp", who="Goblin 1", change="=0")
    asked = await wren("/attack", target="goblin")
    assert asked.options == ["Goblin 2"]
    assert "Spy" not in asked and "King" not in asked


async def test_a_game_that_finds_its_target_late(server):
    cassia = await seat(server, "protagonist")
    for name in ("Bandit 1", "Bandit 2"):
        await server.gm("/npc add", name=name, ac=10, hp=20)
    await server.gm("/init start", foes="bandits")
    assert (await cassia("/attack", target="bandit", rolled="15 3")).options == ["Bandit 1", "Bandit 2"]
    assert "hits Bandit 2" in await cassia.choose("Bandit 2")


async def test_the_question_names_what_is_not_counted(wren):
    for asked in (
        await wren("/roll", dice="attack goblin in the head"),
        await wren("/attack", target="goblin in the head"),
    ):
        assert asked.options == ["Goblin 1", "Goblin 2"]
        assert "Not counted: “in the head”" in asked


async def test_fix_offers_no_choice_that_would_be_a_second_attack(table, wren):
    before = await npc_hp(table)
    card = await wren("/attack", target="ogre", rolled="15 3")
    refused = await wren.submit(await wren.press("Fix", on=card), targets="goblin")
    assert "Goblin 1 or Goblin 2" in refused and not refused.options
    await wren.submit(await wren.press("Fix", on=card), targets="goblin 2")
    assert await npc_hp(table) == before | {"Goblin 2": before["Goblin 2"] - 3}


async def test_a_comment_outlasts_every_question_and_a_fix(table, wren):
    robin = table.players[1]
    await robin("/character example")
    await table.gm("/npc add", name="Robin Redbreast")
    await table.gm("/npc reveal", name="Robin Redbreast")
    await wren("/roll", dice="attack goblin # for Marian")
    card = await wren.choose("Goblin 2")
    assert not card.private and "for Marian" in card
    assert "for Marian" in await wren.submit(await wren.press("Fix", on=card), bonus="+1")
    await table.gm("/init end")
    await wren("/roll", dice="attack rob # for the bet")
    asked = await wren.choose("Robin Hood")
    assert "wants to attack" in asked
    assert "for the bet" in await robin.press("Confirm", on=asked)
