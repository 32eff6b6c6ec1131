"""Files on an uplink that is slow, or that fails."""

import asyncio
import json
import signal
from datetime import UTC, datetime

from bot.store import Store
from bot.store.staging import ABANDONED_AFTER
from tests.harness.large_games import large_game, zipped
from tests.harness.loopback import eventually, rest


def said(table, words):
    return eventually(lambda: [message for message in table.messages() if words in message])


async def test_a_game_ends_only_when_its_file_has_arrived(table, robin, discord):
    confirm = table.gm.button("Confirm", on=await table.gm("/game end"))
    discord.rest.fail("POST", "/webhooks/*", 413, code=40005)
    failed = await confirm()
    assert failed.private and "did not take the file" in failed
    assert (await robin.sheet())["hp"] == 31

    discord.rest.stall("POST", "/webhooks/*", rest.DEADLINE_SECONDS + 0.2)
    slow = asyncio.create_task(confirm())
    await eventually(lambda: not discord.rest.faults[-1].times)
    assert 28 in await robin("/hp", change="-3")
    assert json.loads((await slow).file)["characters"][0]["hp"] == 31
    await said(table, "file is out of date")

    assert json.loads((await table.gm.press("Confirm")).file)["characters"][0]["hp"] == 28
    await said(table, "has ended")
    assert "no character" in await robin("/sheet")


async def test_a_kill_during_the_upload_ends_nothing(table, robin, discord):
    confirm = table.gm.button("Confirm", on=await table.gm("/game end"))
    discord.rest.stall("POST", "/webhooks/*", 2)
    pressed = asyncio.create_task(confirm())
    await eventually(lambda: not discord.rest.faults[-1].times)
    await discord.stop_bot(signal.SIGKILL)
    await pressed
    await discord.restart_bot()
    assert (await robin.sheet())["hp"] == 31


async def test_every_answer_with_a_file_defers_first(table, robin, discord):
    for command in ("/character export", "/log export", "/privacy export", "/game export"):
        reply = await (table.gm if "game" in command else robin)(command)
        assert reply.deferred and reply.private and reply.file, command
    discord.rest.fail("PATCH", "/webhooks/*", 413, code=40005)
    assert "did not take the file" in await robin("/character export")


async def test_an_import_that_is_killed_changes_nothing(table, discord, database_url):
    file = ("game.zip", zipped({"game.json": large_game(actions=6000)}))
    before = await table.state(), await table.gm.log()
    store = await Store.open(database_url)
    importing = asyncio.create_task(table.gm("/game import", file=file))
    while not await store.games_of(77):  # noqa: ASYNC110
        await asyncio.sleep(0.002)
    await discord.stop_bot(signal.SIGKILL)
    importing.cancel()
    await discord.restart_bot()
    assert (await table.state(), await table.gm.log()) == before
    assert await store.shelf.purge(datetime.now(UTC) + ABANDONED_AFTER) == 1
    assert not await store.games_of(77)
    await store.close()
