import pytest
from sqlalchemy import text

from bot.store import Unusable
from bot.store.upkeep import copying
from bot.store.upkeep.copying import copy_database
from tests.store.samples import ANNA, BEN, ELSEWHERE, GUILD, HERE, NOW, count, entry, increment, opened, outsider

ENTRIES = [entry(number, interaction=2**60 + number, undone=number == 3) for number in range(1, 8)]


@pytest.fixture
async def source(file, monkeypatch):
    """A row in every table, and game 2 ended."""
    monkeypatch.setattr(copying, "BATCH", 3)
    async with opened(f"sqlite:///{file}") as store:
        async with store.write(HERE) as tx:
            await tx.create_game(0)
            await tx.save({"count": "7", "Éa": "{}", "zed": "{}"})
            await tx.append_all(ENTRIES)
            await tx.note_people([BEN])
        async with store.write(ELSEWHERE) as tx:
            await tx.create_game(0)
            await tx.delete_game()
        await store.save_macro(ANNA, "fire", "8d6")
        await store.departures.mark_left([GUILD], NOW)
        await store.save_note("commands", "abc")
    return f"sqlite:///{file}"


async def test_everything_is_copied_there_and_back(source, database_url, tmp_path):
    back = f"sqlite:///{tmp_path}/back.db"
    rows = {
        "games": 1,
        "bindings": 1,
        "records": 3,
        "journal": 7,
        "people": 1,
        "macros": 1,
        "deadlines": 0,
        "departures": 1,
        "notes": 1,
    }
    assert await copy_database(source, database_url) == rows
    assert await copy_database(database_url, back) == rows
    for url in (database_url, back):
        async with opened(url) as store:
            async with store.read(HERE) as tx:
                assert await tx.entries(limit=10, rewinds=True) == ENTRIES
            async with store.write(ELSEWHERE) as tx:
                assert (await tx.create_game(0)).id == 3


async def test_a_target_with_data_is_refused(source, store, database_url):
    await increment(store)
    with pytest.raises(Unusable, match="holds data already"):
        await copy_database(source, database_url)
    assert await count(store) == 1


async def test_a_copy_that_reads_back_differently_is_not_kept(source, tmp_path):
    target = f"sqlite:///{tmp_path}/target.db"
    async with opened(target) as store:
        async with outsider(target) as connection:
            spoil = "UPDATE records SET value = '8' WHERE key = 'count'"
            await connection.execute(text(f"CREATE TRIGGER spoil AFTER INSERT ON records BEGIN {spoil}; END"))
        with pytest.raises(Unusable, match="records differs"):
            await copy_database(source, target)
        assert await store.departures.guilds_with_games() == set()


async def test_a_missing_source_and_a_copy_onto_itself_are_refused(source, database_url):
    with pytest.raises(Unusable, match="no database"):
        await copy_database(f"{source}.typo", database_url)
    with pytest.raises(Unusable, match="DATABASE_URL"):
        await copy_database(source, source)
