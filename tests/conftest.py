"""The fixtures that tests.harness describes."""

import asyncio
import gc

import pytest

from tests.harness import Table
from tests.harness.databases import create_database, drop_database, temporary_database

# At the default thresholds, an eighth of the suite's time goes on walking modules and tables that are still alive.
gc.set_threshold(50_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
async def database_url(tmp_path):
    async with temporary_database(tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def migrated_template(tmp_path_factory):
    """Copying a database is quicker than migrating one for each test."""
    from bot.store import Store

    async def migrate():
        url = await create_database(tmp_path_factory.mktemp("template"))
        await (await Store.open(url)).close()
        return url

    url = run_apart(migrate())
    yield url
    run_apart(drop_database(url))


def run_apart(coroutine):
    """Unlike asyncio.run, this leaves pytest-asyncio's current loop in place."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(coroutine)


@pytest.fixture
async def discord(tmp_path, migrated_template, monkeypatch):
    # Imported here so that tests of the rules alone do not load the bot.
    from cogs.ui import responder
    from tests.harness.simulated import SimulatedDiscord

    # A busy machine must not change how an answer arrives. test_slow_answers.py defers on purpose.
    monkeypatch.setattr(responder, "PATIENCE_SECONDS", 60)
    async with temporary_database(tmp_path, migrated_template) as url, SimulatedDiscord.running(url) as discord:
        yield discord


@pytest.fixture
async def server(discord):
    return await Table.join(discord)


@pytest.fixture
async def table(server):
    await server.gm("/game start")
    return server


@pytest.fixture
async def robin(table):
    await table.player("/character example")
    return table.player
