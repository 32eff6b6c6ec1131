"""Starting, stopping and being killed."""

import asyncio
import re
import signal
from collections import Counter

import pytest
from sqlalchemy import text

from tests.harness import Table, hero
from tests.harness.loopback import eventually
from tests.harness.loopback.world import TOKEN
from tests.store.samples import games_locked, opened, outsider


async def test_a_kill_under_load_loses_nothing_that_was_answered(table, discord):
    answered = Counter()

    async def bleed(player):
        for _ in range(400):
            await player("/hp", change="-1")
            answered[player] += 1

    for player in table.players:
        await player.upload(hero(player.name, "Fighter", 99))
    load = [asyncio.create_task(bleed(player)) for player in table.players]
    await eventually(lambda: answered.total() >= 60)
    assert await discord.stop_bot(signal.SIGKILL) == [-signal.SIGKILL]
    for task in load:
        task.cancel()

    await discord.start_bot()
    lost = [495 - (await player.sheet())["hp"] for player in table.players]
    for player, points in zip(table.players, lost, strict=True):
        # One more may have been saved in the moment before its answer.
        assert points - answered[player] in (0, 1)
    set_up = 1 + len(table.players)
    assert len(await table.gm.log()) == set_up + sum(lost)


@pytest.mark.parametrize("entry", ["tests.process.patient_bot:main"])
async def test_sigterm_finishes_what_is_in_flight_and_turns_away_the_rest(table, robin, discord, monitor, database_url):
    async with games_locked(database_url):
        in_flight = asyncio.gather(*(robin("/hp", change="-2") for _ in range(3)))
        await monitor.in_flight(3)
        stopping = asyncio.create_task(discord.stop_bot())
        await monitor.shows("/health", '"serving": false')
        late = await robin("/hp", change="-10")
        assert late.private and "restarting" in late
    assert await stopping == [0]
    assert all("Robin Hood" in reply for reply in await in_flight)
    assert "Traceback" not in discord.output()

    await discord.start_bot()
    assert (await robin.sheet())["hp"] == 25


async def test_two_processes_starting_together_migrate_once_sync_once_and_share_the_data(loopback):
    await loopback.start_bot(shards=2, processes=2)
    assert (loopback.output().count("Migrated the database"), loopback.rest.syncs) == (1, 1)
    tables = [await Table.join(loopback) for _ in loopback.processes]
    await asyncio.gather(*(table.player("/character example") for table in tables))
    await asyncio.gather(*(table.player("/hp", change="-1") for table in tables for _ in range(20)))
    tappable = next(f"</sheet:{one['id']}>" for one in loopback.world.commands if one["name"] == "sheet")
    assert all([tappable in (await table.player("/help")).raw for table in tables])
    assert await loopback.stop_bot() == [0, 0]

    await loopback.start_bot()
    assert [(await table.player.sheet())["hp"] for table in tables] == [11, 11]
    assert loopback.rest.syncs == 1
    assert tappable in (await tables[0].player("/help")).raw


async def test_a_database_from_a_newer_release_is_refused_before_anything_is_done(loopback, database_url):
    async with opened(database_url), outsider(database_url) as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    status, output = await loopback.rolepoint("run")
    assert status != 0 and len(output.splitlines()) == 1 and "newer release" in output
    assert loopback.rest.requests == 0
    async with outsider(database_url) as connection:
        assert await connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"
        assert await connection.scalar(text("SELECT count(*) FROM notes")) == 0


async def test_a_bug_is_logged_by_reference_and_counted_with_no_secret(table, robin, discord, monitor, database_url):
    await robin("/check", what="poison the sheriff", secret="me")
    await robin("/hp", change="5")
    async with outsider(database_url) as connection:
        await connection.execute(text("UPDATE records SET value = '{}' WHERE key LIKE 'character:%'"))
    reply = await robin("/attack")
    reference = re.search(r"`([0-9a-f]{8})`", reply.text)[1]
    assert reply.private and f"attack failed, reference {reference}\nTraceback" in discord.output()

    for name, outcome in [("character example", "ok"), ("check", "ok"), ("hp", "refused"), ("attack", "error")]:
        await monitor.counted(name, outcome, 1)
    for unwanted in (TOKEN, discord.last_interaction["token"], str(robin.id), "sheriff"):
        assert unwanted not in discord.output()
