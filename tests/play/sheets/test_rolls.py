"""How a roll is added up. Robin Hood: Fighter 5, Rogue 2, +5 Attack, +2 Defense, light armor."""

import pytest

from tests.harness import hero


@pytest.mark.parametrize(
    ("options", "total", "tn", "outcome"),
    [
        ({"rolled": "10"}, 15, 15, "success"),
        ({"rolled": "9"}, 14, 15, "failure"),
        ({"rolled": "10", "using": "rog", "diff": 2}, 12, 12, "success"),
        ({"rolled": "10", "using": "none", "tn": 10}, 10, 10, "success"),
        ({"rolled": "10", "what": "Rogue tricks"}, 12, 15, "failure"),
        ({"rolled": "20", "diff": 120}, 25, 130, "critical"),
        ({"rolled": "1", "tn": 2}, 6, 2, "fumble"),
        ({"rolled": "1 20", "edge": "advantage"}, 25, 15, "critical"),
        ({"rolled": "1 20", "edge": "disadvantage"}, 6, 15, "fumble"),
        ({"rolled": "10 3", "bonus": "1d4"}, 18, 15, "success"),
    ],
)
async def test_an_action_roll(robin, options, total, tn, outcome):
    roll = await robin.roll("/check", **options)
    assert (roll["total"], roll["tn"], roll["outcome"]) == (total, tn, outcome)


@pytest.mark.parametrize(
    "options", [{"diff": 2, "tn": 12}, {"tn": "hard"}, {"using": "Cleric"}, {"rolled": "21"}, {"mode": "take 10"}]
)
async def test_a_bad_roll_is_refused_and_not_logged(robin, options):
    assert (await robin("/check", **options)).private
    assert not any(entry["rolls"] for entry in await robin.log())


async def test_the_role_and_an_ability_both_count_but_only_one_bonus(robin):
    await robin("/use", ability="Stealth")
    card = await robin("/check", what="hide", using="Rogue", bonus="+1", rolled="10")
    assert "d20 (10) + 2 Rogue + 2 Stealth" in card and "situational +1 (Stealth is higher)" in card


async def test_an_armed_strike_shows_every_modifier_and_its_role_point(robin):
    await robin("/condition add", name="Hexed")
    await robin("/use", ability="Strike to Kill")
    card = await robin("/attack", diff=4, rolled="12 4")
    for part in (19, "+ 5 Attack", "+ 5 Strike to Kill", "− 3 Hexed", "9 damage", "Role points 6/7"):
        assert part in card


@pytest.mark.parametrize(("setting", "total"), [("add", 7), ("worst", 12)])
async def test_penalties(table, robin, setting, total):
    await table.gm("/game settings", name="penalties", value=setting)
    for name in ("Hexed", "Hexed", "Infected"):
        await robin("/condition add", name=name)
    assert (await robin.roll("/attack", range="shooting", rolled="10"))["total"] == total


@pytest.mark.parametrize(("setting", "totals"), [("off", [15, 14]), ("on", [17, 15])])
async def test_armor_competes_with_other_bonuses_unless_it_stacks(table, robin, setting, totals):
    await table.gm("/game settings", name="armor_stacks", value=setting)
    assert [(await robin.roll("/defend", bonus=bonus, rolled="10"))["total"] for bonus in ("+3", "+1")] == totals


@pytest.mark.parametrize(
    ("gear", "bonus"),
    [([], 0), (["shield"], 1), (["light armor"], 2), (["medium armor", "shield"], 5), (["heavy armor"], 6)],
)
async def test_armor_counts_against_weapons_only(table, gear, bonus):
    await table.player.upload(hero("Brakka", "Fighter", 3, gear=gear))
    kinds = ("melee", "ranged", "psychic", "hazard")
    totals = [(await table.player.roll("/defend", kind=kind, rolled="10"))["total"] for kind in kinds]
    assert totals == [10 + bonus, 10 + bonus, 10, 10]


