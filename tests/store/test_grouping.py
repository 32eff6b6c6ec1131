"""Writers that share a commit, and one that stands aside for long work."""

import asyncio
import threading
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from sqlalchemy.exc import IntegrityError

from bot.store import Duplicate, Place, Unavailable
from bot.store.backends import grouped, threaded, write_queue
from tests.store.samples import (
    CHANNEL,
    ELSEWHERE,
    GUILD,
    HERE,
    count,
    entry,
    increment,
    leave_no_room,
    opened,
    sqlite_only,
)

PLACES = [Place(GUILD + number, CHANNEL) for number in range(1, 7)]


@pytest.fixture
async def games(store, monkeypatch):
    """A count of 1 at each place. However slow the machine, writers that start together share a group."""
    monkeypatch.setattr(grouped, "OPEN_SECONDS", 300)
    for place in PLACES:
        await increment(store, place)


@contextmanager
def on_commit(listener):
    """It is called by whichever thread is about to commit."""
    commit = threaded.ThreadedConnection._send_commit

    def heard(connection):
        listener(connection)
        commit(connection)

    with patch.object(threaded.ThreadedConnection, "_send_commit", heard):
        yield


async def counts(store):
    return [await count(store, place) for place in PLACES]


async def with_an_odd_one(store, odd_one, turn=2):
    """The writer whose turn that is sets its count to 50, and then does this."""

    async def odd():
        async with store.write(PLACES[turn]) as tx:
            await tx.save({"count": "50"})
            await odd_one(tx)

    writers = [odd() if place == PLACES[turn] else increment(store, place) for place in PLACES]
    return await asyncio.gather(*writers, return_exceptions=True)


@sqlite_only
@pytest.mark.parametrize(("open_for", "expected"), [(300, 1), (-1, len(PLACES))])
async def test_waiting_writers_share_a_commit_until_the_group_is_old(store, games, monkeypatch, open_for, expected):
    monkeypatch.setattr(grouped, "OPEN_SECONDS", open_for)
    commits = []
    with on_commit(commits.append):
        await asyncio.gather(*(increment(store, place) for place in PLACES))
    assert len(commits) == expected
    assert await counts(store) == [2] * 6


@sqlite_only
async def test_nobody_is_answered_or_seen_before_the_commit(store, games):
    loop = asyncio.get_running_loop()
    committing = asyncio.Event()
    released = threading.Event()

    def stall(_):
        if threading.current_thread() is not threading.main_thread():
            loop.call_soon_threadsafe(committing.set)
            released.wait()

    with on_commit(stall):
        writers = [asyncio.create_task(increment(store, place)) for place in PLACES]
        try:
            await committing.wait()
            assert await counts(store) == [1] * 6
            assert not any(writer.done() for writer in writers)
            writers[0].cancel()
        finally:
            released.set()
        await asyncio.gather(*writers[1:])
    assert await counts(store) == [2] * 6


async def refused(tx):
    raise LookupError


async def cancelled(tx):
    asyncio.current_task().cancel()
    await asyncio.sleep(0)


async def broken(tx):
    await tx.append_all([entry(7), entry(7)])


async def delivered_twice(tx):
    await tx.append(entry(7, interaction=1))
    await tx.append(entry(8, interaction=1))


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (refused, LookupError),
        (cancelled, asyncio.CancelledError),
        (broken, IntegrityError),
        (delivered_twice, Duplicate),
    ],
)
@pytest.mark.parametrize("turn", [0, 2])
async def test_one_writers_failure_spoils_no_other(store, games, database_url, fault, error, turn):
    outcomes = await with_an_odd_one(store, fault, turn)
    assert isinstance(outcomes.pop(turn), error)
    assert outcomes == [None] * 5
    async with opened(database_url) as restarted:
        assert await counts(store) == await counts(restarted) == [2 - (place == turn) for place in range(6)]


@sqlite_only
async def test_a_first_writer_whose_transaction_is_dropped_unnoticed_fails_alone(store, games):
    async def dropped(tx):
        await tx._connection._connection.control("ROLLBACK")

    first, *others = await with_an_odd_one(store, dropped, turn=0)
    assert isinstance(first, Unavailable) and others == [None] * 5
    assert await counts(store) == [1, 2, 2, 2, 2, 2]


