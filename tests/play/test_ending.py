"""An ended game waits a week on the shelf."""

from datetime import UTC, datetime, timedelta

from bot.play.games import ending


async def end(table, channel=None):
    return await table.gm.press("Confirm", on=await table.gm("/game end", channel=channel))


def days_on(days):
    return datetime.now(UTC) + timedelta(days=days)


async def test_an_ended_game_comes_back_as_it_was(table, robin):
    await table.gm("/init start", foes="ogre 4")
    undo = robin.button("Undo", on=await robin("/hp", change="-3"))
    before, log = await table.state(), await table.gm.log()
    ended = await end(table)
    assert ended.file and "/game restore" in ended and "7 days" in ended
    assert "no character" in await robin("/sheet")
    await robin("/roll", dice="d6")
    await table.restart()
    assert "No game of yours" in await robin("/game restore")
    assert await table.discord.store.shelf.purge(days_on(6.9)) == 0
    back = await table.gm("/game restore")
    assert not back.private and any("Round 1" in post.text for post in back.posts)
    assert await table.state(table.new_channel()) == before and (await table.gm.log())[:-1] == log
    await undo()
    assert (await robin.sheet())["hp"] == 31
    assert "No game of yours" in await table.gm("/game restore")
    await table.discord.store.shelf.purge(days_on(30))
    assert (await robin.sheet())["hp"] == 31


async def test_after_a_week_it_is_gone(table, robin, monkeypatch):
    await end(table)
    store = table.discord.store
    assert await store.games_of(robin.id)
    assert await store.shelf.purge(days_on(7)) == 1
    assert not await store.games_of(robin.id) and not await store.departures.guilds_with_games()
    monkeypatch.setattr(ending, "KEPT", timedelta(0))
    await table.gm("/game start")
    await end(table)
    assert "No game of yours" in await table.gm("/game restore")


async def test_it_never_takes_the_place_of_a_game_in_play(table, robin):
    await end(table)
    await table.gm("/game start", name="Second")
    await table.players[1]("/character example")
    side = table.new_channel()
    assert (await table.state(side))["name"] == "Second"
    assert "no other game" in await table.gm("/game link", channel=side)
    assert "Second is running here" in await table.gm("/game restore")
    assert "/game link" in await table.gm("/game restore", channel=side)
    assert (await robin.sheet(channel=side))["name"] == "Robin Hood"
    assert (await table.state())["name"] == "Second"


async def test_a_side_game_returns_to_its_own_channel_only(table):
    side, other = table.new_channel(), table.new_channel()
    for name, channel in (("Side", side), ("Other", other)):
        await table.gm("/game start", name=name, channel=channel)
        await end(table, channel)
    assert await table.gm.suggestions("/game restore", "name") == ["Other", "Side"]
    assert "Other or Side" in await table.gm("/game restore", channel=side)
    await table.gm("/game restore", name="side", channel=side)
    names = [(await table.state(channel))["name"] for channel in (side, other, None)]
    assert names[0] == "Side" and names[1] == names[2] == "Adventure and Intrigue"


async def test_privacy_reaches_an_ended_game(table, robin):
    await end(table)
    (game,) = (await robin.export("/privacy export"))["games"]
    assert game["characters"][0]["name"] == "Robin Hood"
    await robin.press("Confirm", on=await robin("/privacy delete"))
    await table.gm("/game restore")
    file = (await table.gm("/game export", log=True)).file
    assert (await table.state())["characters"] == [] and str(robin.id).encode() not in file
