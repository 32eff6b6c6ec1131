"""Making things, handing them over and using them."""

import pytest

from tests.play.abilities.stage import asks_first, cast, fight, hp, rp, timers, total, use


async def gear_of(person):
    return {item["name"]: item.get("charges") for item in (await person.sheet())["gear"]}


async def test_anyone_can_drink_a_potion_once_at_its_own_level(table):
    ilse = await cast(table, "Cleric", 5, "Brew Potion", "Heal", "Blessing")
    wren = await cast(table, "Rogue", 4, seat=1, name="Wren")
    await ilse.choose("Heal", on=await ilse("/use", ability="Brew Potion", level=2))
    await table.gm("/time pass", duration="2 days")
    await ilse("/gear give", item="Potion of Heal", to="Wren")
    await wren("/hp", change="=1")
    await use(wren, "Potion of Heal")
    assert (await hp(table, "Wren"), await rp(wren), await rp(ilse), await gear_of(wren)) == (3, 4, 4, {})
    await wren("/undo")
    await use(wren, "Heal")
    assert (await wren("/use", ability="Potion of Heal")).private


async def test_an_item_is_emptied_and_recharged_up_to_its_first_charges(table):
    ilse = await cast(table, "Magic-User", 3, "Enchant Item", "Fly", "Recharge Magic")
    await use(ilse, "Enchant Item", option="Fly")
    table.dice.script(1)
    await table.gm("/time pass", duration="3 weeks")
    await use(ilse, "Talisman of Fly")
    assert "no charges" in await ilse("/use", ability="Talisman of Fly")
    await use(ilse, "Recharge Magic")
    assert asks_first(await ilse("/use", ability="Recharge Magic"))
    assert (await gear_of(ilse), await rp(ilse)) == ({"Talisman of Fly": 1}, 1)


async def test_enchanted_armor_is_better_and_a_weapons_plus_is_a_bonus(table):
    gear = ["mace", "light armor", "shield"]
    ilse = await cast(table, "Magic-User", 25, "Enchant Armor", "Enchant Weapon", gear=gear)
    for ability in ("Enchant Armor", "Enchant Weapon"):
        assert "7 days" in await use(ilse, ability)
    await table.gm("/time pass", duration="7 days")
    assert await total(ilse, "/defend") == 10 + 2 + 1 + 1
    attack, damage = await ilse.rolls("/attack", bonus="+2", rolled="10 3")
    assert (attack["total"], damage["total"]) == (10 + 25 + 2, 3 + 1)


@pytest.mark.parametrize(("face", "left"), [("3", {}), ("4", {"Paralyzed": 60})])
async def test_a_dose_needs_the_hit_and_the_resist_roll_with_every_d20_first(table, face, left):
    ilse = await cast(table, "Rogue", 12, "Poison Use", gear=["mace"])
    await table.gm("/npc add", name="Duke", diff=6)
    assert "1 hour" in await use(ilse, "Poison Use", option="Paralyzed")
    await table.gm("/time pass", duration="1h")
    await ilse("/attack", target="Duke", with_="Paralyzing Poison", rolled="2")
    await ilse("/attack", target="Duke", rolled=f"15 {face} 6")
    assert (await hp(table, "Duke"), await timers(table, "Duke"), await timers(table, "Ilse")) == (18, left, {})


async def test_a_deadly_dose_adds_its_level_once(table):
    ilse = await cast(table, "Rogue", 4, "Poison Use", gear=["mace"])
    await use(ilse, "Poison Use")
    await table.gm("/time pass", duration="6 days")
    await use(ilse, "Deadly Poison")
    assert [(await ilse.rolls("/attack", rolled="15 3"))[1]["total"] for _ in range(2)] == [7, 3]


async def test_long_work_is_not_for_a_fight(table):
    ilse = await cast(table, "Rogue", 4, "Poison Use")
    await fight(table, "rat 1")
    assert (await ilse("/use", ability="Poison Use")).private and await rp(ilse) == 4
