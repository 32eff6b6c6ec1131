"""Sub-lists, fixed words in packs, near misses in the rules, and the roll that some words describe."""

import pytest

from rules.base.errors import Refusal
from rules.files import pack_files
from rules.lookup import answer
from rules.systems.scored.scores import STATS
from tests.names.worlds import world_of
from tests.play.scored import example, labelled, scores, seat


@pytest.mark.parametrize(("typed", "role"), [("Bard", "Rogue"), ("druid", "Cleric"), ("PALADIN", "Fighter")])
def test_a_quick_character_of_a_sub_list(typed, role):
    world = world_of()
    made = world.system.quick(world, typed, 3)
    assert (made.name, made.sheet.roles) == (typed.title(), {role: 3})
    lists = [world.content.abilities.get(known.id).roles for known in made.sheet.abilities]
    assert [f"{role}/{typed.title()}" in held for held in lists] == [True] * 3


def test_fixed_words_in_any_case():
    effect = {"Do": "Modify", "on": ["Attack"], "keep": "LOWEST"}
    pack = pack_files.read(
        {"Ability": {"Foe": {"target": "Foe", "Most": "All", "lasts": "Open", "text": "Foe", "effects": [effect]}}}
    )
    ability = pack.ability["Foe"]
    assert (ability.target, ability.most, ability.lasts, ability.text) == ("foe", "all", "open", "Foe")
    assert (ability.effects[0].on, ability.effects[0].keep) == (["attack"], "lowest")
    with pytest.raises(Refusal, match="Target"):
        pack_files.read({"ability": {"x": {"target": "foe", "Target": "self"}}})


@pytest.mark.parametrize(
    ("typed", "shown", "offered"),
    [
        ("stuned", "Stunned", "Stun"),
        ("invisible", "Invisibility", ""),
        ("blind", "Blinded", ""),
        ("sleeping", "Sleep", ""),
    ],
)
def test_the_nearest_rule_comes_first(typed, shown, offered):
    world = world_of()
    answer.look_up(world, None, typed)
    assert world.card.title.startswith(f"{shown} (")
    assert not offered or world.card.menus[0].choices[0].value == offered


async def test_odds_of_the_roll_that_would_be_made(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/game settings", name="foe_stats", value="shown")
    await robin("/gear add", item="mace +2")
    before = await robin.sheet()
    assert "70%" in await robin("/odds", dice="open the door", diff=2, using="Fighter")
    assert "60%" in await robin("/odds", dice="longbow", diff=4)
    assert "70%" in await robin("/odds", dice="mace against the ogre")
    assert "85%" in await robin("/odds", dice="attack with Strike to Kill", diff=4)
    assert "85%" in await robin("/odds", dice="attack Ogre with my sword and Strike to Kill")
    assert "80%" in await robin("/odds", dice="open the door +2", diff=2, using="Fighter")
    assert "84%" in await robin("/odds", dice="sword with advantage", diff=4)
    assert "70%" in await robin("/odds", dice="attack with mace +2", diff=4)
    assert "does not know" in await robin("/odds", dice="attack with Battle Fury", diff=4)
    assert await robin.sheet() == before


async def test_odds_of_a_save_with_hope(server):
    cassia = await seat(server, "protagonist")
    await cassia("/save", using="Will", tn="15", hope="Hold Person", rolled="2")
    assert "40%" in await cassia("/odds", dice="Will", tn="15")
    for typed in ("save Will hope:Hold Person", "Hold Person", "Will save against hold person", "save with hope"):
        assert "50%" in await cassia("/odds", dice=typed), typed


async def test_a_skill_with_no_score(server):
    await server.gm("/game start", system="protagonist")
    cassia = server.player
    await cassia.upload(example("protagonist", proficiencies=["Perception", "Sailing"]))
    reply = await cassia("/check", what="Perception", rolled="10")
    assert 16 in reply and "Wisdom is customary" in reply
    assert (await cassia.rolls("/contest", against="+0", what="Perception", rolled="10 5"))[0]["total"] == 16
    assert "60%" in await cassia("/odds", dice="Perception", tn="15")
    assert 16 in await server.gm("/scene passive", what="Perception")
    assert "No ability score" in await cassia("/odds", dice="Sailing", tn="15")
    reply = await cassia("/check", what="Sailing", rolled="10")
    assert 14 in reply
    assert 17 in await cassia.press("Strength +3", on=reply)


@pytest.mark.parametrize(("system", "skill", "total"), [("protagonist", "Sailing", 14), ("afg", "Stonework", 15)])
async def test_a_skill_keeps_the_score_last_used_with_it(server, system, skill, total):
    await server.gm("/game start", system=system)
    player = server.player
    await player.upload(example(system, proficiencies=[skill, "Climbing"], scores=scores(str=14, cha=18)))
    reply = await player("/check", what=skill, rolled="10")
    assert total in reply and all(labelled(reply, score) for score in STATS.values())
    assert total + 4 in await player.press("Charisma", on=reply)
    reply = await player("/check", what=skill, rolled="10")
    assert total + 4 in reply and "Charisma was last used" in reply
    assert (await player.roll("/check", what="Climbing", rolled="10 10"))["total"] == total + 2


async def test_effects_projects_and_entries_a_mark_apart_are_two(server):
    cassia = await seat(server, "protagonist")
    for size, name in enumerate(("ガード", "カード"), 1):
        await cassia("/effect add", name=name, bonus=f"+{size}")
        await server.gm("/scene project", name=name, thresholds="20: found")
        await server.gm("/homebrew add", file=f'[weapon."{name}"]\ndamage = "{size}d6"'.encode())
    assert (await cassia.roll("/check", using="Cha", rolled="10"))["total"] == 13
    await cassia("/effect end", name="カード")
    assert [effect["name"] for effect in (await cassia.sheet())["effects"]] == ["ガード"]
    assert await cassia.suggestions("/check", "project") == ["ガード", "カード"]
    assert "1d6" in await cassia("/gear add", item="ガード") and "2d6" in await cassia("/gear add", item="カード")