@pytest.mark.parametrize(
    ("kind", "lost"), [("melee", [0, 0, 5, 10]), ("psychic", [0, 0, 5, 10]), ("hazard", [0, 2, 5, 10])]
)
async def test_damage_taken_on_a_20_a_success_a_failure_and_a_1(robin, kind, lost):
    for face, expected in zip((20, 12, 9, 1), lost, strict=True):
        await robin("/hp", change="=31")
        await robin("/defend", kind=kind, diff=4, rolled=face)
        assert 31 - (await robin.sheet())["hp"] == expected


async def test_a_hazards_damage_is_editable_and_a_save_does_none(robin):
    await robin("/defend", kind="hazard", diff=1, damage="2d6", rolled="15 3 4")
    await robin("/save", diff=8, rolled="2")
    assert (await robin.sheet())["hp"] == 28


WEAPONS = {
    -2: "punch, kick, headbutt",
    -1: "club, dagger, javelin, sling stone, staff, torch",
    0: "hand axe, lance, mace, short sword, spear, war hammer, crossbow, longbow, short bow, pistol",
    1: "battle axe, flask of burning oil, rifle, sword",
    2: "pole arm, two-handed maul, two-handed sword, two-handed axe, shotgun, beam weapon",
    5: "grenade",
    10: "rocket launcher, hurled boulder",
    20: "bolt of lightning",
    30: "light artillery, LAW, small missile, trebuchet",
    40: "heavy artillery, plasma gun",
    80: "starship beam cannon",
}


async def test_the_damage_of_all_40_weapons(table):
    player = table.player
    await player.upload(hero("Brakka", "Fighter", 1))
    expected = {name: 4 + plus for plus, names in WEAPONS.items() for name in names.split(", ")}
    for name in expected:
        await player("/gear add", item=name)
        assert "not on" not in await player("/attack", weapon=name, rolled="19 4")
    dealt = [roll["total"] for entry in await player.log() for roll in entry["rolls"] if roll["kind"] == "damage"]
    assert len(expected) == 40 and dict(zip(expected, dealt, strict=True)) == expected


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ({"weapon": "punch", "rolled": "20"}, [4]),
        ({"weapon": "kick", "rolled": "19 1"}, [0]),
        ({"weapon": "psychic", "rolled": "19 3"}, [3]),
        ({"weapon": "Shortbow", "rolled": "19 3"}, [3]),
        ({"weapon": "light crossbow", "rolled": "19 3"}, [3]),
        ({"weapon": "dagger", "with_": "Strike to Kill", "rolled": "19 1"}, [5]),
        ({"weapon": "sword", "with_": "Sneak Attack", "rolled": "20"}, [11]),
        ({"weapon": "sword", "tn": 2, "rolled": "1"}, []),
    ],
)
async def test_damage_dealt(robin, options, damage):
    assert [roll["total"] for roll in (await robin.rolls("/attack", **options))[1:]] == damage


async def test_shooting_range_goes_by_distance_and_only_warns(robin):
    assert (await robin.roll("/attack", weapon="longbow", rolled="10"))["total"] == 15
    assert (await robin.roll("/attack", weapon="longbow", range="shooting", rolled="10"))["total"] == 13
    assert "does not usually carry" in await robin("/attack", weapon="sword", range="shooting")
    assert (await robin.roll("/defend", diff=4, range="shooting", rolled="10"))["tn"] == 12


@pytest.mark.parametrize(
    ("setting", "allowed"), [("everyone", [True, True]), ("gm", [False, True]), ("nobody", [False, False])]
)
async def test_who_may_enter_dice_by_hand(table, robin, setting, allowed):
    await table.gm("/game settings", name="hand_rolls", value=setting)
    cards = [await person("/check", as_="Robin Hood", rolled="10") for person in (robin, table.gm)]
    assert ["entered by hand" in card and not card.private for card in cards] == allowed
    assert (await robin("/rest", hours=1, rolled="6 6")).private != allowed[0]


async def test_a_bonus_or_an_edge_among_the_words_counts(table, robin):
    assert (await robin.roll("/check", what="climb +2", rolled="10"))["total"] == 17
    assert (await robin.roll("/save", what="fear with advantage", rolled="3 10"))["total"] == 12
    assert (await robin.roll("/contest", against="+1", what="climb -1", rolled="10 2"))["total"] == 14
    table.dice.script(10)
    assert "17 against 12" in await robin.press("Roll", on=await table.gm("/ask", what="climb +2", diff=2))
