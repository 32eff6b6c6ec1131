from datetime import timedelta, timezone

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from bot.store import Duplicate
from bot.store.backends.threaded import _Plain
from tests.store.samples import ANNA, BEN, ELSEWHERE, HERE, NOW, count, entry, increment, outsider, sqlite_only

pytestmark = pytest.mark.usefixtures("game")


def numbers(entries):
    return [entry.number for entry in entries]


async def test_an_entry_comes_back_whole(store):
    written = entry(1, interaction=2**62, at=NOW.astimezone(timezone(timedelta(hours=9))))
    async with store.write(HERE) as tx:
        await tx.append(written)
    async with store.read(HERE) as tx:
        assert await tx.entry(1) == written
        assert (await tx.entry(1)).at.utcoffset() == timedelta(0)
        assert await tx.entry(2**40) is None
        assert await tx.entries(limit=1, rewinds=True) == [written]
        assert await tx.entries(limit=1) == [entry(1, interaction=2**62, rewind=None)]


async def test_an_interaction_delivered_twice_applies_once(store):
    async def act(number):
        async with store.write(HERE) as tx:
            await tx.save({"count": str(number)})
            await tx.append(entry(number, interaction=77))

    await act(1)
    with pytest.raises(Duplicate):
        await act(2)
    assert await count(store) == 1


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"limit": 3}, [7, 8, 9]),
        ({"limit": 2, "before": 5}, [3, 4]),
        ({"limit": 9, "after": 2, "before": 6}, [3, 4, 5]),
        ({"limit": 2, "after": 0, "user": BEN}, [6, 8]),
    ],
)
async def test_entries_are_the_newest_in_range_oldest_first(store, wanted, expected):
    await increment(store, ELSEWHERE)
    async with store.write(HERE) as tx:
        await tx.append_all([entry(number, user=ANNA if number % 2 else BEN) for number in range(1, 10)])
        assert numbers(await tx.entries(**wanted)) == expected


async def test_last_undoable_skips_what_cannot_be_undone(store):
    skipped = [entry(3, undone=True), entry(4, undoable=False), entry(5, rewind=None)]
    async with store.write(HERE) as tx:
        await tx.append_all([entry(1), entry(2, user=BEN), *skipped])
        assert await tx.last_undoable(ANNA) == entry(1)
        assert await tx.last_undoable(None) == entry(2, user=BEN)
        await tx.amend(entry(1, undone=True))
        assert await tx.last_undoable(ANNA) is None


async def test_amend_changes_one_entry_of_one_game(store):
    await increment(store, ELSEWHERE)
    amended = entry(1, user=None, summary="fixed", body="[1]", rewind=None, undoable=False, undone=True)
    async with store.write(HERE) as tx:
        await tx.append_all([entry(1), entry(2)])
        await tx.amend(amended)
        assert await tx.entries(limit=5, rewinds=True) == [amended, entry(2)]
    async with store.read(ELSEWHERE) as tx:
        assert await tx.entry(1) == entry(1)


async def test_old_rewinds_are_pruned_and_their_rolls_kept(store):
    await increment(store, ELSEWHERE)
    async with store.write(HERE) as tx:
        await tx.append_all([entry(number) for number in range(1, 250)])
        assert [(await tx.entry(number)).rewind for number in (48, 49)] == [None, "{}"]
        await tx.append(entry(250))
        assert [await tx.entry(49), await tx.entry(50)] == [entry(49, rewind=None), entry(50)]
    async with store.read(ELSEWHERE) as tx:
        assert await tx.entry(1) == entry(1)


@sqlite_only
async def test_no_statement_of_play_reads_a_whole_table_or_journal(store, game, database_url, monkeypatch):
    statements, bound = [], _Plain.bound

    def record(connection, cursor, statement, parameters, context, many):
        statements.append((statement, parameters[0] if many else parameters))

    def record_plain(plain, parameters):
        """These go straight to the driver."""
        statements.append((plain.sql, values := bound(plain, parameters)))
        return values

    monkeypatch.setattr(_Plain, "bound", record_plain)
    event.listen(Engine, "before_cursor_execute", record)
    try:
        async with store.write(HERE) as tx:
            async with tx.standing_aside():
                pass
            await tx.append(entry(50))
            await tx.amend(await tx.entry(50))
            await tx.entries(limit=5, before=9)
            await tx.entries(limit=5, user=ANNA)
            await tx.last_undoable(None)
            await tx.last_undoable(ANNA)
            await tx.guild_games()
            await tx.switch(game)
            await tx.delete_game()
        await store.games_of(ANNA)
        await store.forget(ANNA)
    finally:
        event.remove(Engine, "before_cursor_execute", record)

    assert len(statements) > 12 and sum("max(journal.number)" in statement for statement, _ in statements) == 4
    async with outsider(database_url) as connection:
        for statement, parameters in statements:
            steps = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            plan = [step.detail for step in steps]
            assert not [step for step in plan if step.startswith("SCAN") and "anon" not in step], statement
            if "FROM journal" in statement and "LIMIT" in statement:
                assert not [step for step in plan if "TEMP B-TREE" in step], statement
            if "rewind IS NOT NULL" in statement:
                assert "journal_rewindable" in plan[0], statement
            elif "journal.user_id =" in statement:
                assert "journal_by_user" in " ".join(plan), statement
