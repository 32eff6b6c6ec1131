import os

import pytest
from sqlalchemy import text

from bot.cli import main
from bot.store import Unusable
from bot.store.upkeep.backups import back_up, restore
from tests.store.samples import HERE, count, increment, opened, outsider
from tests.store.test_notes import note


@pytest.fixture
def url(file):
    return f"sqlite:///{file}"


@pytest.fixture
async def saved(url, tmp_path):
    """A backup at count 1, taken in the middle of the write that left the database at 2."""
    async with opened(url) as store:
        await increment(store)
        async with store.write(HERE) as tx:
            await tx.save({"count": "2"})
            back_up(url, tmp_path / "my saved #1?.db")
    return (tmp_path / "my saved #1?.db").rename(tmp_path / "saved.db")


async def count_in(file):
    async with opened(f"sqlite:///{file}") as store:
        return await count(store)


async def test_restore_keeps_what_it_replaces_every_time(url, file, saved):
    first, second = restore(url, saved), restore(url, saved)
    assert [await count_in(path) for path in (file, first, second)] == [1, 2, 1]


async def test_what_a_restore_replaces_is_as_private_as_the_database(url, file, saved):
    file.chmod(0o644)
    kept = restore(url, saved)
    assert kept.stat().st_mode & 0o777 == file.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("lost", [False, True])
async def test_a_database_that_root_restores_keeps_its_owner(url, file, saved, lost):
    os.chown(file.parent if lost else file, 4321, 4322)
    if lost:
        file.unlink()
    restore(url, saved)
    assert (file.stat().st_uid, file.stat().st_gid) == (4321, 4322)


async def test_a_restored_database_does_not_claim_to_know_discords_commands(url, tmp_path):
    async with opened(url) as store:
        await store.save_note("commands", "those of an older release")
        await store.departures.mark_commands_only(7)
    back_up(url, tmp_path / "old.db")
    restore(url, tmp_path / "old.db")
    async with opened(url) as store:
        assert await store.note("commands") is None
        assert await store.departures.commands_only() == {7}


async def test_a_restored_database_still_knows_which_messages_were_rolled(url, tmp_path):
    async with opened(url) as store:
        assert await note(store, 1)
    back_up(url, tmp_path / "old.db")
    restore(url, tmp_path / "old.db")
    async with opened(url) as store:
        assert not await note(store, 1)


async def test_restore_onto_a_new_machine(saved, tmp_path):
    assert restore(f"sqlite:///{tmp_path}/new/a.db", saved) is None
    assert await count_in(tmp_path / "new/a.db") == 1


async def test_restore_replaces_a_database_too_damaged_to_open(url, file, saved):
    file.write_bytes(b"garbage" * 1000)
    assert restore(url, saved).read_bytes() == b"garbage" * 1000
    assert await count_in(file) == 1


async def test_restore_refuses_while_the_bot_runs_even_if_idle(url, saved):
    async with opened(url) as store:
        with pytest.raises(Unusable, match="Stop the bot"):
            restore(url, saved)
        assert await count(store) == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b'{"format": 1}' * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + bytes(4096),
    ],
    ids=["empty", "json", "cut short", "blanked page"],
)
async def test_restore_refuses_a_bad_file(url, file, saved, spoil):
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(Unusable, match=r"saved\.db"):
        restore(url, saved)
    assert await count_in(file) == 2


async def test_restore_refuses_a_newer_backup(url, saved):
    async with outsider(f"sqlite:///{saved}") as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Unusable, match="newer release"):
        restore(url, saved)


def test_mistaken_paths_are_refused(url, file, saved, tmp_path):
    for command, database, path, refusal in [
        (back_up, url, saved, "exists already"),
        (back_up, url, tmp_path / "missing/a.db", "no folder"),
        (back_up, f"{url}.typo", tmp_path / "a.db", "no database"),
        (back_up, "postgresql://127.0.0.1/unused", tmp_path / "a.db", "pg_dump"),
        (restore, url, tmp_path / "a.db", "no file"),
        (restore, url, file, "the database itself"),
    ]:
        with pytest.raises(Unusable, match=refusal):
            command(database, path)


def test_a_backup_that_fails_its_check_is_not_kept(tmp_path):
    (live := tmp_path / "live.db").touch()
    with pytest.raises(Unusable, match=r"live\.db is empty"):
        back_up(f"sqlite:///{live}", tmp_path / "copy.db")
    assert not (tmp_path / "copy.db").exists()


@pytest.mark.parametrize("command", [["backup"], ["restore"], ["copy-db", "sqlite:///x.db"]])
def test_a_misplaced_url_is_not_quoted(command, capsys):
    with pytest.raises(SystemExit):
        main([*command, "postgresql://u:Sekret9@host/name"])
    said = capsys.readouterr().err
    assert "URL" in said and "Sekret9" not in said
