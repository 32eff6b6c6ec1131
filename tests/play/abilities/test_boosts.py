"""Metamagic, Wild Surge and Pact Boon."""

import pytest

from tests.play.abilities.stage import cast, fight, hp, rp, timers, total, use

KNOWN = ["Metamagic", "Wild Surge", "Pact Boon", "Eldritch Blast", "Intelligent", "Hex", "Banish"]


@pytest.fixture
async def ilse(table):
    await table.gm("/npc add", name="Imp", diff=1, hp=50, count=8, traits="demon")
    table.dice.always(15)
    return await cast(table, "Magic-User", 4, *KNOWN)


async def test_metamagic_doubles_one_property_only(table, ilse):
    await use(ilse, "Metamagic", option="duration")
    assert await total(ilse, "/use", ability="Hex", targets="Imp 1") == 14
    assert await timers(table, "Imp 1") == {"Hexed": 70}
    await use(ilse, "Metamagic", option="damage")
    await ilse.press("Confirm", on=await ilse("/use", ability="Intelligent"))
    assert (await timers(table, "Ilse"), await total(ilse, "/check", what="logic")) == ({"Intelligent": 40}, 18)


async def test_metamagic_for_targets_and_range(table, ilse):
    await use(ilse, "Metamagic", option="targets")
    await use(ilse, "Eldritch Blast", targets=", ".join(f"Imp {n}" for n in range(1, 9)))
    assert await hp(table, "Imp 8") == 47
    await use(ilse, "Metamagic", option="range")
    assert "24 m" in await use(ilse, "Banish", targets="Imp 1")


async def test_a_surge_of_6_replaces_the_1_and_only_the_highest_boost_counts(table, ilse):
    await use(ilse, "Pact Boon")
    await use(ilse, "Wild Surge", rolled="6")
    assert (await ilse("/sheet")).text.count("LVL, 1 use") == 1
    await use(ilse, "Eldritch Blast", targets="Imp 1")
    assert (await hp(table, "Imp 1"), await timers(table, "Ilse")) == (50 - 14, {"Pact Boon": 2400})


async def test_a_boost_and_its_spell_are_the_rounds_one_use(table, ilse):
    await fight(table, "Imp 1")
    await use(ilse, "Wild Surge", rolled="5")
    assert (await ilse("/use", ability="Wild Surge")).private
    await use(ilse, "Hex")
    assert (await ilse("/use", ability="Intelligent")).private
    assert await rp(ilse) == 3


async def test_a_boost_is_for_its_own_role(table):
    sheet = {"system": "intrigue", "name": "Ilse", "roles": {"Magic-User": 2, "Rogue": 2}}
    await table.player.upload(sheet | {"abilities": ["Wild Surge", "Stealth"]})
    await use(table.player, "Wild Surge", rolled="5")
    await use(table.player, "Stealth")
    assert await timers(table, "Ilse") == {"Wild Surge": None, "Stealth": 20}


async def test_role_points_stay_between_none_and_all(table):
    ilse = await cast(table, "Magic-User", 1, "Unleash Chaos")
    await use(ilse, "Unleash Chaos", rolled="5")
    assert await rp(ilse) == 1
    await use(ilse, "Unleash Chaos", rolled="2")
    assert await rp(ilse) == 0
