"""`/game import` asks before it replaces characters."""

import json

OTHER_GAME = json.dumps({"format": 1, "name": "Elsewhere", "npcs": ["Old Tom"]}).encode()


async def test_it_asks_first_and_hands_over_the_old_game(table, robin):
    before = await table.state()
    asked = await table.gm("/game import", file=OTHER_GAME)
    assert asked.private and json.loads(asked.file) == before == await table.state()
    confirm = table.gm.button("Confirm", on=asked)
    await table.restart()
    assert "Elsewhere is restored" in await confirm()
    assert (await table.state())["characters"] == []
    assert "answered already" in await confirm()
    await table.gm("/undo")
    assert await table.state() == before


async def test_it_asks_again_if_the_file_handed_over_is_out_of_date(table, robin):
    asked = await table.gm("/game import", file=OTHER_GAME)
    await robin("/hp", change="-1")
    again = await table.gm.press("Confirm", on=asked)
    assert "newer file" in again and json.loads(again.file) == await table.state()
    assert "restored" in await table.gm.press("Confirm", on=again)


async def test_a_bad_file_is_refused_with_no_question(table, robin):
    refused = await table.gm("/game import", file=b'{"format": 1, "npcs": [{"name": "Tom", "diff": -1}]}')
    assert "NPC 1 (Tom)" in refused and not refused.buttons
