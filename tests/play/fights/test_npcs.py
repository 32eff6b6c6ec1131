import json
import re

import pytest

from tests.play.fights.helpers import begin, board, npc_hp


@pytest.mark.parametrize("diff", [1, 2, 4, 8, 15, 30, 60, 120])
async def test_an_npcs_numbers_come_from_its_diff(table, robin, diff):
    assert (await table.gm("/npc add", name="Thing", diff=diff)).private
    assert (await table.npc("Thing"))["max_hp"] == 4 * diff
    await robin("/defend", against="Thing", rolled="2")
    assert (await table.gm.log())[-1]["rolls"][0]["tn"] == diff + 10
    assert (await robin.sheet())["hp"] == max(31 - (1 + diff), 0)


async def test_each_number_can_be_overridden(table, robin):
    await table.gm("/npc add", name="Troll", diff=4, hp=50, damage="1d6+2", tn=19, attacks=2, speed=12)
    listing = await table.gm("/npc list")
    assert all(fact in listing for fact in ("50/50", "number 19", "1d6+2", "2 attacks", "12 m"))
    await robin("/defend", against="Troll", rolled="14 5")
    assert (await robin.sheet())["hp"] == 24
    assert (await robin.roll("/attack", target="Troll", rolled="13 6"))["outcome"] == "failure"


async def test_counts_are_numbered_and_the_numbers_go_on(table):
    await table.gm("/npc add", name="Goblin", diff=1, count=2)
    await table.gm("/npc add", name="Goblin", diff=2)
    assert await npc_hp(table) == {"Goblin 1": 4, "Goblin 2": 4, "Goblin 3": 8}


async def test_editing_keeps_wounds_and_overrides(table):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/npc add", name="Boss", diff=4, hp=100)
    await table.gm("/hp", change="-5", who="Ogre")
    await table.gm("/npc edit", name="Ogre, Boss", diff=8, traits="Undead, beast")
    ogre = await table.npc("Ogre")
    assert (ogre["diff"], ogre["hp"], ogre["max_hp"], ogre["traits"]) == (8, 27, 32, ["undead", "beast"])
    assert (await table.npc("Boss"))["max_hp"] == 100
    await table.gm("/npc edit", name="Ogre", hp=3, traits="none")
    assert [(await table.npc("Ogre"))[key] for key in ("hp", "max_hp", "traits")] == [1, 3, []]


async def test_the_defeated_can_be_healed_but_the_dead_cannot(table):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/hp", change="-99", who="Ogre")
    await table.gm("/npc edit", name="Ogre", diff=8)
    assert await npc_hp(table) == {"Ogre": 0}
    await table.gm("/hp", change="+2", who="Ogre")
    assert await npc_hp(table) == {"Ogre": 2}
    await table.gm("/npc edit", name="Ogre", dead=True)
    assert "dead" in await table.gm("/hp", change="+2", who="Ogre")
    assert await npc_hp(table) == {"Ogre": 0}


async def test_a_band_is_renamed_and_removed_together(table):
    await table.gm("/npc add", name="Goblin", count=3)
    await table.gm("/npc edit", name="goblins", rename="Kobold")
    await table.gm("/npc remove", name="kobold 2")
    assert list(await npc_hp(table)) == ["Kobold 1", "Kobold 3"]
    await table.gm("/npc remove", name="Kobold")
    assert await npc_hp(table) == {}
    await table.gm("/undo")
    assert list(await npc_hp(table)) == ["Kobold 1", "Kobold 3"]


@pytest.mark.parametrize(
    ("command", "options", "hint"),
    [
        ("/npc edit", {"name": "Ogre"}, "Say what to change"),
        ("/npc edit", {"name": "Orge", "diff": 2}, "Did you mean Ogre"),
        ("/npc edit", {"name": "Ogre", "rename": "robin hood"}, "taken"),
        ("/npc edit", {"name": "Ogre", "damage": "lots"}, "lots"),
        ("/npc add", {"name": "Knight", "ac": 15}, "no AC"),
        ("/npc add", {"name": "x" * 51}, "50 characters"),
        ("/npc remove", {"name": "Robin Hood"}, "no NPC"),
    ],
)
async def test_a_bad_npc_command_changes_nothing(table, robin, command, options, hint):
    await table.gm("/npc add", name="Ogre", diff=4)
    before = await table.state()
    assert hint in await table.gm(command, **options)
    assert await table.state() == before


