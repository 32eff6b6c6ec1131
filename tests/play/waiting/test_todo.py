"""`/todo`: each kind of wait, its button and its link."""

import pytest

from tests.play.fights.helpers import begin, board, logged, moment
from tests.play.scored import seat

NOTHING = "Nothing is waiting on you"


def links_to(table, todo, message):
    return f"discord.com/channels/{table.id}/{message.channel}/{message.id}" in todo.raw


async def test_an_ask_is_answered_from_the_list_and_its_own_card_follows(clock, table, robin, wren):
    assert NOTHING in await robin("/todo")
    call = await table.gm("/ask", what="swim the moat", diff=2)
    began = clock.now
    clock.now += 500
    todo = await robin("/todo")
    assert todo.private and "swim the moat" in todo and links_to(table, todo, call.messages[0])
    rolled = await robin.press("Roll", on=todo)
    assert not rolled.private and "Waiting on Wren" in table.latest(call)
    assert NOTHING in await robin("/todo")
    assert (await robin.press("Roll", on=todo)).private and len(await logged(robin, "check")) == 1
    overview = await table.gm("/todo")
    assert "Wren" in overview and "Robin" not in overview and f"<t:{began}:R>" in overview.raw
    await robin("/undo")
    assert "swim the moat" in await robin("/todo")


async def test_a_fight_is_played_from_another_channel(fight, robin, wren):
    table, side = fight, fight.new_channel()
    todo = await robin("/todo", channel=side)
    assert links_to(table, todo, board(table)) and NOTHING in await wren("/todo")
    attack = await robin.press("Attack", on=todo)
    assert attack.private and [m for m in table.messages(table.channel) if "Fix" in m.buttons]
    await table.gm.press("Go", on=await table.gm("/todo", channel=side))
    for player in (robin, wren):
        await player.press("Defend", on=await player("/todo", channel=side))
    await wren.press("Done", on=await wren("/todo", channel=side))
    assert await moment(table) == (2, "before")
    assert all(message.private for message in table.messages(side))


async def test_a_contest_a_consent_and_a_level(table, robin, wren):
    await robin("/contest", against="Wren", what="arm wrestling")
    await robin("/attack", target="Wren")
    await table.gm("/game levelup", who="Wren")
    assert NOTHING in await robin("/todo")
    todo = await wren("/todo")
    assert todo.buttons == ["Roll (1)", "Confirm (2)", "Decline (2)", "Level up (3)"]
    assert not (await wren.press("Roll", on=todo)).private
    assert not (await wren.press("Confirm", on=todo)).private
    assert len(await logged(robin, "defense")) == 1
    assert (await wren.press("Level up", on=todo)).options
    assert (await wren("/todo")).buttons == ["Level up"]


async def test_a_consent_can_be_declined_and_a_condition_waits_on_the_gm(clock, table, robin, wren):
    await table.gm("/game settings", name="nudge", value="1h")
    asked = await robin("/attack", target="Wren")
    assert "does not agree" in await wren.press("Decline", on=await wren("/todo"))
    assert (await wren.press("Confirm", on=asked)).private and not await clock.passes(3600)
    await table.gm("/npc add", name="Ogre", diff=1, hp=90)
    await robin("/attack", target="Ogre", condition="Prone", rolled="19")
    assert "Ogre is Prone" in await table.gm.press("Confirm", on=await table.gm("/todo"))
    assert NOTHING in await table.gm("/todo")


async def test_the_steps_of_a_duel_and_a_chase(table, robin):
    await table.gm("/npc add", name="Sheriff", diff=4)
    duel = await table.gm("/scene duel", who="Robin", against="Sheriff", rolled="10")
    await robin.press("Make them speak first", on=await robin("/todo"))
    assert "must defend" in table.latest(duel)
    table.dice.script(2)
    await robin.press("Defend", on=await robin("/todo"))
    assert NOTHING in await robin("/todo") and "Sheriff" in await table.gm("/todo")
    chase = await table.gm("/scene chase", distance=500)
    await table.gm.press("Next round", on=await table.gm("/todo"))
    assert "Round 1" in table.latest(chase)


@pytest.mark.parametrize("system", ["afg", "protagonist"])
async def test_a_turn_list_and_a_move(server, system):
    player = await seat(server, system)
    await server.gm("/npc add", name="Dragon", hp=50)
    await server.gm("/npc move", name="Dragon", move="Fire Breath", kind="hazard", damage="1")
    await begin(server, "Dragon", 20, 1)
    await player.press("Done", on=await player("/todo"))
    assert "Dragon" in await server.gm("/todo")
    await server.gm("/use", ability="Fire Breath", as_="Dragon")
    todo = await player("/todo")
    assert "Fire Breath" in todo
    await player.press("Save", on=todo)
    assert "Fire Breath" not in await player("/todo")


async def test_nothing_comes_out_of_a_closed_room_or_a_secret(table, robin, wren):
    room = table.new_channel(private_to=[table.gm, wren])
    await table.gm("/ask", what="spot the traitor", channel=room)
    await table.gm("/game levelup", who="Robin", channel=room)
    await table.gm("/ask", what="listen", tn="37", secret="blind", who="Robin")
    todo = await robin("/todo")
    assert "traitor" not in todo and 37 not in todo and str(room) not in todo.raw
    assert "listen" in todo and "1 level" in todo
    await wren.press("Roll", on=await wren("/todo"))
    await table.gm("/undo")
    assert "traitor" not in await robin("/todo")
    assert not [m for m in robin.sees() if "traitor" in m.text]


async def test_the_foes_turn_is_planned_and_started_from_another_channel(foes_up):
    gm, side = foes_up.gm, foes_up.new_channel()
    todo = await gm("/todo", channel=side)
    panel = await gm.press("Moves", on=todo)
    await gm.choose("Orders for Ogre", on=panel)
    await gm.choose("Ogre: hold back", on=foes_up.latest(panel))
    panel = foes_up.latest(panel)
    assert "Ogre: holds back" in panel and "Waiting on you" in foes_up.latest(todo)
    await gm.submit(await gm.press("Targets as text", on=panel))
    assert [message.channel for message in foes_up.messages() if "Defend" in message.buttons and not message.private]
    assert not [message for message in foes_up.messages(side) if not message.private]
    assert "no longer waiting" in await gm.press("Go", on=panel)


async def test_each_level_has_its_own_button(table, robin):
    await robin("/character new", name="Much", quick="Rogue")
    await table.gm("/game levelup", who="Robin, Much")
    todo = await robin("/todo")
    assert todo.buttons == ["Level up (1)", "Level up (2)"]
    assert "Much" in await robin.press("Level up (2)", on=todo)


async def test_an_empty_list_has_no_title_to_contradict_it(table):
    card = await table.player("/todo")
    assert NOTHING in card and "title" not in card.embeds[0]
