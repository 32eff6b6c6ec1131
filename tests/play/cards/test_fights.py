"""What a fight's cards say away from the board."""

from tests.play.fights.helpers import WREN, begin, board


async def test_the_last_blow_says_so_once_and_offers_the_end(table, robin):
    await begin(table, "2 goblin 1", 19)
    assert "left standing" not in await robin("/attack", target="Goblin 1", rolled="19 6")
    last = await robin("/attack", target="Goblin 2", rolled="19 6")
    assert "No foe is left standing" in last and "✓" not in board(table).text.partition("Foes")[2]
    assert "left standing" not in await robin("/check")
    assert "Ask them" in await robin.press("End the fight", on=last)
    end = await table.gm.press("End the fight", on=last)
    assert end.text.startswith("🏁 The fight ends after") and "🟩🟩🟩🟩🟩 Robin Hood" in end


async def test_the_card_that_calls_a_player_leads_to_their_turn(table, robin):
    wren = table.players[1]
    await wren.upload(WREN)
    await begin(table, "ogre 4", 19, 1)
    await table.gm("/init next")
    called = await table.gm("/init next")
    assert wren.id in called.pings
    turn = await wren.press("My turn", on=called)
    assert turn.private and table.latest(called).text == called.text
    assert "Ogre" in await wren.press("Attack", on=turn)


async def test_initiative_is_listed_highest_first(table, robin):
    await table.players[1].upload(WREN)
    await begin(table, "ogre 4", 2, 19)
    await table.gm("/init set", who="Robin Hood", total=30)
    await table.gm("/init set", who="Wren", total=40)
    assert "Initiative: Wren (40), Robin Hood (30)" in board(table)


async def test_the_first_call_leads_to_the_turn_too(table, robin):
    table.dice.always(19)
    started = await table.gm("/init start", foes="ogre 4")
    called = next(post for post in started.posts if robin.id in post.pings)
    assert "It is your turn" in await robin.press("My turn", on=called)
