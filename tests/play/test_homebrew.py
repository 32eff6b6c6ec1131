"""Packs: the example in play, what is refused, and life after removal."""

import re
from pathlib import Path

import pytest

from tests.harness import hero

ROOT = Path(__file__).parents[2]
STARFARERS = (ROOT / "examples/starfarers.toml").read_bytes()


async def add(table, pack, person=None):
    return await (person or table.gm)("/homebrew add", file=pack.encode() if isinstance(pack, str) else pack)


@pytest.fixture
async def marine(table):
    assert "2 roles, 8 abilities" in await add(table, STARFARERS)
    await table.player("/character new", name="Vasquez", quick="Marine", level=4)
    await table.gm("/npc add", name="Stalker", diff=5, hp=60)
    return table.player


async def test_a_homebrew_role_fights_with_its_own_gear_and_abilities(table, marine):
    sheet = await marine.sheet()
    assert (sheet["max_hp"], sheet["gear"][0]["name"]) == (20, "Pulse Carbine")
    await marine("/use", ability="Target Lock")
    attack, damage = await marine.rolls("/attack", target="Stalker", rolled="10 2")
    assert (attack["total"], damage["total"]) == (10 + 3 + 4, 2 + 1 + 4)


async def test_a_homebrew_condition_and_tracker_change_rolls(table, marine):
    plain = (await marine.roll("/check", what="focus", rolled="10"))["total"]
    await marine("/tracker", name="Void Sickness", change="=3")
    assert (await marine.roll("/check", what="focus", rolled="10"))["total"] == plain - 1
    await marine("/condition add", name="Irradiated")
    assert (await marine.roll("/check", what="strength", rolled="10"))["total"] == plain - 2


async def test_an_ability_rolls_on_the_packs_table(table, marine):
    await marine("/use", ability="Combat Stims", rolled="1 5")
    assert (await marine.sheet())["hp"] == 20 - 5


async def test_the_engineer_heals_and_summons(table, marine):
    engineer = table.players[1]
    await engineer("/character new", name="Kaylee", quick="Engineer", level=4)
    await marine("/hp", change="-10")
    await engineer("/use", ability="Nanite Patch", targets="Vasquez", rolled="3")
    await engineer("/use", ability="Deploy Drone")
    assert ((await marine.sheet())["hp"], (await table.npc("Drone"))["diff"]) == (10 + 3 + 2, 2)


async def test_only_the_gm_changes_packs_and_only_for_this_game(table, marine):
    assert "Only the GM" in await add(table, STARFARERS, marine)
    assert "Only the GM" in await marine("/homebrew remove", name="Starfarers")
    assert "Plasma Charge" in await marine("/homebrew list")
    assert await table.gm.suggestions("/homebrew remove", "name") == ["Starfarers"]
    other = await table.other_server()
    assert (await other.player("/character new", quick="Marine")).private


async def test_removing_a_pack_breaks_no_sheet(table, marine):
    await marine("/use", ability="Target Lock")
    await marine("/condition add", name="Irradiated")
    await marine("/tracker", name="Void Sickness", change="=3")
    before = await marine.sheet()
    await table.gm("/homebrew remove", name="starfarers")
    await table.restart()
    assert "no packs" in await marine("/homebrew list")
    assert await marine.sheet() == before
    assert "Marine 4" in await marine("/sheet")
    await marine.upload(before)
    assert await marine.sheet() == before
    assert "pack has been removed" in await marine("/use", ability="Plasma Charge")
    await marine("/character levelup", role="Marine", **{"raise": "attack"})
    assert (await marine.sheet())["max_hp"] == 25
    await table.gm("/init start", foes="Stalker")
    attack, damage, *_ = await marine.rolls("/attack", target="Stalker", rolled="10 2")
    assert (attack["total"], damage["total"]) == (10 + 4 + 4, 2 + 1 + 4)
    other = await table.other_server()
    await other.gm("/game import", file=(await table.gm("/game export")).file)
    assert (await other.state())["characters"] == (await table.state())["characters"]


