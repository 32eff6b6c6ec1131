"""Today's bot, started on the release's database, with the release's cards still in the channel."""

import shutil

import pytest

from bot.store.upkeep.copying import copy_database
from tests.harness.databases import POSTGRES_URL
from tests.harness.simulated import SimulatedDiscord
from tests.released import DATABASE, TABLES, V1, released
from tests.released.tables import put_back, seat

A_DAY = 24 * 60 * 60


@pytest.fixture
async def upgraded(tmp_path, database_url):
    """`table, cards = await upgraded("intrigue")`. What was played at each table is in `capture`."""
    url = f"sqlite+aiosqlite:///{shutil.copyfile(V1 / DATABASE, tmp_path / 'old.db')}"
    if POSTGRES_URL:
        await copy_database(url, database_url)
        url = database_url
    async with SimulatedDiscord.running(url) as discord:
        # The simulator's clock starts where it did then, and would give new interactions the ids of old ones.
        discord._backend.advance_clock(A_DAY)

        async def return_to(name):
            table = await seat(discord, name)
            return table, put_back(table, released(TABLES)[name]["cards"])

        yield return_to
