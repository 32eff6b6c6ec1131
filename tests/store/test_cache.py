"""A cached game is used only while it is what the database holds."""

import asyncio

import pytest
from sqlalchemy import text

from bot.store import Unavailable, cache, queries
from bot.store.backends import write_queue
from bot.store.cache import GameCache
from tests.store.samples import HERE, count, increment, opened, outsider


async def records(store):
    async with store.read(HERE) as tx:
        return tx.game.records


async def test_a_game_in_play_is_not_read_again(store, game, monkeypatch):
    await increment(store)
    monkeypatch.delattr(queries, "RECORDS")
    await increment(store)
    assert await count(store) == 2


async def test_two_processes_taking_turns_see_each_others_changes(store, game, database_url):
    async with opened(database_url) as other:
        for turn, one in enumerate([store, store, other, store, other, other], 1):
            await increment(one)
            assert await count(store) == await count(other) == turn


async def test_a_program_that_knows_nothing_of_revisions_is_noticed(store, game, database_url):
    for statement, expected in [
        ("UPDATE records SET value = '7'", {"count": "7"}),
        (f"INSERT INTO records VALUES ({game}, 'more', '1')", {"count": "7", "more": "1"}),
        ("DELETE FROM records WHERE key = 'count'", {"more": "1"}),
    ]:
        await records(store)
        async with outsider(database_url) as connection:
            await connection.execute(text(statement))
        assert await records(store) == expected


async def test_what_was_rolled_back_never_returns(store, game, database_url):
    with pytest.raises(LookupError):
        async with store.write(HERE) as tx:
            await tx.save({"count": "50"})
            raise LookupError
    async with opened(database_url) as other:
        await increment(other)
    assert await count(store) == 1


async def test_several_saves_add_up_and_a_caller_cannot_spoil_the_cache(store, game):
    async with store.write(HERE) as tx:
        await tx.save({"a": "1", "b": "2"})
        await tx.save({"a": None, "count": "3"})
        assert tx.game.records == {"count": "0"}
    (await records(store)).clear()
    assert await records(store) == {"b": "2", "count": "3"}


def test_the_least_recently_played_game_makes_room(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 25_000)
    games = GameCache()
    for game in (1, 2, 3):
        games.put(game, 0, {"pack": "x" * 10_000}, {})
        games.get(1, 0)
    assert [bool(games.get(game, 0)) for game in (1, 2, 3)] == [True, False, True]


async def test_heavy_reads_go_one_at_a_time_and_leave_the_readers_to_play(database_url, monkeypatch):
    monkeypatch.setattr(write_queue, "MOST_HEAVY_READS", 8)
    started = asyncio.Queue()
    finish = asyncio.Event()

    async def export(store):
        async with store.heavy_read(), store.read(HERE):
            started.put_nowait(None)
            await finish.wait()

    async with opened(database_url) as store:
        await increment(store)
        exports = asyncio.gather(*(export(store) for _ in range(8)))
        await started.get()
        assert await count(store) == 1
        with pytest.raises(Unavailable, match="Many exports"):
            await export(store)
        assert started.empty()
        finish.set()
        await exports


def test_a_changed_game_weighs_what_it_would_if_read_afresh():
    games = GameCache()
    before = games.put(1, 0, {"kept": "x", "grown": "x", "gone": "xxx"}, {})
    after = games.put_changed(1, 1, before, {"grown": "x" * 50, "gone": None, "new": "xx", "never": None})
    assert after.size == games.put(2, 0, {"kept": "x", "grown": "x" * 50, "new": "xx"}, {}).size