async def test_only_the_gm_manages_npcs(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await robin("/npc add", name="Pet")
    await robin("/npc edit", name="Ogre", hp=1)
    await robin("/npc remove", name="Ogre")
    await robin("/hp", change="-1", who="Ogre")
    assert await npc_hp(table) == {"Ogre": 16}


async def test_the_books_examples_are_offered_by_diff(table):
    assert "Dragon (Diff 30)" in await table.gm.suggestions("/npc add", "name", "dra")
    assert "Diff 120" in (await table.gm.suggestions("/npc add", "name", diff=120))[0]
    diffs = await table.gm.choices("/npc add", "diff")
    assert list(diffs.values()) == [1, 2, 4, 8, 15, 30, 60, 120] and "dragon" in list(diffs)[5]
    assert list((await table.gm.choices("/npc add", "diff", 3)).values()) == [3, 30]
    await table.gm("/npc add", name="large predator")
    assert [(await table.npc("large predator"))[key] for key in ("diff", "traits")] == [4, ["beast"]]


async def everything_seen_by(player):
    seen = [message.text for message in player.sees()]
    for command, option in [("/attack", "target"), ("/sheet", "who"), ("/npc edit", "name"), ("/init add", "foes")]:
        seen += await player.suggestions(command, option)
    seen += [json.dumps([entry["summary"], entry["rolls"]]) for entry in await player.log()]
    return {int(number) for number in re.findall(r"\d+", " ".join(seen))}


@pytest.mark.parametrize("setting", ["hidden", "shown"])
async def test_players_see_a_foes_numbers_only_when_they_are_shown(table, robin, setting):
    await table.gm("/game settings", name="foe_stats", value=setting)
    await table.gm("/npc add", name="Wyrm", diff=37, damage="1")
    await begin(table, "Wyrm")
    await robin("/attack", target="Wyrm", weapon="sword", rolled="20")
    await table.gm("/condition add", name="Hexed", who="Wyrm")
    await table.gm.press("Go")
    await robin.press("Defend")
    await robin("/check", against="Wyrm")
    await table.gm("/hp", change="-2", who="Wyrm")
    await table.gm("/undo")
    await table.gm("/check", as_="Wyrm")
    for command, options in [("/sheet", {"who": "Wyrm"}), ("/npc list", {}), ("/log show", {}), ("/party", {})]:
        await robin(command, **options)
    secrets = {37, 47, 44, 148, 141}
    assert await everything_seen_by(robin) & secrets == (secrets if setting == "shown" else set())


async def test_wounds_are_told_in_words(table, robin):
    await begin(table, "ogre 4")
    for hp, words in [(16, "unhurt"), (12, "scratched"), (8, "hurt"), (3, "badly hurt"), (0, "defeated")]:
        await table.gm("/hp", change=f"={hp}", who="Ogre")
        assert f": {words}" in board(table)


@pytest.mark.parametrize(
    ("condition", "command", "options", "tn", "natural"),
    [
        ("Hexed", "/attack", {"target": "Ogre"}, 11, 4),
        ("Hexed", "/defend", {"against": "Ogre"}, 11, 4),
        ("Hexed", "/check", {"against": "Ogre"}, 14, 4),
        ("Infected", "/check", {"against": "Ogre"}, 11, 4),
        ("Prone", "/attack", {"target": "Ogre", "weapon": "sword"}, 11, 4),
        ("Prone", "/attack", {"target": "Ogre", "weapon": "longbow"}, 17, 4),
        ("Blinded", "/defend", {"against": "Ogre"}, 14, 6),
        ("Stunned", "/attack", {"target": "Ogre"}, 14, 6),
        ("Deafened", "/attack", {"target": "Ogre"}, 14, 4),
    ],
)
async def test_an_npcs_condition_moves_to_the_players_roll(table, robin, condition, command, options, tn, natural):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/condition add", name=condition, who="Ogre")
    await robin(command, rolled="4 6", **options)
    roll = (await table.gm.log())[-1]["rolls"][0]
    assert (roll["tn"], roll["natural"]) == (tn, natural)


async def test_both_sides_rolling_twice_cancels_out(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/condition add", name="Cursed", who="Ogre, Robin Hood")
    assert (await robin.roll("/check", against="Ogre", rolled="9 18"))["dice"] == [9]


async def test_a_shocked_npc_does_its_full_damage(table, robin):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/condition add", name="Shocked", who="Ogre")
    await robin("/defend", against="Ogre", rolled="2")
    assert (await robin.sheet())["hp"] == 26


@pytest.mark.parametrize(
    ("condition", "rolled", "left"), [("Unconscious", "2 2", 68), ("Unconscious", "20", 64), ("Petrified", "2 2", 78)]
)
async def test_a_helpless_npc_cannot_be_missed(table, robin, condition, rolled, left):
    await table.gm("/npc add", name="Titan", diff=20)
    await table.gm("/condition add", name=condition, who="Titan")
    await robin("/attack", target="Titan", weapon="rocket launcher", rolled=rolled)
    assert await npc_hp(table) == {"Titan": left}


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("2 goblins 1", "Goblin 2"),
        ("2 dire wolves 2", "Dire wolf 2"),
        ("2 harpies 2", "Harpy 2"),
        ("2 zombies 1", "Zombie 2"),
        ("2 witches 3", "Witch 2"),
        ("2 henchmen 1", "Henchman 2"),
        ("2 cyclops 8", "Cyclops 2"),
        ("2 boss 4", "Boss 2"),
        ("2 Lord of Bones 4", "Lord of Bones 2"),
        ("Bones 4", "Bones"),
    ],
)
async def test_each_of_several_foes_is_named_in_the_singular(table, typed, made):
    await table.gm("/init start", foes=typed)
    assert (await table.state())["npcs"][-1]["name"] == made


async def test_a_band_is_announced_as_one_and_answers_to_its_plural(table, robin):
    table.dice.always(2)
    started = await table.gm("/init start", foes="5 wolves 1, ogre 4")
    assert "against Wolf 1–5 and Ogre" in started.posts[0]
    await table.gm("/init foes", attacks="wolves > nobody")
    assert "1 attack to defend" in await robin("/sheet")