@sqlite_only
async def test_every_writer_behind_a_stalled_commit_is_told_that_the_bot_is_busy(database_url, monkeypatch):
    monkeypatch.setattr(write_queue, "LONGEST_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(threaded, "QUICK_SECONDS", 0)
    released = threading.Event()
    async with opened(database_url) as store:
        with on_commit(lambda _: released.wait()):
            first = asyncio.create_task(increment(store, PLACES[0]))
            try:
                await asyncio.sleep(2 * grouped.OPEN_SECONDS)
                async with asyncio.timeout(10):
                    behind = await asyncio.gather(*(increment(store, p) for p in PLACES[1:3]), return_exceptions=True)
            finally:
                released.set()
            await first
    assert all("too busy" in str(outcome) for outcome in behind)


@sqlite_only
async def test_when_the_disk_fills_each_writer_is_told_what_became_of_its_own(store, games, database_url):
    async def too_large(tx):
        await leave_no_room(tx)
        await tx.save({"pack": "x" * 500_000})

    outcomes = await with_an_odd_one(store, too_large)
    assert outcomes[2] and all("disk is full" in str(outcome) for outcome in outcomes if outcome)
    async with opened(database_url) as restarted:
        assert await counts(store) == await counts(restarted) == [1 if outcome else 2 for outcome in outcomes]


@sqlite_only
async def test_a_transaction_that_sqlite_drops_fails_those_in_it_and_not_those_behind(store, games):
    async def dropped(tx):
        await tx._connection._connection.control("ROLLBACK")
        await tx.append(entry(50))

    outcomes = await with_an_odd_one(store, dropped)
    assert [isinstance(outcome, Unavailable) for outcome in outcomes] == [True] * 3 + [False] * 3
    assert await counts(store) == [1, 1, 1, 2, 2, 2]


@sqlite_only
async def test_a_failed_commit_fails_the_whole_group(store, games):
    def refuse(_):
        raise OSError

    with on_commit(refuse):
        outcomes = await asyncio.gather(*(increment(store, place) for place in PLACES), return_exceptions=True)
    assert all(isinstance(outcome, Unavailable) for outcome in outcomes)
    assert await counts(store) == [1] * 6
    await increment(store, PLACES[0])
    assert await count(store, PLACES[0]) == 2


async def test_standing_aside_lets_other_servers_write_and_keeps_its_own_waiting(store, game):
    async def add_one_by_id():
        async with store.write_game(game) as tx:
            await tx.save({"count": str(int(tx.game.records["count"]) + 1)})

    async with store.write(HERE) as tx:
        async with tx.standing_aside():
            own = asyncio.gather(increment(store), add_one_by_id())
            await increment(store, ELSEWHERE)
            assert not own.done()
        await tx.save({"count": "10"})
    await own
    assert await count(store) == 12


@sqlite_only
async def test_a_game_that_another_process_changes_meanwhile_is_not_overwritten(store, game, database_url):
    async with opened(database_url) as other:
        with pytest.raises(Unavailable, match="changed while"):
            async with store.write(HERE) as tx:
                async with tx.standing_aside():
                    await increment(other)
                await tx.save({"count": "50"})
    await increment(store)
    assert await count(store) == 2


@pytest.mark.parametrize("written_first", [{}, {"count": "50"}])
async def test_a_refusal_while_standing_aside_leaves_nothing(store, game, written_first):
    with pytest.raises(LookupError):
        async with store.write(HERE) as tx:
            await tx.save(written_first)
            async with tx.standing_aside():
                raise LookupError
    await increment(store)
    assert await count(store) == 1


@sqlite_only
async def test_only_a_lone_small_commit_on_a_quick_disk_holds_the_event_loop(store, games, monkeypatch):
    async def in_place(*writes):
        threads = []
        with on_commit(lambda _: threads.append(threading.current_thread())):
            await asyncio.gather(*writes)
        return threads == [threading.main_thread()]

    async def large():
        async with store.write(PLACES[0]) as tx:
            await tx.save({f"note:{number}": "1" for number in range(threaded.FEW_ROWS)})

    monkeypatch.setattr(threaded, "QUICK_SECONDS", 60)
    for _ in range(threaded.TRUSTED_AFTER):
        await increment(store, PLACES[0])
    assert await in_place(increment(store, PLACES[0]))
    assert not await in_place(*(increment(store, place) for place in PLACES))
    assert not await in_place(large())
    monkeypatch.setattr(threaded, "QUICK_SECONDS", 0)
    assert await in_place(increment(store, PLACES[0]))
    assert not await in_place(increment(store, PLACES[0]))


@sqlite_only
async def test_after_a_quiet_spell_only_the_first_of_a_crowd_commits_alone(store, games, monkeypatch):
    async def commits_of_a_crowd():
        commits = []
        with on_commit(commits.append):
            await asyncio.gather(*(increment(store, place) for place in PLACES[1:]))
        return len(commits)

    monkeypatch.setattr(threaded, "QUICK_SECONDS", 60)
    for _ in range(threaded.TRUSTED_AFTER):
        await increment(store, PLACES[0])
        await asyncio.sleep(0)
    assert [await commits_of_a_crowd() for _ in range(3)] == [2, 1, 1]
    assert await counts(store) == [1 + threaded.TRUSTED_AFTER, 4, 4, 4, 4, 4]


@sqlite_only
async def test_a_lone_commit_that_fails_at_once_is_told_and_saves_nothing(store, games, monkeypatch):
    def refuse(_):
        raise OSError("no disk")

    monkeypatch.setattr(threaded, "QUICK_SECONDS", 60)
    for _ in range(threaded.TRUSTED_AFTER):
        await increment(store, PLACES[0])
        await asyncio.sleep(0)
    with on_commit(refuse), pytest.raises(Unavailable):
        await increment(store, PLACES[1])
    assert await count(store, PLACES[1]) == 1
    await increment(store, PLACES[1])
    assert await count(store, PLACES[1]) == 2


@sqlite_only
async def test_a_log_that_another_process_adds_to_meanwhile_counts_as_a_change(store, game, database_url):
    async with opened(database_url) as other:
        with pytest.raises(Unavailable, match="changed while"):
            async with store.write(HERE) as tx, tx.standing_aside(), other.write(HERE) as theirs:
                await theirs.append(entry(7))
    async with store.read(HERE) as tx:
        assert tx.game.entries == 7
