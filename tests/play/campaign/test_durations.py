"""Durations that are rolled, or that wait for an event."""

import json

import pytest


async def borne(player):
    sheet = await player.sheet()
    return {effect["name"] for effect in sheet["effects"] + sheet["conditions"]}


async def play(table, system):
    await table.gm("/game start", system=system)
    await table.player("/character example")
    table.dice.always(10)
    return table.player, (await table.player.sheet())["name"]


async def test_dice_are_rolled_once_and_bad_words_change_nothing(table, robin):
    table.dice.script(3)
    assert "3 rounds" in await robin("/condition add", name="Blinded", duration="1D4 Rounds")
    assert (await robin.sheet())["conditions"][0]["rounds"] == 3
    before = await table.state()
    for typed in ("1d4", "next week", "until Nobody's next turn", "until the end of Robin's next turn"):
        assert (await robin("/effect add", name="Odd", duration=typed)).private
    assert await table.state() == before


async def test_each_roll_ends_only_its_own(table, robin):
    await robin("/effect add", name="Aim", bonus="+2", on="damage", duration="next attack")
    await robin("/effect add", name="Guard", bonus="+3", duration="until my next defence")
    await robin("/effect add", name="Luck", bonus="+1", duration="next roll")
    await robin("/condition add", name="Deafened", duration="next roll")
    lucky, plain = [(await robin.roll("/check", rolled="10"))["total"] for _ in range(2)]
    assert lucky - plain == 1 and await borne(robin) == {"Aim", "Guard"}
    first, second = [await robin.rolls("/attack", weapon="sword", diff=1, rolled="15 3") for _ in range(2)]
    assert first[1]["total"] - second[1]["total"] == 2 and await borne(robin) == {"Guard"}
    await table.gm("/npc add", name="Wolf 1", diff=1)
    await table.gm("/npc add", name="Wolf 2", diff=1)
    one, two = await robin.rolls("/defend", against="Wolf 1, Wolf 2", rolled="15 15")
    assert one["total"] > two["total"] and not await borne(robin)
    await robin("/undo")
    assert await borne(robin) == {"Guard"}


async def test_a_foes_next_attack_is_the_defense_against_it(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/effect add", name="Sand", bonus="-2", duration="next attack", who="Ogre")
    await table.gm("/game settings", name="foe_stats", value="shown")
    assert [(await robin.roll("/defend", against="Ogre", rolled="19"))["tn"] for _ in range(2)] == [12, 14]


async def test_armor_class_for_the_next_defense(server):
    hero, name = await play(server, "protagonist")
    await server.gm("/npc add", name="Ogre")
    await hero("/effect add", name="Parry", bonus="+4", duration="next defense")
    first, second = [await server.gm.roll("/attack", as_="Ogre", target=name, rolled="2") for _ in range(2)]
    assert first["tn"] - second["tn"] == 4


@pytest.mark.parametrize("system", ["intrigue", "protagonist", "afg"])
async def test_turns_and_scenes(server, system):
    hero, name = await play(server, system)
    await server.gm("/init start", foes="Ogre")
    await server.gm("/init set", who=name, total=30)
    await hero("/effect add", name="Taunt", duration="until Ogre’s next turn")
    await hero("/effect add", name="Stance", duration=f"until {name}'s next turn")
    await hero("/effect add", name="Mist", duration="End of Scene")
    await hero("/effect add", name="Luck", bonus="+1", duration="next roll")
    saved = await server.state()
    other = await server.other_server()
    await other.gm("/game import", file=json.dumps(saved).encode())
    assert (await other.state())["characters"][0]["effects"] == saved["characters"][0]["effects"]
    await server.gm("/init next")
    assert await borne(hero) == {"Stance", "Mist", "Luck"}
    server.dice.always(20)
    while (await server.fight())["round"] == 1:
        await server.gm("/init next")
    assert await borne(hero) == {"Mist", "Luck"}
    await server.gm("/init end")
    assert await borne(hero) == {"Luck"}
    await hero("/effect add", name="Mist", duration="end of scene")
    await server.gm("/time pass", duration="1 round")
    assert await borne(hero) == {"Luck"}


async def test_a_moves_condition_waits_for_a_turn_and_names_no_hidden_foe(table, robin):
    table.dice.always(2)
    await table.gm("/npc add", name="Drake", diff=9)
    await table.gm("/npc add", name="Lurker", diff=3, hidden=True)
    await table.gm("/npc move", name="Drake", move="Glare", condition="Hexed", duration="until Lurker's next turn")
    await table.gm("/init start", foes="Drake, Lurker")
    await table.gm("/init foes", attacks="Drake: Glare > party, Lurker > nobody")
    await robin("/defend", rolled="2")
    assert await borne(robin) == {"Hexed"} and "lurker" not in json.dumps(await robin.sheet()).casefold()
    await robin("/init done")
    assert not await borne(robin) and not [message for message in robin.sees() if "lurker" in message]
