"""Abilities that add to a roll."""

from tests.play.abilities.book.scene import HOUR, MINUTE, case, each
from tests.play.abilities.stage import total


@each(
    {
        "Charismatic": ("leadership", 5, 5 * MINUTE),
        "Wise": ("willpower", 1, 5 * MINUTE),
        "Pass Without Trace": ("hide tracks", 5, 5 * MINUTE),
        "Wilderness Instinct": ("find shelter", 5, 5 * HOUR),
        "Strong": ("brawn", 5, 5 * MINUTE),
        "Dextrous": ("balance", 5, 5 * MINUTE),
        "Tough": ("stamina", 5, 5 * MINUTE),
        "Courtly Grace": ("heraldry", 5, 5 * MINUTE),
        "Fearless": ("panic", 5, 5 * MINUTE),
        "Leap of the Clouds": ("jumping", 5, 5 * MINUTE),
        "Oath": ("temptation", 5, 5 * MINUTE),
        "Intelligent": ("deduction", 5, 5 * MINUTE),
        "Acrobatics": ("climbing", 5, 5 * MINUTE),
        "Deception": ("bluff", 5, 5 * MINUTE),
        "Disguise": ("disguise", 5, 5 * HOUR),
        "Stealth": ("hide", 5, 5 * MINUTE),
        "Thieving": ("lock", 5, None),
    }
)
async def topic_bonus(scene, ability, topic, bonus, rounds):
    await scene.use(ability)
    assert await scene.timers() == {ability: rounds}
    assert await total(scene.ilse, "/check", what="listen") == 15
    assert await total(scene.ilse, "/check", what=topic) == 15 + bonus


@each(
    {
        "Danger Sense": ("Ilse", {"kind": "hazard", "what": "a trap"}, 5, 5 * MINUTE),
        "Still Mind": ("Ilse", {"kind": "psychic", "what": "madness"}, 5, 5 * MINUTE),
        "Defensive Riding": ("Ilse", {}, 5, 5),
        "Evasion": ("Ilse", {}, 5, None),
        "Armor": ("Ilse", {}, 2, 5 * HOUR),
        "Haste": ("Ilse", {}, 2, 5),
        "Battle Fury": ("Ilse", {}, -3, 5),
        "Rally": ("Wren", {"kind": "hazard"}, 1, 5),
        "Heroic Song": [("Wren", {}, 0, 5), ("Wren", {"kind": "hazard"}, 0, 5)],
        "Countercharm": ("Wren", {"kind": "psychic", "what": "mind control"}, 5, 5),
    }
)
async def defense_bonus(scene, ability, who, threat, bonus, rounds):
    await scene.use(ability)
    assert await scene.timers(who) == {ability: rounds}
    assert await total(scene.gm, "/defend", as_=who, **threat) == 10 + bonus


@each(
    {
        "Blessing": [("Wren", 5), ("Wren, Odo", 1)],
        "Inspire": [("Wren", 5), ("Wren, Odo", 1)],
        "Tactics": (None, 1),
        "Heroic Song": (None, 1),
    }
)
async def allys_attack(scene, ability, targets, bonus):
    await scene.use(ability, targets=targets)
    assert (await scene.timers("Wren"), await scene.timers()) == ({ability: 5}, {})
    assert await total(scene.wren, "/attack", diff=1) == 19 + bonus
    assert await total(scene.wren, "/attack", diff=1) == 19 + (0 if ability == "Inspire" else bonus)


@each(
    {  # weapon, then to hit and damage on the first attack and on the second
        "Battle Fury": ("mace", (15, 8), (15, 8)),
        "Rage": [("mace", (15, 8), (15, 8)), ("longbow", (15, 3), (15, 3))],
        "Strike to Kill": ("mace", (20, 8), (15, 3)),
        "Sneak Attack": ("mace", (20, 13), (15, 3)),
        "Ki Strike": [("punch", (20, 6), (15, 1)), ("mace", (15, 3), (15, 3))],
        "Divine Smite": [("mace", (15, 13), (15, 3)), ("longbow", (15, 3), (15, 3))],
        "Vow": ("mace", (20, 8), (20, 8)),
        "Hunter's Mark": ("mace", (15, 5), (15, 5)),
    }
)
async def attack_bonus(scene, ability, weapon, first, second):
    await scene.use(ability, targets="Ghoul 1")
    assert (await scene.swing(weapon), await scene.swing(weapon)) == (first, second)


@case("Savage Blow")
async def savage_blow(scene, ability):
    await scene.use(ability)
    assert await scene.swing() == (15, 3)
    await scene.gm("/condition add", name="Prone", who="Ghoul 1")
    assert await scene.swing() == (15, 13)
