from datetime import timedelta
from types import SimpleNamespace

from bot.retention import Retention
from bot.store import Place
from tests.store.samples import ANNA, CHANNEL, ELSEWHERE, GUILD, HERE, NOW, entry, increment


def retention(store, *, member_of=(), shard_ids=None):
    guilds = {guild: SimpleNamespace(id=guild) for guild in member_of}
    return Retention(SimpleNamespace(store=store, get_guild=guilds.get, shard_ids=shard_ids, shard_count=2))


def day(number):
    return NOW + timedelta(days=number)


async def test_a_removal_found_at_start_is_purged_after_30_days(store):
    await increment(store)
    await increment(store, ELSEWHERE)
    await store.save_macro(ANNA, "fire", "8d6")
    sweeper = retention(store, member_of=[ELSEWHERE.guild])
    for number in (10, 20, 39.9):
        await sweeper.sweep(day(number))
    assert await store.departures.guilds_with_games() == {GUILD, ELSEWHERE.guild}
    await sweeper.sweep(day(40))
    assert [guild for guild, _ in await store.games_of(ANNA)] == [ELSEWHERE.guild]
    assert (await store.departures.marked(), await store.macros(ANNA)) == ({}, {"fire": "8d6"})


async def test_a_server_that_came_back_while_the_bot_was_down_is_kept(store, game):
    await retention(store).sweep(day(0))
    await retention(store, member_of=[GUILD]).sweep(day(60))
    await retention(store).sweep(day(61))
    assert await store.departures.guilds_with_games() == {GUILD}
    assert await store.departures.marked() == {GUILD: day(61)}


async def test_leaving_and_returning_are_noted_as_they_happen(store):
    await retention(store).on_guild_remove(SimpleNamespace(id=GUILD))
    assert set(await store.departures.marked()) == {GUILD}
    await retention(store).on_guild_join(SimpleNamespace(id=GUILD))
    assert await store.departures.marked() == {}


async def test_another_processes_servers_are_left_alone(store):
    on_shard = [10 << 22, 11 << 22]
    for guild in on_shard:
        await increment(store, Place(guild, CHANNEL))
    for number in (0, 31):
        await retention(store, shard_ids=[1]).sweep(day(number))
    assert await store.departures.guilds_with_games() == {on_shard[0]}


async def test_a_server_that_still_plays_is_kept(store, game):
    await retention(store).sweep(day(0))
    async with store.write(HERE) as tx:
        await tx.append(entry(1, at=day(25)))
    await retention(store).sweep(day(40))
    assert await store.departures.guilds_with_games() == {GUILD}
    await retention(store).sweep(day(55))
    assert await store.departures.guilds_with_games() == set()
