import pytest

from tests.harness import hero


async def defense(person):
    return (await person.roll("/defend", rolled="10"))["total"]


async def test_new_armor_is_worn_at_once_and_one_suit_at_a_time(robin):
    await robin("/gear add", item="Heavy Armour")
    await robin("/gear add", item="shield")
    assert await defense(robin) == 19
    await robin("/gear equip", item="greenwood leathers")
    assert await defense(robin) == 15
    await robin("/gear equip", item="light armor", off=True)
    await robin("/gear remove", item="buckler")
    assert await defense(robin) == 12


@pytest.mark.parametrize(
    ("options", "weapon", "totals"),
    [
        ({"item": "Elven Longbow"}, "elven", [15, 3]),
        ({"item": "mace", "bonus": "+2"}, "mace", [17, 5]),
        ({"item": "sword +1"}, "sword +1", [16, 5]),
        ({"item": "Widow’s Kiss", "damage": "1d8+2"}, "widow's kiss", [15, 5]),
    ],
)
async def test_a_weapon_of_ones_own(robin, options, weapon, totals):
    await robin("/gear add", **options)
    assert [roll["total"] for roll in await robin.rolls("/attack", weapon=weapon, rolled="10 3")] == totals


async def test_a_readied_weapon_is_the_default(robin):
    await robin("/gear equip", item="staff")
    assert "with the staff" in await robin("/attack")


async def test_plain_things_and_slips(robin):
    assert "longbow" in await robin("/gear add", item="longbwo")
    await robin("/gear add", item="rope")
    assert "neither a weapon" in await robin("/gear equip", item="rope")
    assert "Did you mean dagger" in await robin("/gear remove", item="dager")
    assert (await robin("/gear add", item="wand", damage="zap")).private
    assert [item["name"] for item in (await robin.sheet())["gear"]][5:] == ["longbwo", "rope"]


async def test_ranges_follow_the_units(table, robin):
    assert "110 m" in await robin.press("Gear", on=await robin("/sheet"))
    await table.gm("/game settings", name="units", value="imperial")
    assert "360 ft" in await robin.press("Gear", on=await robin("/sheet"))
    assert "60 ft" in await robin("/gear add", item="spear", range="short throwing")


async def test_armor_that_is_handed_over_is_worn_by_neither(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await robin("/gear give", item="light armor", to="Wren")
    assert (await robin("/gear remove", item="light armor", who="Wren")).private
    assert (await defense(robin), await defense(wren)) == (12, 10)


@pytest.mark.parametrize(("command", "key", "most"), [("/hp", "hp", 31), ("/rp", "rp", 7)])
async def test_points_change_within_their_bounds(table, robin, command, key, most):
    table.dice.script(2)
    for change, expected in [("−3", most - 3), ("+1d6", most - 1), ("+9", most), ("-99", 0), ("= 4", 4)]:
        await robin(command, change=change)
        assert (await robin.sheet())[key] == expected
    refusal = await robin(command, change="5")
    assert refusal.private and all(spelling in refusal for spelling in ("+5", "-5", "=5"))


async def test_a_defeated_character_recovers_when_the_gm_says_so(table, robin):
    assert "defeated" in await robin("/hp", change="-40")
    assert (await robin("/attack")).private and (await robin("/rest", hours=1)).private
    await table.gm("/rest", hours=1, rolled="3 1")
    assert (await robin.sheet())["hp"] == 3


async def test_the_dead_do_not_heal(robin):
    await robin("/character edit", field="dead", value="yes")
    await robin("/hp", change="+5")
    assert (await robin.sheet())["hp"] == 0


async def test_a_rest_rolls_two_dice_an_hour_for_each_and_passes_their_time(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 3))
    await table.gm("/hp", change="=1", who="party")
    await table.gm("/rp", change="=0", who="party")
    await table.gm("/condition add", name="Prone", who="party", duration="2h")
    await table.gm("/condition add", name="Hexed", who="party")
    await robin("/rest", hours=2, rolled="4 1 5 2")
    sheets = [await robin.sheet(), await wren.sheet()]
    assert [(sheet["hp"], sheet["rp"], len(sheet["conditions"])) for sheet in sheets] == [(10, 3, 1), (1, 0, 2)]
    await table.gm("/rest", hours=720)
    assert [((await person.sheet())["hp"], (await person.sheet())["rp"]) for person in (robin, wren)] == [
        (31, 7),
        (9, 3),
    ]


async def test_an_item_with_too_long_a_name_is_refused_in_plain_words(robin):
    assert (await robin("/gear add", item="x" * 51)).text == "A name needs 1 to 50 characters."
