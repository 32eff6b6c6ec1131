"""Who is there, kept places, time for part of the party, and the list of projects."""

import pytest

from tests.harness import hero


@pytest.fixture
async def wren(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    return table.players[1]


async def hit_points(table):
    return [character["hp"] for character in (await table.state())["characters"]]


async def test_party_except_and_away(table, robin, wren):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/hp", change="-1", who="The Party, except wren")
    for who in ("party except Wren and Robin", "party except Wren, Ogre", "party except Nobody"):
        assert (await table.gm("/hp", change="-1", who=who)).private
    await robin("/away")
    assert "Robin Hood is away" in await table.gm("/hp", change="-2", who="party")
    assert await hit_points(table) == [30, 7]
    await table.gm("/check", as_="Robin Hood")
    assert "away" in await wren("/party")
    for command, options in (("/check", {}), ("/attack", {"diff": 1}), ("/away", {"back": True})):
        assert "back" in await robin(command, **options) and not (await robin.sheet())["away"]
        await robin("/away")
    await table.gm("/away", who="party", back=True)
    await table.gm("/init start", foes="Ogre", who="party except Robin Hood")
    assert sorted(name for group in (await table.fight())["groups"].values() for name in group) == ["Ogre", "Wren"]


async def test_a_fight_waits_for_nobody_who_is_away(table, robin, wren):
    table.dice.always(19)
    await table.gm("/init start", foes="2 wolf 1")
    await robin("/away")
    await wren("/init done")
    await table.gm("/init foes")
    fight = await table.fight()
    assert [len(foes) for foes in fight["owed"].values()] == [2]
    await robin("/away", back=True)
    await wren("/away")
    assert (await table.fight())["round"] == 2 and (await wren.sheet())["away"]
    assert sum(roll["kind"] == "defense" for roll in (await table.gm.log())[-1]["rolls"]) == 2


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_a_move_that_waits_on_someone_who_goes_away_is_rolled(server, system):
    gm, player = server.gm, server.player
    await gm("/game start", system=system)
    await player("/character example")
    await gm("/npc add", name="Hag")
    await gm("/npc move", name="Hag", move="Song", kind="psychic", condition="Charmed")
    await gm("/use", ability="Song", as_="Hag", targets="party")
    server.dice.always(1)
    await player("/away")
    sheet = await player.sheet()
    assert sheet["away"] and [condition["name"] for condition in sheet["conditions"]] == ["Charmed"]
    await player("/undo")
    assert not (await player.sheet())["conditions"]
    assert "Song" in await gm("/time pass", duration="1 round")


async def test_kept_places(table, robin, wren):
    table.dice.always(2)
    await table.gm("/init start", foes="Ogre 4, Lair 1, Tide 1")
    await table.gm("/init set", who="Lair, Wren", total=20, keep=True)
    await table.gm("/init set", who="Tide", total=1, keep=True)
    await table.gm("/init next")
    assert "Tide" not in (go := await table.gm("/init foes")) and "Lair" not in go and "Ogre" in go
    await table.gm("/init next")
    assert not (await table.gm("/init done", who="Tide")).private
    await table.gm("/init next")
    fight = await table.fight()
    assert fight["round"] == 2
    assert fight["groups"] == {"before": ["Wren", "Lair"], "foes": ["Ogre"], "after": ["Robin Hood", "Tide"]}
    await table.gm("/init set", who="Lair", total=20)
    assert (await table.fight())["groups"]["foes"] == ["Ogre", "Lair"]


async def test_orders_for_a_foe_who_is_not_up_are_named_and_wait_for_its_turn(table, robin):
    table.dice.always(2)
    await table.gm("/init start", foes="Ogre 1, Lair 1")
    await table.gm("/npc move", name="Lair", move="Quake", damage="5")
    await table.gm("/init set", who="Lair", total=1, keep=True)
    assert "Lair has no turn now" in await table.gm("/init foes", attacks="Ogre > nobody, Lair: Quake > party")
    assert "Quake" in await table.gm("/init foes")
    assert "Quake" in await robin.press("Defend")


@pytest.mark.parametrize("total", [20, 1])
async def test_a_player_rolls_their_own_defense_against_a_foe_with_a_kept_place(table, robin, total):
    table.dice.always(2)
    await table.gm("/init start", foes="Lair 4")
    await table.gm("/init set", who="Lair", total=total, keep=True)
    go = await table.gm("/init foes")
    assert "Defend" in go.buttons and (await robin.sheet())["hp"] == 31
    await robin.press("Defend", on=go)
    assert (await robin.sheet())["hp"] < 31 and (await table.gm("/init foes")).private


async def test_rest_does_not_pass_the_time_twice(table, robin, wren):
    await table.gm("/hp", change="=1", who="party")
    await table.gm("/effect add", name="Torch", duration="5h", who="party")
    await table.gm("/clock add", name="Dawn", size=9, every="1 hour")
    assert "Rest" not in (await table.gm("/time pass", duration="1 round")).buttons
    rest = table.gm.button("Rest", on=await table.gm("/time pass", duration="2h"))
    assert (await robin.press(rest)).private
    table.dice.script(*[2] * 8)
    await rest()
    assert (await rest()).private
    await table.gm("/time pass", duration="1h", who="Wren")
    table.dice.script(3, 3)
    await table.gm.press("Rest")
    state = await table.state()
    assert await hit_points(table) == [5, 8]
    assert [character["effects"][0]["rounds"] for character in state["characters"]] == [1799, 1199]
    assert (state["clock"], state["clocks"][0]["filled"]) == (1201, 2)
    await table.gm("/undo")
    assert await hit_points(table) == [5, 5]


async def test_the_list_of_projects(server):
    gm, player = server.gm, server.player
    await gm("/game start", system="protagonist")
    await player("/character example")
    await gm("/scene project", name="Cipher", thresholds="20: a map; 77: a name")
    listed = await player("/scene projects")
    assert "Cipher" in listed and 20 not in listed and not listed.buttons
    own = await gm("/scene projects")
    assert own.private and 20 in own
    assert "a map" in await gm.submit(await gm.press("Set total", on=own), total="25")
    await player("/check", project="Cipher", secret="blind")
    assert (await gm.submit(await gm.press("Set total", on=own), total="61")).private
    assert (await server.state())["projects"][0]["total"] == 61 and 61 not in await player("/scene projects")
    await gm.press("End", on=own)
    assert not (await server.state())["projects"]
    await gm("/undo")
    assert (await server.state())["projects"][0]["total"] == 61
