"""A database of each version, which every later release must open and play on."""

import json
import shutil

import pytest

from tests.harness.loopback import LoopbackDiscord
from tests.harness.person import Button
from tests.play.test_old_files import lost
from tests.process.old_database import DATABASE, FIXTURES, SEEN, seat_tables
from tests.store.samples import ON_POSTGRES


@pytest.fixture(params=["v1", "v2"])
def version(request):
    return FIXTURES / request.param


@pytest.fixture
async def discord(version, tmp_path, database_url):
    restored = f"sqlite:///{tmp_path / 'restored.db'}"
    async with LoopbackDiscord.running(tmp_path, database_url if ON_POSTGRES else restored, forked=True) as discord:
        backup = shutil.copy(version / DATABASE, tmp_path)
        for arguments in [("restore", backup), *([("copy-db", database_url)] if ON_POSTGRES else [])]:
            status, output = await discord.rolepoint(*arguments, DATABASE_URL=restored)
            assert status == 0, output
        yield discord
        print(discord.output())


@pytest.fixture
async def games(version, discord):
    """Each table, with what its people last saw."""
    seen = json.loads((version / SEEN).read_text(encoding="utf-8"))
    tables = seat_tables(discord)
    await discord.start_bot()
    return [(table, seen[system]) for system, table in tables.items()]


async def press_old(person, seen, label):
    discord = person.discord
    message = discord.ledger.add(discord.world.add_message(person.table.channel, {"content": "An old card"}))
    return await Button(person, message, seen["buttons"][label])()


async def test_it_reads_whole_and_its_actions_can_be_undone_back_to_the_start(games):
    robin, _, newcomer, _ = games[0][0].players
    assert "3d6" in await robin("/macro list")
    assert "Odo" in await newcomer("/character new")
    for table, seen in games:
        assert lost(seen["game"], await table.state()) == []
        assert lost(seen["log"], await table.gm.log()) == []
        replies = [await table.gm("/undo") for _ in seen["log"]]
        assert "nothing to undo" in replies[-1]
        state = await table.state()
        assert state["characters"] == state["npcs"] == state["fights"] == state["packs"] == []


async def test_its_buttons_work_and_its_secrets_are_kept(games):
    for table, seen in games:
        first, second, *_ = table.players
        assert 17 in await press_old(first, seen, "View")
        assert 17 not in await press_old(second, seen, "View")
        assert "pocket" not in json.dumps(await second.log())

        assert (await table.npc("Ogre"))["hp"] < 40
        await press_old(table.gm, seen, "Undo")
        assert (await table.npc("Ogre"))["hp"] == 40
        assert not (await press_old(first, seen, "Roll")).private
        assert not (await table.gm("/init next")).private
