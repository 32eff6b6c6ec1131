"""The table of deadlines: its order, its shards, and sleeping until the next."""

import asyncio

from bot.store import Place
from tests.store.samples import GUILD


async def game_due(store, guild, at):
    async with store.write(Place(guild, 1)) as transaction:
        game = transaction.game or await transaction.create_game(0)
        await transaction.set_deadline(at)
        return game.id


async def test_each_shard_has_its_own_in_order_and_a_game_has_one(store):
    guilds = [GUILD + (step << 22) for step in range(4)]
    games = [await game_due(store, guild, 900 - step) for step, guild in enumerate(guilds)]
    await game_due(store, guilds[0], 100)
    await game_due(store, guilds[1], None)
    assert await store.deadlines.soonest(2) == [(games[0], 100), (games[3], 897)]
    shard = (guilds[0] >> 22) % 2
    assert await store.deadlines.soonest(9, 2, [shard]) == [(games[0], 100), (games[2], 898)]
    async with store.write_game(games[3]) as transaction:
        await transaction.delete_game()
    assert await store.deadlines.soonest(9, 2, [1 - shard]) == []


async def test_only_an_earlier_deadline_ends_a_sleep(store):
    store.deadlines.clock = lambda: 0
    sleeping = asyncio.create_task(store.deadlines.sleep(1000))
    await asyncio.sleep(0)
    store.deadlines.expect(2000)
    for _ in range(5):
        await asyncio.sleep(0)
    assert not sleeping.done()
    store.deadlines.expect(500)
    await asyncio.wait_for(sleeping, 30)