async def test_long_work_outlives_its_pack(table):
    pack = """
    condition.glowing = {}
    table.luck.rows = ["Nothing."]
    [ability.brew]
    work = { hours = 1 }
    effects = [{ do = "inflict", condition = "glowing" }, { do = "table", table = "luck" }]
    """
    await add(table, pack)
    await table.player.upload(hero("Wren", "Rogue", 2, "Brew"))
    await table.player("/use", ability="Brew")
    await table.gm("/homebrew remove", name="Brew")
    assert not (await table.gm("/time pass", duration="2h")).private
    assert (await table.player.sheet())["effects"] == []


async def test_an_override_keeps_its_role_and_gives_way_again(table):
    fury = '[ability.Battle_Fury]\nlasts = { rounds = "LVL" }\neffects = [{ do = "modify", value = "LVL*10" }]'
    assert "overrides Battle Fury" in await add(table, fury)
    brakka = table.player
    await brakka.upload(hero("Brakka", "Fighter", 3, "Battle Fury"))
    await brakka("/use", ability="Battle Fury")
    assert (await brakka.roll("/attack", rolled="10"))["total"] == 10 + 3 + 30
    assert "not on the Rogue list" in await table.players[1].upload(hero("Wren", "Rogue", 1, "Battle Fury"))
    await table.gm("/homebrew remove", name="Battle Fury")
    await brakka("/effect end", name="Battle Fury")
    await brakka("/use", ability="Battle Fury")
    assert (await brakka.roll("/attack", rolled="10"))["total"] == 10 + 3


async def test_the_same_name_replaces_and_undo_brings_it_back(table):
    await add(table, 'name = "Guns"\nweapon.blaster.damage = "1d6"')
    assert "replaced" in await add(table, 'name = "guns"\nweapon.phaser.damage = "1d8"')
    assert [list(pack["weapon"]) for pack in (await table.state())["packs"]] == [["phaser"]]
    await table.gm("/undo")
    assert "Blaster (1d6)" in await table.gm.suggestions("/gear add", "item", "blas")


async def test_a_pack_that_another_needs_stays(table):
    await add(table, 'name = "Base"\ncondition.glowing = {}')
    await add(table, 'name = "More"\nability.glow.effects = [{ do = "inflict", condition = "Glowing" }]')
    assert "ability.glow" in await table.gm("/homebrew remove", name="Base")
    assert "ability.glow" in await add(table, 'name = "Base"\ncondition.dim = {}')
    assert [list(pack.get("condition", ())) for pack in (await table.state())["packs"]] == [["glowing"], []]


async def test_a_reference_by_id_reaches_an_entry_with_another_name(table):
    pack = """
    role.sm = { name = "Space Marine", hp = 5 }
    condition.rad = { name = "Radiation", effects = [{ do = "modify", value = -4 }] }
    ability.seal = { roles = ["sm"], lasts = "open", effects = [{ do = "immune", conditions = ["rad"] }] }
    """
    await add(table, pack)
    assert "not on the" not in await table.player.upload(hero("Vasquez", "Space Marine", 1, "Seal"))
    await table.player("/condition add", name="Radiation")
    await table.player("/use", ability="Seal")
    assert (await table.player.roll("/attack", rolled="10"))["total"] == 11


def doing(effect):
    return f'[ability.zap]\nlasts = "open"\neffects = [{{ {effect} }}]'


