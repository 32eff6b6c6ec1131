"""A database in trouble: the player is told, nothing changes, and no restart is needed."""

import resource
from contextlib import asynccontextmanager

import pytest

from tests.harness import Table
from tests.harness.loopback import LoopbackDiscord
from tests.harness.relay import Relay
from tests.store.samples import ON_POSTGRES, full_server, games_locked, postgres_only


@asynccontextmanager
async def files_cannot_grow(process):
    """SQLite's write-ahead log is past this size already, and the bot's own log is far short of it."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (16_384, limits[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


async def check_recovery(player, discord):
    assert 30 in await player("/hp", change="-1")
    assert "The database is unavailable" in discord.output()
    assert "Traceback" not in discord.output()


async def test_a_full_disk(robin, discord, database_url):
    async with full_server(database_url) if ON_POSTGRES else files_cannot_grow(discord.processes[0]):
        for _ in range(2):
            reply = await robin("/hp", change="-10")
            assert reply.private and "full" in reply and "nothing was saved" in reply
        assert "31/31" in await robin("/sheet")
    await check_recovery(robin, discord)


async def test_a_lock_held_by_another_program(robin, discord, monitor, database_url):
    async with games_locked(database_url):
        reply = await robin("/hp", change="-10")
        assert reply.deferred and reply.private and "locked" in reply
        assert "31/31" in await robin("/sheet")
    await check_recovery(robin, discord)
    await monitor.counted("hp", "unavailable", 1)


@postgres_only
async def test_a_server_that_goes_away(tmp_path, database_url, monitor):
    relay = Relay(database_url)
    async with relay.up(), LoopbackDiscord.running(tmp_path, relay.url, forked=True) as discord:
        await discord.start_bot(HEALTH_PORT=monitor.port)
        player = (await Table.join(discord)).player
        await player("/character example")
        await player("/sheet")
        relay.cut()
        for reply in (await player("/hp", change="-10"), await player("/sheet")):
            assert reply.private and "cannot reach its database" in reply
        assert await player.suggestions("/attack", "weapon") == []
        await monitor.shows("/health", '"database": false')
        async with relay.up():
            await check_recovery(player, discord)
            await monitor.shows("/health", '"database": true')
