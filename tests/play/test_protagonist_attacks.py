"""Protagonist d20: attack rolls and Armor Class."""

import pytest

from tests.play.scored import example, result, seat


@pytest.fixture
async def cassia(server):
    player = await seat(server, "protagonist")
    await server.gm("/npc add", name="Bandit", ac=17, hp=43, bonus=6, damage="1d6+3")
    return player


async def test_each_kind_of_attack_has_its_modifier(cassia):
    for weapon, total in {"melee": 10 + 3 + 4, "unarmed": 17, "ranged": 10 + 1, "spell": 10 + 2 + 4}.items():
        assert result(await cassia.roll("/attack", weapon=weapon, tn=str(total), rolled="10")) == (total, "success")
    await cassia("/character edit", field="casting", value="none")
    assert "no casting ability" in await cassia("/attack", weapon="spell")


async def test_proficiency_with_one_weapon(cassia):
    await cassia.upload(example("protagonist", proficiencies=["longbow", "mace"]))
    await cassia("/gear add", item="club", damage="1d4")
    await cassia("/gear add", item="elven longbow", damage="1d8", bonus="+1")
    for weapon, total in {"elven longbow": 10 + 1 + 4 + 1, "mace": 10 + 3 + 4, "club": 10 + 3}.items():
        assert (await cassia.roll("/attack", weapon=weapon, tn="30", rolled="10"))["total"] == total


async def test_naturals_decide_and_a_critical_is_not_doubled(cassia):
    hit, damage = await cassia.rolls("/attack", tn="40", damage="1d8+3", rolled="20 2")
    assert (hit["outcome"], damage["total"]) == ("critical", 5)
    (miss,) = await cassia.rolls("/attack", tn="2", damage="1d8+3", rolled="1")
    assert result(miss) == (8, "fumble")


async def test_one_base_ac_and_every_bonus(server, cassia):
    async def armor_class():
        return (await server.gm.roll("/attack", as_="Bandit", target="Cassia", rolled="2"))["tn"]

    assert await armor_class() == 11
    await cassia("/character edit", field="ac", value="13+dex")
    assert await armor_class() == 14
    await cassia("/character edit", field="ac", value="10 + Dex + Con")
    assert await armor_class() == 13
    await cassia("/gear add", item="buckler", bonus="+2")
    await cassia("/effect add", name="Ward", bonus="+1", on="AC")
    await cassia("/effect add", name="Cover", bonus="+2", on="defense")
    await cassia("/effect add", name="Bless", bonus="+4")
    await cassia("/effect add", name="Luck", bonus="+4", on="all")
    assert await armor_class() == 18


async def test_an_attack_hurts_a_foe_and_shows_none_of_its_numbers(server, cassia):
    card = await cassia("/attack", target="Bandit", damage="1d8", rolled="12 5")
    assert "hits Bandit" in card and not any(number in card for number in (17, 43, 38))
    assert (await server.npc("Bandit"))["hp"] == 38
    assert (await cassia.log())[-1]["rolls"][0]["tn"] is None


async def test_a_foe_attacks_without_showing_its_numbers(server, cassia):
    await cassia("/hp", change="=30")
    server.dice.script(13, 4)
    card = await server.gm("/attack", as_="Bandit", target="Cassia")
    assert not card.private and "hits Cassia" in card and "7 damage" in card and "23/30" in card
    assert not any(number in card for number in (13, 19, 6, 3))
    assert (await cassia.log())[-1]["rolls"] == []
    await server.gm("/game settings", name="foe_stats", value="shown")
    assert "19 against 11" in await server.gm("/attack", as_="Bandit", rolled="13 4")


async def test_fix_moves_the_hit_and_undo_takes_it_back(server, cassia):
    await server.gm("/npc add", name="Wolf", ac=12, hp=9)
    card = await cassia("/attack", target="Bandit", damage="1d8", rolled="12 5")
    await cassia.submit(await cassia.press("Fix", on=card), targets="Wolf")
    assert [(await server.npc(name))["hp"] for name in ("Bandit", "Wolf")] == [43, 4]
    await cassia("/undo")
    assert (await server.npc("Wolf"))["hp"] == 9


async def test_in_a_fight_the_default_target_is_a_foe_in_it(server, cassia):
    await server.gm("/npc add", name="Innkeeper")
    await cassia("/attack", target="Innkeeper")
    await server.gm("/init start", foes="goblin 1")
    card = await cassia("/attack", rolled="15")
    assert "hits Goblin" in card


async def test_a_hit_on_someone_with_no_hit_points_only_says_the_damage(server, cassia):
    await server.players[1]("/character new", quick="Wizard")
    await server.gm("/npc add", name="Wolf", damage="1d6")
    card = await server.gm("/attack", as_="Wolf", target="Wizard", rolled="19 4")
    assert "4 damage" in card and "hp" not in card and "defeated" not in card
    assert "hp" not in await cassia("/sheet", who="Wizard")


@pytest.mark.parametrize(("calling", "weapon"), [("Fighter", "melee"), ("Rogue", "ranged"), ("Wizard", "spell")])
async def test_a_bare_attack_is_one_that_the_character_is_good_at(cassia, calling, weapon):
    await cassia("/character new", quick=calling)
    assert f"({weapon})\n🎲 14" in await cassia("/attack", rolled="10")