ROLLS_ON = '[table.{}]\nrows = [{{ text = "Again.", effects = [{}] }}]\n'
BAD_PACKS = [
    ("[ability.zap\n", "TOML", "line 1"),
    (b"\xff\xfe", "UTF-8", "Save it"),
    ("", "no entries", "pack"),
    ("role = {}", "1 to 300", "has 0"),
    ("format = 2\nrule.a = {}", "format", "1"),
    ("[abilty.zap]", "abilty", "did you mean ability"),
    ('[ability.zap]\nefects = "oops"', "ability.zap.efects", "did you mean effects"),
    ("[role.pilot]", "role.pilot.hp", "required"),
    (doing('do = "explode"'), "ability.zap.effects.1", "explode"),
    (doing('value = "1"'), "ability.zap.effects.1", "needs a “do”"),
    ('[ability.zap]\neffects = [{ do = "modify" }]', "ability.zap", "lasts"),
    ('[ability.zap]\nroles = ["Figther"]', "ability.zap", "Did you mean Fighter"),
    (doing('do = "inflict", condition = "Hexd"'), "ability.zap.effects.1", "Hexed"),
    (doing('do = "modify", topics = ["xylophones"]'), "ability.zap.effects.1", "no topic"),
    (doing('do = "table", table = "zzz"'), "ability.zap.effects.1", "no table"),
    ('[ability.zap.modes.one]\nneeds.conditions = ["zzz"]', "ability.zap.modes.one.needs", "no condition"),
    ('[weapon.gun]\ndamage = "1d6"\nrange = "orbital"', "weapon.gun", "no range"),
    ('[weapon.gun]\ndamage = "1d6+LVL"', "weapon.gun.damage", "LVL"),
    ('[role.pilot]\nhp = 3\ngear = ["longbo"]', "role.pilot", "longbow"),
    ('[role.pilot]\nhp = 3\npicks = ["Fly Well"]', "role.pilot", "no ability"),
    ('[tracker.fuel]\ntable = "zzz"', "tracker.fuel", "no table"),
    (doing('do = "damage", amount = "1d6+STR"'), "ability.zap.effects.1", "amount"),
    ('[ability.zap]\ntext = "Lasts {a while}."', "ability.zap.text", "a while"),
    ('[ability.zap]\nmost = "1d4"', "ability.zap.most", "plain number"),
    ('[ability.zap]\nneeds.max_diff = "1d4"', "ability.zap.needs.max_diff", "plain number"),
    ('[ability.zap]\nuses = "LVL-3"', "ability.zap.uses", "negative"),
    (doing('do = "damage", amount = "10/(LVL-7)"'), "ability.zap.effects.1.amount", "divide by zero"),
    (doing('do = "damage", amount = "LVL/DIFF"'), "ability.zap.effects.1.amount", "divide by zero"),
    (doing('do = "damage", amount = "(LVL-DIFF)d6"'), "ability.zap.effects.1.amount", "0 or more"),
    (doing('do = "damage", amount = "(LVL*LVL)d6"'), "ability.zap.effects.1.amount", "dice"),
    (doing('do = "damage", amount = "100d100!>1"'), "ability.zap.effects.1.amount", "dice"),
    (doing('do = "damage", amount = "LVL*LVL*LVL"'), "ability.zap.effects.1.amount", "1,000,000"),
    (doing('do = "summon", name = "Rat", count = 99999'), "ability.zap.effects.1.count", "2,000"),
    (doing('do = "boost", levels = 9999'), "ability.zap.effects.1.levels", "100"),
    (
        ROLLS_ON.format("a", '{ do = "table", table = "b" }') + ROLLS_ON.format("b", '{ do = "table", table = "a" }'),
        "table.a",
        "a → b → a",
    ),
    (
        ROLLS_ON.format("a", '{ do = "table", table = "b" },' * 5)
        + ROLLS_ON.format("b", '{ do = "table", table = "c" },' * 5)
        + ROLLS_ON.format("c", ""),
        "table.a",
        "at most 20",
    ),
    ('rule.a.name = "Same"\nrule.b.name = "same"', "rule.a", "already called"),
    ("rule.a-b = {}\nrule.AB = {}", "rule.AB", "twice"),
    ('condition.my-hex.name = "Hexed"', "condition.my-hex", "Use that id"),
    ('role.fighter = { name = "Soldier", hp = 5 }', "role.fighter", "keep the name"),
    ("\n".join(f"rule.r{n} = {{}}" for n in range(301)), "1 to 300", "301"),
    ("#" * 140_000, "too large", "128"),
]


async def test_a_bad_pack_is_refused_whole_with_its_place_and_cause(table):
    for pack, place, cause in BAD_PACKS:
        reply = await add(table, pack)
        assert reply.private and place in reply and cause in reply, (pack[:200], reply.text)
    assert (await table.state())["packs"] == []


async def test_a_game_holds_ten_packs(table):
    for number in range(10):
        assert not (await add(table, f"rule.page-{number} = {{}}")).private
    assert "at most 10 packs" in await add(table, "rule.one-more = {}")


async def test_a_packs_text_forges_no_formatting(table):
    reply = await add(table, f'name = "\\u0005{table.player.id}\\u0005 **x**"\nrule.a = {{}}')
    assert "<@" not in reply.raw and "**x**" not in reply.raw


async def test_the_manuals_examples_load(table):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/homebrew.md").read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        reply = await add(table, example)
        assert not reply.private, reply.text
