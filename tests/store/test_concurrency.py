import asyncio
import threading
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import Engine, event

from bot.store import Store, Unavailable
from bot.store.backends import engines, postgres, write_queue
from tests.store.samples import CHANNEL, ELSEWHERE, HERE, count, entry, increment, opened, postgres_only, sqlite_only


@pytest.fixture
def patient(monkeypatch):
    """On a slow machine these tests must take longer, not fail."""
    monkeypatch.setattr(write_queue, "LONGEST_WAIT_SECONDS", 300)
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 300)


@pytest.mark.parametrize("processes", [1, 4])
async def test_400_simultaneous_increments_lose_none_and_start_one_game(patient, database_url, processes):
    stores = [await Store.open(database_url) for _ in range(processes)]
    try:
        await asyncio.gather(*(increment(stores[turn % processes]) for turn in range(400)))
        async with stores[0].read(HERE) as tx:
            assert tx.game.records == {"count": "400"}
            assert len(await tx.guild_games()) == 1
            assert len(await tx.entries(limit=500)) == 400
    finally:
        for store in stores:
            await store.close()


async def test_writes_by_place_and_by_id_exclude_each_other(patient, store, game):
    async def add_one(writing):
        async with writing as tx:
            await tx.save({"count": str(int(tx.game.records["count"]) + 1)})

    await asyncio.gather(*(add_one(store.write(HERE) if turn % 2 else store.write_game(game)) for turn in range(60)))
    assert await count(store) == 60


async def test_a_waiting_writer_follows_a_channel_to_its_new_game(patient, store, game, database_url):
    async with opened(database_url) as other:
        await increment(other)
        async with store.write(HERE) as tx:
            waiting = asyncio.create_task(increment(other))
            await asyncio.wait([waiting], timeout=0.2)
            await tx.create_game(CHANNEL)
            await tx.save({"count": "100"})
        await waiting
    assert await count(store) == 101


async def test_reads_do_not_wait_for_writers_and_see_one_moment(store, game):
    async with store.read(HERE) as reading:
        async with store.write(HERE) as tx:
            await tx.save({"count": "1"})
            assert await count(store) == 0
        await increment(store)
        assert await reading.entries(limit=5) == []
    assert await count(store) == 2


@postgres_only
async def test_a_queue_in_one_server_holds_up_no_other(patient, store, game):
    async with store.write(HERE):
        queue = asyncio.gather(*(increment(store) for _ in range(3 * postgres.WRITERS)))
        await increment(store, ELSEWHERE)
        assert await count(store, ELSEWHERE) == 1
    await queue


@pytest.mark.parametrize(("limit", "value"), [("MOST_WRITERS", 1), ("LONGEST_WAIT_SECONDS", 0.01)])
async def test_overload_is_answered_and_passes(database_url, monkeypatch, limit, value):
    monkeypatch.setattr(write_queue, limit, value)
    async with opened(database_url) as store:
        async with store.write(HERE):
            with pytest.raises(Unavailable, match="too busy"):
                await increment(store)
        await increment(store)
        assert (await count(store), store.writers) == (1, 0)


async def test_a_writer_cancelled_at_any_point_leaves_no_lock_and_no_half(store, game):
    for pauses in range(0, 120, 3):
        writer = asyncio.create_task(increment(store))
        for _ in range(pauses):
            await asyncio.sleep(0)
        writer.cancel()
        await asyncio.wait([writer])
        await increment(store)
    async with store.read(HERE) as tx:
        assert len(await tx.entries(limit=500)) == int(tx.game.records["count"])


@sqlite_only
async def test_a_writer_cancelled_in_the_middle_of_a_statement_leaves_no_lock(store, game, database_url):
    loop = asyncio.get_running_loop()
    started = asyncio.Event()
    released = threading.Event()

    def stall(connection, cursor, statement, *_):
        if statement.startswith("DELETE"):
            loop.call_soon_threadsafe(started.set)
            released.wait()

    async def drop_the_count():
        async with store.write(HERE) as tx:
            await tx.save({"count": None})

    event.listen(Engine, "after_cursor_execute", stall)
    try:
        writer = asyncio.create_task(drop_the_count())
        await started.wait()
        for _ in range(2):  # the second reaches it while it waits to roll back
            writer.cancel()
            await asyncio.sleep(0)
        await asyncio.wait([writer])
    finally:
        released.set()
    await increment(store)
    event.remove(Engine, "after_cursor_execute", stall)
    async with opened(database_url) as other:
        await increment(other)
    assert await count(store) == 2


@sqlite_only
async def test_closing_in_the_middle_of_a_write_saves_none_of_it(store, game, database_url):
    with pytest.raises(Unavailable):
        async with store.write(HERE) as tx:
            await tx.save({"count": "50"})
            await store.close()
            await tx.append(entry(50))
    async with opened(database_url) as other, other.read(HERE) as tx:
        assert (tx.game.records, await tx.entries(limit=5)) == ({"count": "0"}, [])


@sqlite_only
async def test_a_reader_beyond_the_pool_is_answered_and_passes(store, game, monkeypatch):
    async with AsyncExitStack() as readers:
        for _ in range(engines.READERS):
            await readers.enter_async_context(store.read(HERE))
        with monkeypatch.context() as patch, pytest.raises(Unavailable, match="too busy"):
            patch.setattr(engines, "LOCK_WAIT_SECONDS", 0.01)
            await count(store)
    assert await count(store) == 0


async def test_only_one_process_is_alone_and_play_goes_on(store, game, database_url):
    async def enter(other):
        async with other.alone():
            return await other.note("commands")

    async with opened(database_url) as other:
        async with store.alone():
            waiting = asyncio.create_task(enter(other))
            await increment(other)
            await asyncio.wait([waiting], timeout=0.2)
            await store.save_note("commands", "synced")
        assert await waiting == "synced"
