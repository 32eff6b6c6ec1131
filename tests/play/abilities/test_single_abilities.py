"""Abilities with a ruling of their own."""

import pytest

from tests.play.abilities.stage import asks_first, cast, fight, find, hp, rp, timers, total, use


@pytest.fixture
async def orcs(table):
    await table.gm("/npc add", name="Orc", diff=2, hp=37, count=3)


async def test_only_the_gm_can_stretch_heal_past_the_body(table):
    ilse = await cast(table, "Cleric", 3, "Heal")
    await ilse("/condition add", name="Afraid")
    assert (await ilse("/use", ability="Heal", option="Afraid")).private
    await use(table.gm, "Heal", option="Afraid", as_="Ilse")
    assert await timers(table, "Ilse") == {}


async def test_a_rangers_heal_ends_any_condition_and_asks_which(table):
    ilse = await cast(table, "Fighter", 3, "Heal")
    for name in ("Afraid", "Lost"):
        await ilse("/condition add", name=name)
    await ilse.choose("Lost", on=await ilse("/use", ability="Heal", option="cure"))
    assert await timers(table, "Ilse") == {"Afraid": None}


async def test_endurance_holds_a_condition_off_without_curing_it(table):
    ilse = await cast(table, "Fighter", 2, "Iron Body")
    await ilse("/condition add", name="Infected")
    await use(ilse, "Iron Body", option="ignore")
    assert await total(ilse, "/check") == 12
    await table.gm("/time pass", duration="2h")
    assert await total(ilse, "/check") == 9


async def test_invisibility_shows_on_weapon_rolls(table):
    ilse = await cast(table, "Magic-User", 2, "Invisibility")
    await use(ilse, "Invisibility")
    for command in ("/attack", "/defend"):
        assert "Invisibility" in await ilse(command, diff=0)


async def test_rage_bars_spells_and_no_other_magic(table):
    ilse = await cast(table, "Fighter", 4, "Rage", "Oath", "Ki Strike", "Fly")
    await use(ilse, "Rage")
    assert "cannot cast spells" in await ilse("/use", ability="Fly")
    await use(ilse, "Oath")
    await use(ilse, "Ki Strike")


async def test_sleep_spends_its_total_in_the_order_named_and_damage_wakes(table, orcs):
    ilse = await cast(table, "Magic-User", 5, "Sleep")
    question = await ilse("/use", ability="Sleep", targets="Orc 3, Orc 2, Orc 1", rolled="15")
    await ilse.press("Confirm", on=question)
    await ilse("/attack", target="Orc 2", weapon="mace", rolled="2 1")
    assert [await timers(table, f"Orc {n}") for n in (1, 2, 3)] == [{}, {}, {"Unconscious": 50}]


async def test_webbing_is_escaped_on_15(table, orcs):
    ilse = await cast(table, "Magic-User", 5, "Webbing")
    await use(ilse, "Webbing", targets="Orc 1", rolled="15")
    for face, held in (("12", True), ("13", False)):
        await table.gm("/check", what="break free", as_="Orc 1", rolled=face)
        assert ("Pinned" in await timers(table, "Orc 1")) == held


async def test_a_barrage_repeats_for_an_action_and_no_role_point(table):
    ilse = await cast(table, "Magic-User", 2, "Telekinetic Barrage")
    await fight(table, "giant 8")
    repeat = ilse.button("Repeat", on=await use(ilse, "Telekinetic Barrage", rolled="19 3"))
    for _ in range(2):
        await table.gm("/init next")
        table.dice.script(19, 3)
        await repeat()
        assert (await table.fight())["up"] == "foes"
    await table.gm("/init next")
    assert (await repeat()).private
    assert (await hp(table, "Giant"), await rp(ilse)) == (32 - 3 * 2, 1)


async def test_a_trap_is_its_own_attacker_and_springs_once(table, orcs):
    ilse = await cast(table, "Rogue", 3, "Set Trap")
    wren = await cast(table, "Fighter", 3, seat=1, name="Wren")
    await ilse("/condition add", name="Shocked")
    attack, damage = await ilse.rolls("/use", ability="Set Trap", targets="Orc 1", rolled="9 2")
    assert (attack["total"], damage["total"], await rp(ilse)) == (12, 5, 2)
    spring = ilse.button("Spring it", on=await use(ilse, "Set Trap"))
    asked = await ilse.choose("Wren", on=await spring())
    table.dice.script(12, 2)
    assert "12 against 13" in await wren.press("Confirm", on=asked)
    assert (await spring()).private and (await hp(table, "Wren"), await rp(ilse)) == (10, 1)


