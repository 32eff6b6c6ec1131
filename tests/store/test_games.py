import pytest

from bot.store import NOWHERE, Place, StoredGame
from tests.store.samples import ANNA, BEN, CHANNEL, ELSEWHERE, GUILD, HERE, count, entry

THREAD = CHANNEL + 50


async def start(store, channel, guild=GUILD):
    async with store.write(Place(guild, channel)) as tx:
        created = await tx.create_game(channel)
        await tx.save({"game": f'"in {channel}"', "meta": "{}"})
    return created.id


async def found(store, place):
    async with store.read(place) as tx:
        return tx.game and (tx.game.id, tx.game.covers)


@pytest.mark.parametrize("thread", [THREAD, CHANNEL - 50])
async def test_the_nearest_binding_wins(store, thread):
    place = Place(GUILD, thread, parent=CHANNEL)
    assert await found(store, place) is None
    for channel in (0, CHANNEL, thread):
        game = await start(store, channel)
        assert await found(store, place) == (game, channel)
    assert await found(store, Place(GUILD, 7)) == (game - 2, 0)
    assert await found(store, ELSEWHERE) is None


async def test_save_adds_replaces_and_deletes(store, game):
    async with store.write(HERE) as tx:
        await tx.save({"a": "1", "b": "2", "c": "3"})
    async with store.write(HERE) as tx:
        await tx.save({"a": '"é🎲"', "b": None, "count": None, "never saved": None})
    async with store.read(HERE) as tx:
        assert tx.game == StoredGame(game, 0, {"a": '"é🎲"', "c": "3"})


async def test_an_exception_rolls_everything_back(store, game):
    with pytest.raises(ZeroDivisionError):
        async with store.write(HERE) as tx:
            await tx.save({"count": "9"})
            await tx.append(entry(1))
            await tx.create_game(CHANNEL)
            raise ZeroDivisionError
    async with store.write(HERE) as tx:
        assert tx.game == StoredGame(game, 0, {"count": "0"})
        assert await tx.entries(limit=5) == []


async def test_guild_games_lists_each_once_with_its_game_record(store):
    whole, side = await start(store, 0), await start(store, CHANNEL)
    await start(store, 0, ELSEWHERE.guild)
    async with store.write(Place(GUILD, THREAD)) as tx:
        await tx.bind(THREAD)
        assert await tx.guild_games() == [
            StoredGame(whole, 0, {"game": '"in 0"'}),
            StoredGame(side, CHANNEL, {"game": f'"in {CHANNEL}"'}),
        ]


async def test_a_game_that_loses_its_last_channel_can_be_linked_again(store):
    first, second = await start(store, CHANNEL), await start(store, THREAD)
    async with store.write(HERE) as tx:
        await tx.switch(second)
        await tx.bind(CHANNEL)
        assert [(game.id, game.covers) for game in await tx.guild_games()] == [(first, NOWHERE), (second, CHANNEL)]
        assert (await tx.switch(first)).records["meta"] == "{}"
        await tx.bind(0)
    assert await found(store, HERE) == (second, CHANNEL)
    assert await found(store, Place(GUILD, 7)) == (first, 0)


async def test_switch_never_reaches_another_server(store, game):
    foreign = await start(store, 0, ELSEWHERE.guild)
    async with store.write(HERE) as tx:
        for missing in (foreign, 2**40):
            with pytest.raises(LookupError):
                await tx.switch(missing)
        await tx.save({"count": "5"})
    assert await count(store) == 5


async def test_a_deleted_game_leaves_nothing_and_its_id_is_not_reused(store, game):
    async with store.write(HERE) as tx:
        await tx.append(entry(1, interaction=5))
        await tx.note_people([BEN])
        await tx.delete_game()
        assert tx.game is None
    async with store.write_game(game) as tx:
        assert tx.game is None
    async with store.write(HERE) as tx:
        assert (await tx.create_game(0)).id > game
        await tx.append(entry(1, interaction=5))


async def test_macros_belong_to_one_user(store):
    await store.save_macro(ANNA, "fire", "1d6")
    await store.save_macro(ANNA, "fire", "8d6")
    await store.save_macro(ANNA, "ice", "1d4")
    await store.save_macro(BEN, "ice", "2d4")
    await store.delete_macro(ANNA, "ice")
    assert (await store.macros(ANNA), await store.macros(BEN)) == ({"fire": "8d6"}, {"ice": "2d4"})


async def test_a_user_can_be_found_and_forgotten(store, game):
    other = await start(store, 0, ELSEWHERE.guild)
    async with store.write(HERE) as tx:
        await tx.append(entry(1, user=ANNA))
    async with store.write(ELSEWHERE) as tx:
        await tx.note_people([ANNA, BEN, ANNA])
        await tx.note_people([ANNA])
    await store.save_macro(ANNA, "fire", "1d6")
    assert await store.games_of(ANNA) == [(GUILD, game), (ELSEWHERE.guild, other)]

    async with store.write_game(game) as tx:
        await tx.amend(entry(1, user=None))
    await store.forget(ANNA)
    assert (await store.games_of(ANNA), await store.macros(ANNA)) == ([], {})
    assert await store.games_of(BEN) == [(ELSEWHERE.guild, other)]
    async with store.read_game(game) as tx:
        assert (await tx.entry(1)).user is None
