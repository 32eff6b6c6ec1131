"""What is noted once, such as a message that has been rolled."""

import asyncio

import pytest

from bot.store import Place, Store


async def note(store, guild, *, then_fail=False):
    async with store.write(Place(guild, 1)) as transaction:
        first = await transaction.note_once("rolled:7")
        if then_fail:
            raise LookupError
    return first


async def test_only_one_process_is_first_and_a_rollback_does_not_count(database_url):
    stores = [await Store.open(database_url) for _ in range(2)]
    try:
        with pytest.raises(LookupError):
            await note(stores[0], 1, then_fail=True)
        firsts = await asyncio.gather(*(note(store, guild) for store in stores for guild in (1, 2)))
    finally:
        for store in stores:
            await store.close()
    assert sorted(firsts) == [False, False, False, True]