async def test_deception_is_for_ordinary_people(table, orcs):
    ilse = await cast(table, "Rogue", 3, "Deception")
    await table.gm("/npc add", name="Maid", diff=1)
    assert asks_first(await ilse("/use", ability="Deception", targets="Orc 1"))
    await use(ilse, "Deception", targets="Maid")
    assert await timers(table, "Ilse") == {"Deception": 20}


async def test_song_of_rest_follows_each_rest_once(table):
    ilse = await cast(table, "Rogue", 3, "Song of Rest")
    wren = await cast(table, "Fighter", 3, seat=1, name="Wren")
    await wren("/hp", change="=1")
    assert asks_first(await ilse("/use", ability="Song of Rest"))
    await ilse("/rest", hours=1)
    await use(ilse, "Song of Rest")
    assert asks_first(await ilse("/use", ability="Song of Rest")) and await hp(table, "Wren") == 4


async def test_cures_stop_at_the_users_level_and_dispel_ends_a_whole_spell(table, orcs):
    ilse = await cast(table, "Magic-User", 4, "Steal Senses", "Dispel Magic")
    odo = await cast(table, "Magic-User", 3, "Dispel Magic", "Neutralize Poison", seat=1, name="Odo")
    await odo("/condition add", name="Poisoned", diff=4)
    await use(ilse, "Steal Senses", targets="Orc 1", rolled="15")
    await use(ilse, "Steal Senses", targets="Orc 2", rolled="15", level=3)
    assert asks_first(await odo("/use", ability="Neutralize Poison"))
    assert asks_first(await odo("/use", ability="Dispel Magic", targets="Orc 1"))
    assert asks_first(await ilse("/use", ability="Dispel Magic", targets="Orc 1"))  # her own spell
    await use(odo, "Dispel Magic", targets="Orc 2")
    assert not (await find(table, "Orc 2"))["conditions"]


async def test_regeneration_heals_once_a_round(table):
    ilse = await cast(table, "Magic-User", 4, "Regeneration")
    await table.gm("/character edit", field="max_hp", value="30", who="Ilse")
    await ilse("/hp", change="=1")
    await fight(table, "rat 1")
    await use(ilse, "Regeneration")
    for _ in range(12):
        await table.gm("/init next")
    assert await hp(table, "Ilse") == 1 + 4 * 2


async def test_past_nineteen_copies_the_pick_is_still_even(table):
    ilse = await cast(table, "Magic-User", 25, "Duplication Casting")
    await use(ilse, "Duplication Casting")
    table.dice.script(26)
    assert "24 left" in await ilse("/defend", diff=1)


async def test_song_of_rest_can_be_shared_unevenly(table):
    ilse = await cast(table, "Rogue", 5, "Song of Rest", "Inspire")
    await cast(table, "Fighter", 3, seat=1, name="Wren")
    await cast(table, "Fighter", 3, seat=2, name="Odo")
    await table.gm("/hp", change="=1", who="Wren, Odo")
    await ilse("/rest", hours=1)
    assert "nothing to share" in await ilse("/use", ability="Inspire", targets="Wren=1, Odo")
    await use(ilse, "Song of Rest", targets="Wren=1, Odo")
    assert await hp(table, "Wren", "Odo") == [2, 5]


async def test_an_armed_shield_stops_one_spell_of_another_character(table):
    await cast(table, "Magic-User", 3, "Sleep")
    wren = await cast(table, "Magic-User", 2, "Shield", seat=1, name="Wren")
    await use(wren, "Shield")
    assert "Shield blocks it" in await use(table.gm, "Sleep", as_="Ilse", targets="Wren", rolled="19")
    assert await timers(table, "Wren") == {}
    await use(table.gm, "Sleep", as_="Ilse", targets="Wren", rolled="19")
    assert await timers(table, "Wren") == {"Unconscious": 30}


async def test_a_blow_that_shield_turns_carries_no_condition(table):
    ilse = await cast(table, "Fighter", 3, "Stunning Blows")
    wren = await cast(table, "Magic-User", 2, "Shield", seat=1, name="Wren")
    await use(ilse, "Stunning Blows")
    await use(wren, "Shield")
    await table.gm("/attack", as_="Ilse", target="Wren", weapon="punch", rolled="2 19")
    assert await timers(table, "Wren") == {}
    await table.gm("/attack", as_="Ilse", target="Wren", weapon="punch", rolled="2 3")
    assert "Stunned" in await timers(table, "Wren")
