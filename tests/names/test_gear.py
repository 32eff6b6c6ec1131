"""Gear and proficiencies as players write them."""

import pytest

from rules.actors import gear, item_names
from rules.base.errors import Refusal
from rules.rolls import modifiers
from rules.state.requests import Request
from rules.systems.intrigue.rolls import hits
from rules.systems.protagonist import armor
from tests.harness import hero
from tests.names.worlds import seated, world_of
from tests.play.scored import example, seat


@pytest.mark.parametrize(
    ("typed", "title", "damage", "defense"),
    [
        ("+2 dagger", "dagger +2", "1d6-1", None),
        ("dagger (+1)", "dagger +1", "1d6-1", None),
        ("sword -1", "sword −1", "1d6+1", None),
        ("+1 chainmail", "medium armor +1", None, 4),
        ("Sword of Kings +1", "Sword of Kings +1", "1d6+1", None),
        ("suit of plate armor", "suit of plate armor", None, 6),
        ("Crossbow, light", "Crossbow, light", "1d6", None),
        ("scroll of shield", "scroll of shield", None, None),
        ("Potion of heavy armor", "Potion of heavy armor", None, None),
        ("potion heavy armor", "potion heavy armor", None, None),
        ("AK-47", "AK-47", None, None),
    ],
)
def test_what_an_item_is(typed, title, damage, defense):
    world = world_of()
    in_a_file = seated(world, hero("Wren", "Rogue", 1, gear=[typed])).gear.values()
    for item in (gear.named(world, typed), *in_a_file):
        assert (item.plus, item.damage, item.armor) == (item_names.without_bonus(title)[1], damage, defense)
    assert gear.title(gear.named(world, typed)) == title


@pytest.mark.parametrize(
    ("carried", "typed", "used"),
    [
        (["Elven Longbow +2"], "longbow", "Elven Longbow +2"),
        (["Elven Longbow +2"], "bow", "Elven Longbow +2"),
        (["dagger", "+2 dagger"], "+2 dagger", "dagger +2"),
        (["+2 dagger", "dagger"], "knife", "dagger"),
        (["+2 dagger"], "knife", "dagger +2"),
        ([], "+1 mace", "mace +1"),
    ],
)
def test_which_weapon_is_meant(carried, typed, used):
    world = world_of()
    wren = seated(world, hero("Wren", "Rogue", 1), *carried)
    assert gear.title(hits.weapon_for(world, wren, typed)) == used


def test_no_guess_between_two_weapons_and_no_silence_on_a_better_one():
    world = world_of()
    wren = seated(world, hero("Wren", "Rogue", 1), "Elven Longbow +2", "Yew Longbow", "dagger", "dagger +1")
    with pytest.raises(Refusal, match=r"Elven Longbow \+2 or Yew Longbow"):
        hits.weapon_for(world, wren, "longbow")
    assert hits.weapon_for(world, wren, "dagger").plus == 0
    assert "dagger +1" in world.card.notes[-1]


@pytest.mark.parametrize(
    ("proficiency", "item", "form", "added"),
    [
        ("Longswords", "longsword", "melee", 3 + 4),
        ("long swords", "Longsword +1", "melee", 3 + 4 + 1),
        ("Swords", "rapier", "melee", 3 + 4),
        ("Axes", "greataxe", "melee", 3 + 4),
        ("martial weapons", "warhammer", "melee", 3 + 4),
        ("simple weapons", "warhammer", "melee", 3),
        ("Longswords", "shortsword", "melee", 3),
        ("Bows", "Longbow +1", "ranged", 1 + 4 + 1),
        ("Bows", "+2 Bow of the North", "ranged", 1 + 4 + 2),
        ("Bows", "Crossbow, light", "ranged", 1),
        ("light crossbows", "Crossbow, light", "ranged", 1 + 4),
        ("ranged", "darts", "ranged", 1 + 4),
        ("Knives", "throwing knives", "ranged", 1 + 4),
    ],
)
def test_a_protagonists_weapons(proficiency, item, form, added):
    world = world_of("protagonist")
    cassia = seated(world, example("protagonist", proficiencies=[proficiency]), item)
    assert gear.describe(world, *cassia.gear.values()).endswith(f"({form})")
    for typed in ("", item):
        plan = world.system.plan(world, cassia, Request(kind="attack", weapon=typed))
        assert modifiers.added(plan.modifiers) == added


def test_the_magic_of_a_protagonists_armor():
    world = world_of("protagonist")
    cassia = seated(world, example("protagonist"), "+1 chainmail", "scroll of shield +1")
    assert armor.armor_class(cassia) == 11 + 1
    gear.customize(shield := gear.named(world, "shield +1"), "", 2, None)
    gear.give(world, cassia, shield)
    assert armor.armor_class(cassia) == 11 + 1 + 3


async def test_the_weapon_in_hand(table):
    wren = table.player
    await wren.upload(hero("Wren", "Rogue", 3, gear=["sword"]))

    async def attack(**options):
        return (await wren("/attack", diff=1, rolled="10 3", **options)).text

    assert "with the mace" in await attack(weapon="mace")
    assert "with the sword" in await attack()
    await wren("/gear equip", item="sword", off=True)
    assert "with a punch" in await attack()
    assert "damage:1d6" in await wren("/gear add", item="rapier +1")
    assert "damage:1d6" in await wren("/gear equip", item="rapier")
    assert "damage:1d6" in await attack(weapon="rapier")
    await wren("/gear add", item="rapier +1", damage="1d8")
    await wren("/gear equip", item="rapier")
    assert [roll["total"] for roll in await wren.rolls("/attack", diff=1, rolled="10 3")] == [14, 4]
    assert [item["name"] for item in (await wren.sheet())["gear"]] == ["sword", "rapier"]
    assert "+1 in its name is not counted" in await wren("/gear add", item="Ring of Luck +1")


async def test_a_protagonist_readies_and_puts_away(server):
    cassia = await seat(server, "protagonist")
    await cassia("/gear add", item="longsword", bonus="1")
    assert "ranged" in await cassia("/gear add", item="darts")
    await cassia("/gear equip", item="darts")
    assert (await cassia.roll("/attack", tn="30", rolled="10"))["total"] == 10 + 1
    await cassia("/gear equip", item="darts", off=True)
    assert "(unarmed)" in await cassia("/attack", tn="30", rolled="10")
    assert (await cassia.roll("/attack", weapon="sword", tn="30", rolled="10"))["total"] == 10 + 3 + 4 + 1
