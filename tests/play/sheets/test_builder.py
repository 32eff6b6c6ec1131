"""The builder mixes roles and loses nothing, and no edit takes or gives more than it says."""

import pytest

from rules.base.text import abridged
from tests.harness import hero
from tests.play.scored import example, seat


async def test_levels_can_go_to_several_roles(table):
    player, began = table.player, table.interactions
    await player("/character new", name="Wren")
    for picks in (["Fighter"], ["Level 4"], ["Fighter 2, Rogue 2"], ["Strong", "Evasion"], ["Stealth", "Evasion"]):
        await player.choose(*picks)
    for pick in ("Attack +3, Defense +1", "dagger", "light armor"):
        await player.choose(pick)
    assert table.interactions - began < 10
    sheet = await player.sheet()
    assert (sheet["roles"], sheet["max_hp"], sheet["rp"]) == ({"Fighter": 2, "Rogue": 2}, 16, 4)
    assert [known["role"] for known in sheet["abilities"]] == ["Fighter", "Fighter", "Rogue", "Rogue"]


async def test_a_level_with_an_ability_stays_and_the_rest_can_be_picked_at_once(table):
    player = table.player
    await player("/character new", name="Wren", level=4)
    await player.choose("Fighter")
    card = await player.choose("Strong", "Tough")
    assert "Fighter 2, Cleric 2" in card.options and "Fighter 1, Cleric 3" not in card.options
    await player.choose("Fighter 3, Cleric 1")
    await player.choose("Fighter 2, Cleric 1, Rogue 1")
    await player.press("Pick the rest")
    sheet = await player.sheet()
    assert sheet["roles"] == {"Fighter": 2, "Cleric": 1, "Rogue": 1}
    assert [known["name"] for known in sheet["abilities"]] == ["Strong", "Tough", "Heal", "Sneak Attack"]


async def test_back_drops_one_pick_and_search_knows_the_sub_lists(table):
    player = table.player
    await player("/character new", name="Gawain", level=3)
    await player.choose("Fighter")
    found = await player.submit(await player.press("Search"), search="Paladins")
    assert len(found.options) == 8 and "Lay On Hands" in found.options
    await player.choose("Oath", "Vow", "Divine Smite")
    card = await player.press("Back")
    assert "Oath and Vow" in card and "Choose 1 ability" in card
    await player.press("Pick for me")
    weapons = (await player.press("Pick for me")).options
    assert "sword" in weapons and not {"starship beam cannon", "trebuchet", "grenade"} & set(weapons)


async def test_a_draft_outlives_other_commands(robin):
    await robin("/character new", name="Odo")
    odo = await robin.choose("Cleric")
    await robin("/character levelup", role="Rogue")
    assert "kept: Robin Hood's level and Odo" in await robin("/character new", name="Ilse")
    await robin("/character levelup", role="Cleric", ability="Heal", raise_="attack")
    assert "Role: Cleric" in await robin.choose("Level 1", on=odo)
    again = await robin("/character new", name="odo")
    assert "Role: Cleric" in again and "kept: Ilse." in again
    assert "Name: Ilse" in await robin.press("Go on with Ilse")
    await robin("/character new")
    assert "Ilse" not in await robin.press("Discard")


async def test_the_oldest_of_too_many_drafts_goes_by_name(table):
    for name in "ABCDE":
        await table.player("/character new", name=name)
    assert "the oldest is gone: A." in await table.player("/character new", name="F")


async def test_a_form_keeps_its_texts_through_a_slip_and_through_back(server):
    await server.gm("/game start", system="protagonist")
    player = server.player
    await player("/character new")
    texts = {"name": "Cassia", "scores": "15 14 13", "proficiencies": "Stealth", "hit_points": "9"}
    refused = await player.submit(await player.press("Fill in the form"), **texts)
    assert refused.private and "six scores" in refused
    form = await player.press("Fill in the form")
    assert dict(form.form) == texts
    await player.submit(form, scores="15 14 13 12 10 8")
    await player.press("Back")
    form = await player.press("Fill in the form")
    assert dict(form.form) == texts | {"scores": "15 14 13 12 10 8"}
    await player.submit(form)
    await player.press("Pick for me")
    await player.choose("Reflex", "Will")
    assert "Which saves" in await player.press("Back")


@pytest.mark.parametrize("fall", [{"hp": 0}, {"hp": 0, "dead": True}])
async def test_growing_puts_nobody_back_on_their_feet(table, fall):
    await table.player.upload(hero("Brakka", "Fighter", 1) | fall)
    assert "still" in await table.player("/character levelup", role="Fighter", ability="Tough", raise_="attack")
    await table.player("/character edit", field="Fighter", value="3")
    await table.player("/character edit", field="max_hp", value="16")
    sheet = await table.player.sheet()
    assert (sheet["hp"], sheet["max_hp"]) == (0, 16)


async def test_a_protagonist_stays_down_and_is_told_what_an_edit_drops(server):
    cassia = await seat(server, "protagonist")
    await cassia.upload(example("protagonist", hp=0, max_hp=20))
    await cassia("/character levelup", hp=5)
    sheet = await cassia.sheet()
    assert (sheet["hp"], sheet["max_hp"]) == (0, 25)
    assert "No longer on the sheet: Perception" in await cassia("/character edit", field="proficiencies", value="melee")


async def test_dropping_a_role_names_its_abilities(robin):
    assert "takes away Sneak Attack and Stealth" in await robin("/character edit", field="Rogue", value="0")


async def test_a_books_ability_keeps_its_rules_under_ones_own_words(robin):
    await robin("/character learn", ability="Strong", text="Arms like {oak} boughs")
    await robin.upload(await robin.sheet())
    assert "Arms like (oak) boughs" in await robin("/use", ability="Strong")
    assert (await robin.roll("/check", what="lift", rolled="10"))["total"] == 20


@pytest.mark.parametrize("value", [None, "-", "None"])
async def test_a_note_can_be_cleared(robin, value):
    await robin("/character edit", field="note", value="Owes the Friar")
    assert "cleared" in await robin("/character edit", field="note", value=value)
    assert (await robin.sheet())["note"] == ""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It fits, and so stays whole.", "It fits, and so stays whole."),
        ("Heal one target. It takes, at most, a minute.", "Heal one target. …"),
        ("Heal one target, or two who are side by side.", "Heal one target …"),
        ("Heal one target who would be surprised.", "Heal one target who would be …"),
        ("x" * 31, "x" * 29 + "…"),
    ],
)
def test_a_long_description_is_cut_between_words_and_says_so(text, shown):
    assert abridged(text, 30) == shown
