import pytest

from bot.store import Store
from tests.store.samples import HERE


@pytest.fixture
async def store(database_url):
    store = await Store.open(database_url)
    yield store
    await store.close()


@pytest.fixture
async def game(store):
    """The id of a server-wide game whose one record is a count."""
    async with store.write(HERE) as tx:
        created = await tx.create_game(0)
        await tx.save({"count": "0"})
    return created.id


@pytest.fixture
def file(tmp_path):
    """Where a test that is about SQLite keeps its database."""
    return tmp_path / "rolepoint.db"
