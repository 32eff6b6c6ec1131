"""Protagonist d20: sheets, checks, passive ratings and cumulative checks."""

import json

import pytest

from tests.play.scored import example, result, scores, seat

MODIFIERS = [-5, -4, -4, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10]
DCS = {
    "Nearly Impossible": 40,
    "Legendary": 35,
    "Heroic": 30,
    "Very Challenging": 25,
    "Challenging": 20,
    "Moderate": 15,
    "Easy": 10,
    "Trivial": 5,
}
SECRETS = ("old counts", "running water", "red chalice")


@pytest.fixture
async def cassia(server):
    return await seat(server, "protagonist")


@pytest.fixture
async def vampires(server, cassia):
    thresholds = "20: old counts; 35: running water; 50: red chalice"
    assert (await server.gm("/scene project", name="Vampires", thresholds=thresholds)).private


async def test_every_row_of_the_modifier_table(cassia):
    for score, modifier in enumerate(MODIFIERS, start=1):
        edited = await cassia("/character edit", field="Strength", value=str(score))
        assert ("Unusual" in edited) == (score > 20)
        assert (await cassia.roll("/check", using="Str", rolled="10"))["total"] == 10 + modifier


async def test_only_the_gm_sets_a_score_to_zero(server, cassia):
    assert (await cassia("/character edit", field="str", value="0")).private
    assert (await server.gm("/character edit", field="str", value="31", who="Cassia")).private
    await server.gm("/character edit", field="str", value="0", who="Cassia")
    assert (await cassia.sheet())["scores"]["str"] == 0


async def test_every_named_dc(cassia):
    for name, dc in DCS.items():
        roll = await cassia.roll("/check", using="Cha", tn=name.lower(), bonus=str(dc - 10), rolled="10")
        assert (roll["tn"], roll["outcome"]) == (dc, "success")
        assert f"{dc} is {name}" in await cassia("/rules", topic=name)


async def test_a_check_has_no_naturals_no_major_failure_and_needs_no_dc(cassia):
    assert result(await cassia.roll("/check", using="Str", tn="40", rolled="20")) == (23, "failure")
    assert result(await cassia.roll("/check", using="Str", tn="4", rolled="1")) == (4, "success")
    assert result(await cassia.roll("/check", using="Str", rolled="7")) == (10, None)


async def test_proficiency_follows_level_unless_set(cassia):
    for level, bonus in {1: 2, 4: 2, 5: 3, 8: 3, 9: 4, 12: 4, 13: 5, 16: 5, 17: 6, 25: 6}.items():
        await cassia("/character edit", field="level", value=str(level))
        assert (await cassia.sheet())["proficiency_bonus"] == bonus
    await cassia.upload(example("protagonist", level=12, proficiency_bonus=4))
    assert "+7 hit points, now 7/7" in await cassia("/character levelup", hp=7)
    sheet = await cassia.sheet()
    assert (sheet["level"], sheet["proficiency_bonus"], sheet["hp"]) == (13, 5, 7)
    await cassia.upload(example("protagonist", proficiency_bonus=9))
    assert (await cassia.roll("/check", what="Cha Perception", rolled="10"))["total"] == 19


async def test_proficiency_counts_once_and_all_else_adds(cassia):
    await cassia("/character edit", field="proficiencies", value="Persuasion, Intimidation")
    await cassia("/effect add", name="Fine hat", bonus="+1", on="Charisma")
    await cassia("/effect add", name="Rumor", bonus="+2", on="bribes")
    roll = await cassia.roll("/check", what="Charisma (Persuasion or Intimidation), bribes", bonus="+3", rolled="10")
    assert roll["total"] == 10 + 4 + 1 + 2 + 3


async def test_advantage_never_stacks_and_cancels(cassia):
    assert (await cassia.roll("/check", using="Cha", edge="disadvantage", rolled="15 4"))["total"] == 4
    await cassia("/effect add", name="Luck", bonus="advantage")
    assert (await cassia.roll("/check", using="Cha", edge="advantage", rolled="4 15 20"))["total"] == 15
    assert (await cassia.roll("/check", using="Cha", edge="disadvantage", rolled="9 15"))["dice"] == [9]


