"""Fights in the systems that keep a turn list."""

import pytest

from tests.play.scored import example, scores, seat


@pytest.fixture(params=["afg", "protagonist"])
async def fight(server, request):
    """Ash 15, the goblins 12, Bryn 12 (made before them) and the ogre 3."""
    await server.gm("/game start", system=request.param)
    for person, name in zip(server.players, ("Ash", "Bryn"), strict=False):
        await person.upload(example(request.param, name=name, scores=scores()))
    server.dice.script(15, 12, 10, 4)
    await server.gm("/init start", foes="3 goblin 2, ogre -1")
    return server


async def order(table):
    return list((await table.fight())["groups"])


async def turns(table, count):
    seen = []
    for _ in range(count):
        await table.gm("/init next")
        now = await table.fight()
        seen.append((now["round"], now["up"]))
    return seen


async def test_like_foes_share_a_turn_and_the_order_holds(fight):
    groups = (await fight.fight())["groups"]
    assert list(groups.values()) == [["Ash"], ["Bryn"], ["Goblin 1", "Goblin 2", "Goblin 3"], ["Ogre"]]
    assert await turns(fight, 5) == [(1, "Bryn"), (1, "Goblin 1"), (1, "Ogre"), (2, "Ash"), (2, "Bryn")]


async def test_the_one_who_is_up_can_be_removed(fight):
    await fight.players[0]("/init done")
    await fight.gm("/init remove", who="Bryn")
    assert (await fight.fight())["up"] == "Goblin 1"
    await fight.gm("/init remove", who="Goblin 1")
    assert (await fight.fight())["up"] == "Goblin 2"
    await fight.gm("/init next")
    await fight.gm("/npc remove", name="Ogre")
    now = await fight.fight()
    assert (now["round"], now["up"]) == (2, "Ash")


async def test_a_latecomer_joins_its_kind_or_waits_for_its_place(fight):
    await fight.gm("/init next")
    fight.dice.script(20)
    await fight.gm("/init add", foes="1 goblin 2, wolf 0")
    assert await order(fight) == ["Wolf", "Ash", "Bryn", "Goblin 1", "Ogre"]
    assert await turns(fight, 3) == [(1, "Goblin 1"), (1, "Ogre"), (2, "Wolf")]


async def test_setting_initiative_costs_nobody_a_turn(fight):
    await fight.gm("/init set", who="Ogre", total=20)
    assert (await fight.fight())["up"] == "Ogre"
    await turns(fight, 1)
    await fight.gm("/init set", who="Ash", total=1)
    assert await turns(fight, 3) == [(1, "Bryn"), (1, "Goblin 1"), (2, "Ogre")]


async def test_a_duration_covers_that_many_of_its_bearers_turns(fight):
    ash, bryn = fight.players[:2]
    await ash("/init done")
    await fight.gm("/condition add", name="dazed", who="Ash, Bryn", duration="1 round")
    await turns(fight, 3)
    assert [len((await person.sheet())["conditions"]) for person in (ash, bryn)] == [1, 0]
    await turns(fight, 4)
    assert (await ash.sheet())["conditions"] == []


async def test_initiative_is_a_dexterity_check_that_leaves_aid_alone(server):
    dagna = await seat(server, "afg")
    await server.players[1]("/character new", quick="Thief")
    await server.players[1]("/aid", who="Dagna", using="Str", rolled="20")
    server.dice.script(9, 3, 11)
    rolls = await server.gm.rolls("/init start")
    assert [(roll["dice"], roll["total"]) for roll in rolls] == [([9], 9), ([3, 11], 13)]
    assert len((await dagna.sheet())["effects"]) == 1


async def test_the_boards_attack_button_takes_the_turn(server):
    cassia = await seat(server, "protagonist")
    await cassia("/gear add", item="gladius", damage="1d6+3")
    await server.gm("/npc add", name="Bandit", ac=12, hp=11)
    server.dice.script(15, 5, 10, 2)
    await server.gm("/init start", foes="Bandit")
    await cassia.press("Attack")
    assert ((await server.npc("Bandit"))["hp"], (await server.fight())["up"]) == (6, "Bandit")
