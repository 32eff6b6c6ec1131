"""`rolepoint run` in its own process, from login to exit."""

import asyncio
import signal
import socket

import pytest

from bot import backoff
from tests.harness import Table
from tests.harness.loopback import LoopbackDiscord, Monitor, eventually
from tests.harness.loopback.waiting import until
from tests.harness.loopback.world import TOKEN
from tests.store.samples import opened

ENTRY = "tests.one_command_bot:main"


@pytest.fixture
def forked():
    """A test of how the program starts or exits sets this to False, and gets a new interpreter."""
    return True


@pytest.fixture
async def loopback(tmp_path, database_url, forked):
    async with LoopbackDiscord.running(tmp_path, database_url, forked=forked) as loopback:
        yield loopback


@pytest.fixture
def monitor():
    return Monitor()


@pytest.mark.parametrize("forked", [False])
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_what_is_in_flight_and_exits_0(loopback, monitor, how):
    async def deferred():
        return 'seconds_count{name="linger",outcome="deferred"} 1' in (await monitor.get("/metrics"))[1]

    await loopback.start_bot(entry=ENTRY, HEALTH_PORT=monitor.port, LOG_LEVEL="debug")
    table = await Table.join(loopback)
    lingering = asyncio.create_task(table.player("/linger"))
    await until(deferred)
    assert "rolepoint_interactions_in_flight 1\n" in (await monitor.get("/metrics"))[1]
    assert await loopback.stop_bot(how) == [0]
    assert "Finished" in await lingering
    for unwanted in (TOKEN, str(table.player.id), "Traceback", "WARNING", "ERROR"):
        assert unwanted not in loopback.output()


async def test_commands_are_synced_once_and_again_only_when_they_change(loopback):
    await loopback.start_bot(shards=2, processes=2, entry=ENTRY)
    assert "Invite the bot: https://discord.com/oauth2/authorize?client_id=" in loopback.output()
    await loopback.stop_bot()
    await loopback.start_bot(entry=ENTRY)
    assert loopback.rest.syncs == 1
    await loopback.stop_bot()
    await loopback.start_bot(entry=ENTRY, DESCRIPTION="Reworded.")
    assert loopback.rest.syncs == 2


async def test_health_follows_the_gateway_and_only_a_removal_starts_the_30_days(loopback, monitor, database_url):
    async def healthy():
        return await monitor.get("/health") == (200, '{"discord": true, "database": true, "serving": true}')

    async def unhealthy():
        return (await monitor.get("/health"))[0] == 503

    await loopback.start_bot(entry=ENTRY, HEALTH_PORT=monitor.port)
    removed, in_outage = loopback.add_server("removed"), loopback.add_server("in an outage")
    await until(healthy)
    loopback.outage(in_outage)
    loopback.remove_server(removed)
    async with opened(database_url) as store:
        await until(store.departures.marked)
        assert set(await store.departures.marked()) == {removed}
    loopback.gateway.drop(resumable=False)
    await until(unhealthy)
    await until(healthy)


@pytest.mark.parametrize("forked", [False])
async def test_a_wrong_token_is_one_line(loopback):
    status, output = await loopback.rolepoint("run", DISCORD_TOKEN="not.the.token", LOG_LEVEL="warning")
    assert (status, len(output.splitlines())) == (2, 1)
    assert "Discord refused DISCORD_TOKEN" in output


async def test_an_outage_at_discord_is_one_line(loopback):
    loopback.rest.fail("GET", "/users/@me", 503)
    status, output = await loopback.rolepoint("run", LOG_LEVEL="warning")
    assert (status, len(output.splitlines())) == (1, 1)
    assert "Cannot reach Discord" in output


async def test_commands_that_discord_refuses_are_one_line(loopback):
    loopback.rest.fail("PUT", "/applications/*/commands", 400, code=50035)
    status, output = await loopback.rolepoint("run", LOG_LEVEL="warning")
    assert (status, len(output.splitlines())) == (2, 1)
    assert "User Install" in output
    loopback.ledger.problems.clear()


async def test_a_health_port_in_use_is_one_line(loopback, monitor):
    with socket.create_server(("127.0.0.1", int(monitor.port))):
        status, output = await loopback.rolepoint("run", HEALTH_PORT=monitor.port, LOG_LEVEL="warning")
    assert (status, len(output.splitlines())) == (2, 1)
    assert "HEALTH_PORT" in output


async def test_a_crash_loop_waits_before_connecting_and_a_clean_stop_ends_it(loopback, database_url):
    async with opened(database_url) as store:
        await store.save_note("crashes:all", str(backoff.FREE_CRASHES - 1))
        await loopback.start_bot(entry=ENTRY)
        await loopback.stop_bot(signal.SIGKILL)
        assert "Waiting" not in loopback.output()

        starting = asyncio.create_task(loopback.start_bot(entry=ENTRY))
        await eventually(lambda: "Waiting 5 s" in loopback.output())
        starting.cancel()
        assert await loopback.stop_bot() == [0]
        assert await store.note("crashes:all") == "0"


@pytest.mark.parametrize("shards", [1, 4, 32])
def test_a_day_of_crashing_stays_under_discords_1000_logins(shards):
    starts = seconds = 0
    while (seconds := seconds + 1 + backoff.delay_after(starts, shards)) < 24 * 3600:
        starts += 1
    assert starts * shards < 1000
