import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.upkeep import scrubbing
from tests.store.samples import ANNA, HERE, opened


async def test_an_upgrade_drops_what_an_earlier_release_left_in_free_pages(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.executescript(Path(__file__).with_name("schema-0001.sql").read_text())
        old.execute("PRAGMA secure_delete=OFF")
        old.execute("INSERT INTO macros VALUES (1, 'gone', ?)", ["a secret " * 50_000])
        old.execute("DELETE FROM macros WHERE name = 'gone'")
    assert b"a secret" in file.read_bytes()
    async with opened(f"sqlite:///{file}"):
        pass
    assert b"a secret" not in file.read_bytes()


async def test_a_long_read_puts_the_scrub_off_and_holds_up_no_writer(file, monkeypatch):
    monkeypatch.setattr(scrubbing, "TRIES", 1)
    async with opened(f"sqlite:///{file}") as store:
        await store.save_macro(ANNA, "fire", "8d6")
        async with store.read(HERE):
            await store.forget(ANNA)
            assert not await store.scrub()
            await store.save_note("still", "writing")
        assert await store.scrub()
        assert file.with_name(f"{file.name}-wal").stat().st_size == 0
