import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

import migrations
from bot.store import Store, Unusable
from bot.store.tables import metadata
from bot.store.upkeep import schema
from tests.store.samples import ANNA, HERE, count, entry, increment, opened, outsider

NEXT_SCRIPT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{newest}"
def upgrade():
    op.add_column("games", sa.Column("added", sa.Text))
    {last_step}
"""
OPEN_ON_CUE = """
import asyncio, logging, sys
from bot.store import Store
async def main():
    await (await Store.open(sys.argv[1])).close()
logging.basicConfig(level="INFO", stream=sys.stdout)
print("ready", flush=True)
input()
asyncio.run(main())
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last_step="pass"):
        scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
        script = NEXT_SCRIPT.format(newest=schema.revisions()[0], last_step=last_step)
        (scripts / "versions/next.py").write_text(script)
        monkeypatch.setattr(schema, "SCRIPTS", str(scripts))

    return install


async def test_the_migrations_build_the_tables_that_the_code_uses(store, database_url):
    async with outsider(database_url) as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def test_processes_that_start_together_migrate_once(database_url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    command = sys.executable, "-c", OPEN_ON_CUE, database_url
    processes = [await asyncio.create_subprocess_exec(*command, **pipes) for _ in range(3)]
    for process in processes:
        await process.stdout.readline()
    results = await asyncio.gather(*(process.communicate(b"\n") for process in processes))
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert sum(output.count(b"Migrated the database") for output, _ in results) == 1


async def test_a_newer_database_is_refused(store, game, database_url):
    async with outsider(database_url) as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Unusable, match="newer release"):
        await Store.open(database_url)


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer release"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_a_refused_file_keeps_every_byte(file, script, refusal):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    before = file.read_bytes()
    with pytest.raises(Unusable, match=refusal):
        await Store.open(f"sqlite:///{file}")
    assert file.read_bytes() == before


async def test_an_upgrade_backs_up_first_and_a_plain_start_does_not(file, next_release, monkeypatch):
    for _ in range(2):
        async with opened(f"sqlite:///{file}") as store:
            await increment(store)
    assert list(file.parent.glob("*.db")) == [file]
    next_release()
    async with opened(f"sqlite:///{file}") as store:
        await increment(store)
    monkeypatch.undo()
    (backup,) = file.parent.glob("rolepoint.before-next-*.db")
    async with opened(f"sqlite:///{backup}") as store:
        assert await count(store) == 2


async def test_a_failed_upgrade_changes_nothing(store, game, database_url, next_release):
    next_release(last_step="1 / 0")
    with pytest.raises(ZeroDivisionError):
        await Store.open(database_url)
    async with outsider(database_url) as connection:
        columns = await connection.run_sync(lambda sync: inspect(sync).get_columns("games"))
    assert "added" not in [column["name"] for column in columns]


async def test_a_database_of_the_first_schema_opens(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(Path(__file__).with_name("schema-0001.sql").read_text(encoding="utf-8"))
    async with opened(f"sqlite:///{file}") as store:
        await increment(store)
        async with store.read(HERE) as tx:
            assert await tx.entries(limit=5, rewinds=True) == [entry(1), entry(2)]
        assert await store.macros(ANNA) == {"fire": "8d6"}
