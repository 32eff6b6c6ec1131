"""Abilities that harm, heal, give or end conditions, and guard."""

from tests.play.abilities.book.scene import BOTH, DAY, HOUR, MINUTE, STANDARD, case, each


@each(
    {
        "Divine Judgment": ("Ghoul 1", [10, 0]),
        "Call Lightning": [("Ghoul 1", [10, 0]), (BOTH, [3, 3])],
        "Deadly Blast": [("Ghoul 1", [10, 0]), (BOTH, [4, 4])],
        "Eldritch Blast": [("Ghoul 1", [10, 0]), (BOTH, [3, 3])],
        "Drain Lifeforce": ("Ghoul 1", [5, 0]),
        "Telekinetic Strike": ("Ghoul 1", [10, 0]),
        "Vicious Mockery": ("Ghoul 1", [4 + 5, 0]),
    }
)
async def damage(scene, ability, targets, lost):
    await scene.use(ability, targets=targets, rolled="6 4")  # 11 against 12
    assert await scene.lost("Ghoul 1", "Ghoul 2") == [0, 0]
    await scene.use(ability, targets=targets, rolled="7 4")
    assert await scene.lost("Ghoul 1", "Ghoul 2") == lost


@case("Drain Lifeforce")
async def drain(scene, ability):
    await scene.ilse("/hp", change="=1")
    await scene.use(ability, targets="Ghoul 1")
    assert await scene.hp("Ilse") == 6


@each(
    {
        "Heal": [("Wren", [6, 1]), ("Wren, Odo", [2, 2])],
        "Lay On Hands": [("Wren", [3, 1]), ("Wren, Odo", [2, 2])],
        "Song of Rest": [("Wren", [6, 1]), ("Wren, Odo", [4, 3])],
    }
)
async def healing(scene, ability, targets, after):
    await scene.use(ability, targets=targets)
    assert await scene.hp("Wren", "Odo") == after


@case("Regeneration")
async def regeneration(scene, ability):
    await scene.use(ability, targets="Wren")
    await scene.wait(MINUTE)
    assert await scene.hp("Wren") == 1 + 5 * 2


@each(
    {
        "Entangle": (BOTH, None, ["Pinned"], 5),
        "Webbing": (BOTH, None, ["Pinned"], 5),
        "Charm": ("Ghoul 1", None, ["Charmed"], STANDARD),
        "Charm Audience": (BOTH, None, ["Charmed"], STANDARD),
        "Confuse": ("Ghoul 1", None, ["Confused"], STANDARD),
        "Disease": ("Ghoul 1", None, ["Infected"], STANDARD),
        "Illuminate": ("Ghoul 1", None, ["Blinded"], STANDARD),
        "Paralyze": ("Ghoul 1", None, ["Paralyzed"], STANDARD),
        "Shroud": (BOTH, None, ["Blinded", "Deafened"], 5 * MINUTE),
        "Sleep": (BOTH, None, ["Unconscious"], 5 * MINUTE),
        "Steal Senses": ("Ghoul 1", None, ["Blinded", "Deafened"], STANDARD),
        "Stun": ("Ghoul 1", None, ["Stunned"], STANDARD),
        "Turn to Stone": ("Ghoul 1", None, ["Petrified"], STANDARD),
        "Hex": ("Ghoul 1", None, ["Hexed"], STANDARD),
        "Curse": [
            ("Ghoul 1", name, [name], STANDARD)
            for name in ("Blinded", "Charmed", "Deafened", "Exhausted", "Infected", "Poisoned")
        ],
    }
)
async def condition(scene, ability, targets, option, given, rounds):
    await scene.use(ability, targets=targets, option=option)
    for name in targets.split(", "):
        assert await scene.timers(name) == dict.fromkeys(given, rounds)


@case("Astral Travel")
async def astral_travel(scene, ability):
    await scene.use(ability)
    assert await scene.timers() == {"Unconscious": 5 * MINUTE}


@case("Stunning Blows")
async def stunning_blows(scene, ability):
    await scene.use(ability)
    await scene.swing("mace")
    assert (await scene.timers(), await scene.timers("Ghoul 1")) == ({ability: 5}, {})
    await scene.ilse("/attack", weapon="punch", target="Ghoul 1", rolled="10 6 3")  # 11 against 12
    assert await scene.timers("Ghoul 1") == {}
    await scene.ilse("/attack", weapon="punch", target="Ghoul 1", rolled="10 7 3")
    assert await scene.timers("Ghoul 1") == {"Stunned": STANDARD}


@each(
    {
        "Heal": ("Wren", "Bleeding"),
        "Neutralize Poison": ("Wren", "Poisoned"),
        "Shake It Off": ("Ilse", "Afraid"),
        "Purity of Body": ("Ilse", "Paralyzed"),
        "Dispel Magic": ("Wren", "Cursed"),
    }
)
async def cure(scene, ability, who, name):
    await scene.gm("/condition add", name=name, who=who, diff=5)
    await scene.gm("/condition add", name="Wanted", who=who)
    await scene.use(ability, targets=who, option=name)
    assert await scene.timers(who) == {"Wanted": None}


@each(
    {  # what two hits of 7 cost
        "Shake It Off": ({}, {}, 2 + 7),
        "Deflect Missiles": [({}, {"kind": "ranged"}, 2 + 7), ({}, {}, 7 + 7)],
        "Iron Body": ({}, {}, 2 + 2),
        "Elemental Resistance": [({"option": "fire"}, {"what": "fire"}, 2 + 2), ({"option": "cold"}, {}, 7 + 7)],
        "Shield": ({}, {"kind": "ranged"}, 0 + 7),
        "Cutting Words": ({"targets": "Ghoul 1", "option": "damage"}, {"against": "Ghoul 1"}, 2 + 7),
    }
)
async def reduction(scene, ability, options, threat, lost):
    await scene.use(ability, **options)
    for _ in range(2):
        await scene.ilse("/defend", damage="7", **threat)
    assert await scene.lost("Ilse") == [lost]


@case("Cutting Words")
async def cutting_words(scene, ability):
    await scene.use(ability, targets="Ghoul 1")
    await scene.gm("/game settings", name="foe_stats", value="shown")
    assert [(await scene.wren.roll("/attack", target="Ghoul 1"))["tn"] for _ in range(2)] == [7, 12]


@case("Shield Ally")
async def shield_ally(scene, ability):
    await scene.use(ability, targets="Wren")
    await scene.wren("/defend", damage="7")
    assert (await scene.hp("Wren"), await scene.lost("Ilse")) == (1, [2])


@each(
    {
        "Sanctuary": (None, "fear", 5 * MINUTE),
        "Endurance": (None, "hunger", 5 * HOUR),
        "Iron Body": ("ignore", "pain", 5 * HOUR),
        "Suspended Animation": (None, "thirst", 5 * 7 * DAY),
    }
)
async def immunity(scene, ability, option, threat, rounds):
    await scene.use(ability, option=option)
    assert await scene.timers() == {ability: rounds}
    assert ability in await scene.ilse("/save", what=threat)
