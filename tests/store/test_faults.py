import signal

import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import IntegrityError

from bot.store import Store, Unavailable, Unusable
from bot.store.backends import engines
from tests.harness.relay import Relay
from tests.store.samples import (
    HERE,
    count,
    entry,
    full_server,
    games_locked,
    increment,
    leave_no_room,
    opened,
    postgres_only,
    sqlite_only,
)

LARGE = "x" * 500_000


async def test_a_lock_held_elsewhere_is_explained_and_passes(database_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.5)
    async with opened(database_url) as store:
        await increment(store)
        async with games_locked(database_url):
            with pytest.raises(Unavailable, match="locked"):
                await increment(store)
            assert await count(store) == 1
        await increment(store)
        assert await count(store) == 2


@sqlite_only
async def test_a_full_disk_is_explained_and_passes(store, game):
    with pytest.raises(Unavailable, match="disk is full"):
        async with store.write(HERE) as tx:
            await leave_no_room(tx)
            await tx.save({"count": "50"})
            await tx.save({"pack": LARGE})
    async with store.write(HERE) as tx:
        assert tx.game.records == {"count": "0"}
        await tx.save({"pack": LARGE})


@sqlite_only
async def test_a_commit_that_the_disk_refuses_saves_nothing(store, game):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with pytest.raises(Unavailable, match="cannot write"):
        try:
            async with store.write(HERE) as tx:
                await tx.save({"count": "50", "pack": LARGE})
                resource.setrlimit(resource.RLIMIT_FSIZE, (len(LARGE) // 2, limits[1]))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            signal.signal(signal.SIGXFSZ, handler)
    await increment(store)
    assert await count(store) == 1


@postgres_only
async def test_a_full_server_is_explained_and_passes(store, game, database_url):
    async with full_server(database_url):
        with pytest.raises(Unavailable, match="disk is full"):
            await increment(store)
    await increment(store)
    assert await count(store) == 1


@postgres_only
async def test_a_server_that_goes_away_is_explained_and_comes_back(database_url):
    relay = Relay(database_url)
    async with relay.up():
        store = await Store.open(relay.url)
        await increment(store)
        await count(store)
        with pytest.raises(Unavailable, match="cannot reach"):
            async with store.write(HERE) as tx:
                await tx.save({"count": "50"})
                relay.cut()
                await tx.append(entry(50))
    for attempt in (increment, count):
        with pytest.raises(Unavailable, match="cannot reach"):
            await attempt(store)
    with pytest.raises(Unusable, match="Cannot open the database"):
        await Store.open(relay.url)
    async with relay.up():
        await increment(store)
        assert await count(store) == 2
        await store.close()


@postgres_only
async def test_a_missing_database_is_one_line_without_the_password(database_url):
    url = make_url(database_url)
    url = url.set(database=f"{url.database}_missing", password=url.password or "hunter2")
    with pytest.raises(Unusable, match="does not exist") as refusal:
        await Store.open(url.render_as_string(hide_password=False))
    assert f":{url.password}@" not in str(refusal.value)


async def test_a_bug_is_not_passed_off_as_an_outage_and_shows_no_players_text(store, game):
    with pytest.raises(IntegrityError) as bug:
        async with store.write(HERE) as tx:
            await tx.append_all([entry(1, summary="a secret roll"), entry(1)])
    assert "a secret roll" not in str(bug.value)
    await increment(store)
    assert await count(store) == 1


@pytest.mark.parametrize(
    ("name", "cause"), [("notes.txt", "not a database"), ("notes.txt/a.db", "exists"), ("", "open")]
)
async def test_a_path_that_cannot_be_a_database_is_one_line(tmp_path, name, cause):
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "notes.txt").write_text("Not a database. " * 50)
    with pytest.raises(Unusable, match=f"Cannot open the database .*{cause}"):
        await Store.open(f"sqlite:///{folder / name}")
    assert (folder / "notes.txt").read_text() == "Not a database. " * 50
