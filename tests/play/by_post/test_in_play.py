"""Posts among the rest of a game."""

import asyncio

import pytest

from tests.harness import hero
from tests.play.by_post.test_messages import MENU
from tests.play.by_post.test_say import rolls


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_a_post_in_every_game(server, system):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    server.dice.always(15)
    post, *cards = (await server.player("/say", text="I climb [[check climb dc 2]], then rest [[1d1+41]].")).posts
    check, _ = await rolls(server)
    assert post.raw == f"I climb ⟦🎲 {check['total']}, success⟧, then rest ⟦🎲 42⟧." and len(cards) == 2


async def test_a_post_takes_its_writers_turn_and_undo_gives_it_back(table, robin):
    await table.gm("/npc add", name="Ogre", diff=1, hp=500)
    await table.players[1].upload(hero("Wren", "Fighter", 3, gear=["sword"]))
    await table.gm("/init start", foes="Ogre")
    for who in ("Robin Hood", "Wren"):
        await table.gm("/init set", who=who, total=30)
    await robin("/attack", target="Ogre")
    before = await table.fight(), await table.npc("Ogre")
    table.dice.always(15)
    reply = await table.players[1]("/say", text="I swing [[attack ogre]] and count [[1d4]].")
    assert (await table.fight())["up"] == "foes" and any("Go (GM)" in post.buttons for post in reply.posts)
    await table.players[1]("/undo")
    assert (await table.fight(), await table.npc("Ogre")) == before


async def test_two_people_rolling_one_post_at_once_roll_it_once(table, robin):
    message = await robin.chat("[[1d6]] [[1d8]]")
    replies = await asyncio.gather(robin.on_message(MENU, message), table.gm.on_message(MENU, message))
    assert sorted(reply.private for reply in replies) == [False, True] and len(await rolls(table)) == 2


async def test_the_orders_that_a_post_sets_going_come_after_it_and_go_with_it(server):
    first, second = server.players[:2]
    await server.gm("/game start", system="protagonist")
    await server.gm("/npc add", name="Ogre", hp=500)
    for player, name in ((first, "Ash"), (second, "Birch")):
        await player("/character example")
        await player("/character edit", name=name)
    await server.gm("/init start", foes="Ogre")
    for who, total in (("Ash", 90), ("Birch", 80), ("Ogre", -50)):
        await server.gm("/init set", who=who, total=total)
    await second("/orders", action="attack Ogre")
    server.dice.always(15)
    await first("/say", text="I swing [[attack ogre]] and count [[1d4]].")
    made = [roll["character"] for roll in await rolls(server) if roll["kind"] in ("attack", "dice")]
    assert made == ["Ash", "Ash", "Birch"] and any("Birch hits" in message for message in server.messages())
    await first("/undo")
    assert (await server.npc("Ogre"))["hp"] == 500
