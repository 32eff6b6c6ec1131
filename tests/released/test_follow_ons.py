"""A reaction or a Spill on a card of version 1 goes with its roll."""

import pytest

from tests.play.fights.helpers import npc_hp
from tests.play.history.test_fix import fix


@pytest.mark.parametrize("fixing", [False, True])
async def test_an_old_spill_goes_with_its_attack(upgraded, fixing):
    table, cards = await upgraded("followed")
    await (
        fix(table.player, cards["attack"], bonus="-20") if fixing else table.player.press("Undo", on=cards["attack"])
    )
    assert await npc_hp(table) == {"Goblin 1": 4, "Goblin 2": 4}


async def test_an_old_reaction_goes_with_its_defense(upgraded):
    table, cards = await upgraded("followed")
    await table.players[1].press("Undo", on=cards["defense"])
    sheet = await table.players[1].sheet()
    assert (sheet["hp"], sheet["rp"]) == (15, 3)


async def test_a_new_spill_goes_with_an_old_attack(upgraded):
    table, cards = await upgraded("intrigue")
    await table.player.press("Spill", on=cards["attack"])
    assert "With it goes" in await table.player.press("Undo", on=cards["attack"])