async def test_the_books_passive_perception(server, cassia):
    await cassia.upload(example("protagonist", level=1, scores=scores(wis=15)))
    assert "Perception 14" in await cassia("/sheet")
    seen = len(cassia.sees())
    passive = {"what": "Wis Perception", "mode": "passive", "as_": "Cassia"}
    for edge, rating in {None: 14, "advantage": 19, "disadvantage": 9}.items():
        roll = await server.gm.roll("/check", edge=edge, **passive)
        assert (roll["dice"], roll["total"]) == ([], rating)
    everyone = await server.gm("/scene passive", what="Wis Perception")
    assert everyone.private and "Cassia: 14" in everyone
    assert len(cassia.sees()) == seen and not any(entry["rolls"] for entry in await cassia.log())
    await cassia("/effect add", name="Keen", bonus="advantage")
    assert (await server.gm.roll("/check", edge="disadvantage", **passive))["total"] == 14
    assert "Only the GM" in await cassia("/scene passive")


async def told(person):
    text = " ".join(message.text for message in person.sees()) + json.dumps(await person.log())
    text += " ".join(await person.suggestions("/check", "project", ""))
    return [secret in text for secret in SECRETS].count(True)


async def test_the_books_vampire_research(cassia, vampires):
    for face, total, secrets in ((15, 14, 0), (7, 20, 1), (15, 34, 1), (2, 35, 2), (16, 50, 3)):
        card = await cassia("/check", using="Int", project="vamp", rolled=str(face))
        assert f"total {total}" in card and await told(cassia) == secrets
        assert secrets == 3 or 50 not in card


async def test_thresholds_fall_together_and_stay_fallen(cassia, vampires):
    card = await cassia("/check", using="Cha", project="Vampires", bonus="+30", rolled="6")
    assert "old counts" in card and "running water" in card
    assert "total 27" in await cassia("/check", using="Cha", project="Vampires", bonus="-10", rolled="1")
    card = await cassia("/check", using="Cha", project="Vampires", rolled="10")
    assert "total 37" in card and "running water" not in card


async def test_a_project_follows_fix_and_undo(cassia, vampires):
    card = await cassia("/check", using="Int", project="Vampires", rolled="10")
    assert "total 12" in await cassia.submit(await cassia.press("Fix", on=card), using="Wis")
    await cassia("/undo")
    assert "total 5" in await cassia("/check", using="Cha", project="Vampires", rolled="5")


async def test_new_thresholds_keep_the_total(server, cassia, vampires):
    await cassia("/check", using="Cha", project="Vampires", rolled="20")
    for bad in ("soon", "0: now", "20 secret: x"):
        assert "not a threshold" in await server.gm("/scene project", name="Vampires", thresholds=bad)
    await server.gm("/scene project", name="Vampires", thresholds="25: garlic; and stakes; 20: old counts")
    card = await cassia("/check", using="Cha", project="Vampires", rolled="5")
    assert "garlic; and stakes" in card and "complete" in card and "old counts" not in card


async def test_the_builder(server):
    await server.gm("/game start", system="protagonist")
    player = server.player
    step = await player("/character new", name="William")
    assert "six scores" in await player.submit(await player.press("Fill", on=step), scores="10 10")
    before = server.interactions
    form = await player.press("Fill", on=step)
    step = await player.submit(form, scores="8, 14, 12, 17, 13, 10", proficiencies="Investigation, dagger")
    step = await player.choose("Level 5", on=step)
    step = await player.choose("Reflex", "Will", on=step)
    card = await player.choose("Intelligence", on=step)
    assert 1 + server.interactions - before == 6
    assert "Fortitude +0 · Reflex +8 · Will +4" in card and "AC 12" in card
    sheet = await player.sheet()
    assert (sheet["proficiencies"], sheet["casting"]) == (["Investigation", "dagger"], "int")


async def test_a_quick_wizard_can_cast(cassia):
    await cassia("/character new", quick="wizard", level=5)
    assert (await cassia.roll("/attack", weapon="spell", rolled="10"))["total"] == 10 + 2 + 3


async def test_other_books_rules_are_refused_with_what_to_use(cassia):
    for command, given, instead in [
        ("/aid", {"who": "Cassia"}, "edge"),
        ("/defend", {}, "/attack"),
        ("/check", {"mode": "take 10"}, "passive"),
        ("/check", {"edge": "2 extra rolls"}, "advantage"),
        ("/check", {"project": "Vampires"}, "/scene project"),
        ("/save", {"using": "Wis"}, "Will"),
        ("/check", {"what": "Will"}, "/save"),
        ("/save", {"what": "poison"}, "Fortitude"),
        ("/attack", {"weapon": "halberd"}, "/gear add"),
        ("/tracker", {"name": "Heat", "change": "+1"}, "/effect"),
    ]:
        reply = await cassia(command, **given)
        assert reply.private and instead in reply, command
