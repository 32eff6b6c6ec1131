"""Abilities that summon, craft, or have a procedure of their own."""

from tests.play.abilities.book.scene import BOTH, DAY, HOUR, MINUTE, STANDARD, case, each
from tests.play.abilities.stage import fight, find, rp


@each(
    {  # the Diff and hit points of each arrival
        "Sacred Mount": (None, [(5, 20)], 5 * HOUR),
        "Animal Companion": (None, [(5, 20)], 5 * HOUR),
        "Animate Dead": (None, [(1, 4)] * 5, 5 * HOUR),
        "Animate": [("one", [(5, 20)], 5), ("group", [(1, 4)] * 5, 5)],
        "Familiar": (None, [(1, 4)], 5 * HOUR),
        "Summoning": [("one", [(5, 20)], 1), ("group", [(1, 4)] * 5, 4 * MINUTE), ("2", [(2, 8)], STANDARD)],
        "Barrier": (None, [(1, 15)], 5),
    }
)
async def summons(scene, ability, option, arrivals, rounds):
    async def allies():
        return [(npc["diff"], npc["hp"]) for npc in (await scene.table.state())["npcs"] if npc["ally"]]

    await scene.use(ability, option=option)
    if rounds > 1:
        await scene.wait(rounds - 1)
    assert await allies() == arrivals
    await scene.wait(1)
    assert await allies() == []


@each(
    {  # the item, and what one of its facts comes to
        "Brew Potion": ("Wise", 5 * DAY, "Potion of Wise", "charges", 1),
        "Enchant Item": ("Fly", 5 * 7 * DAY, "Talisman of Fly", "charges", 4),
        "Enchant Weapon": [(f"+{n}", days * DAY, "mace", "plus", n) for n, days in ((1, 25), (2, 275), (3, 2950))],
        "Enchant Armor": [(f"+{n}", d * DAY, "light armor", "plus", n) for n, d in ((1, 25), (2, 275), (3, 2950))],
        "Poison Use": ("damage", 5 * DAY, "Deadly Poison", "level", 5),
    }
)
async def crafting(scene, ability, option, rounds, item, fact, value):
    before = await scene.gear()
    await scene.use(ability, option=option)
    await scene.wait(rounds - 1)
    assert await scene.gear() == before
    scene.table.dice.script(*[4] * (ability == "Enchant Item"))
    await scene.wait(1)
    assert (await scene.gear())[item][fact] == value


@case("Recharge Magic")
async def recharge(scene, ability):
    await scene.use(ability)
    assert (await scene.gear())["wand"]["charges"] == 2


@case("Raise Dead")
async def raise_dead(scene, ability):
    await scene.gm("/hp", change="=0", who="Wren")
    await scene.use(ability, targets="Wren")
    await scene.wait(9 * HOUR - 1)
    assert await scene.hp("Wren") == 0
    await scene.wait(1)
    assert await scene.hp("Wren") == 1


@case("Reincarnation")
async def reincarnation(scene, ability):
    await scene.gm("/hp", change="=0", who="Wren")
    await scene.use(ability, targets="Wren")
    assert await scene.timers() == {ability: 9 * HOUR}
    scene.table.dice.script(2, 4)
    assert "monster" in await scene.wait(9 * HOUR)
    assert (await find(scene.table, "Wren Reborn"))["roles"] == {"Rogue": 4}


@each({"All-Out Assault": ("mace",), "Flurry of Blows": ("punch",)})
async def two_attacks(scene, ability, weapon):
    await fight(scene.table, BOTH)
    await scene.use(ability)
    for still_up in (True, False):
        await scene.swing(weapon)
        assert ("Ilse is up" in await scene.ilse("/sheet")) == still_up


@case("Combat Reflexes")
async def combat_reflexes(scene, ability):
    await scene.use(ability)
    assert (await scene.gm.roll("/init start", foes="Ghoul 1", who="Ilse"))["total"] == 10 + 5 + 5
    assert (await scene.ilse.sheet())["effects"][0]["uses"] == 4


@case("Duplication Casting")
async def duplication(scene, ability):
    await scene.use(ability)
    assert await scene.timers() == {ability: 5}
    scene.table.dice.script(6)
    assert "4 left" in await scene.ilse("/defend", damage="3")
    scene.table.dice.script(1)
    await scene.ilse("/defend", damage="3")
    assert await scene.lost("Ilse") == [3]


@case("Telekinetic Barrage")
async def barrage(scene, ability):
    await scene.use(ability, targets=BOTH, rolled="7 6 4")
    assert (await scene.lost("Ghoul 1", "Ghoul 2"), await scene.timers()) == ([3, 0], {ability: 5})


@case("Set Trap")
async def trap(scene, ability):
    await scene.use(ability)
    await scene.use(ability, targets="Ghoul 1", rolled="7 4")
    assert (await scene.lost("Ghoul 1"), await rp(scene.ilse), await scene.timers()) == ([4 + 5], 4, {})


@case("Read Languages")
async def read_languages(scene, ability):
    rolls = [await scene.ilse.roll("/use", ability=ability, rolled=face) for face in ("9", "10")]
    assert [(roll["total"], roll["outcome"]) for roll in rolls] == [(14, "failure"), (15, "success")]


@each({"Metamagic": ({"option": "damage"}, 20), "Wild Surge": ({"rolled": "3"}, 12), "Pact Boon": ({}, 12)})
async def boost(scene, ability, options, lost):
    await scene.use(ability, **options)
    await scene.use("Telekinetic Strike", targets="Ghoul 1")
    await scene.use("Telekinetic Strike", targets="Ghoul 2")
    assert await scene.lost("Ghoul 1", "Ghoul 2") == [lost, 12 if ability == "Pact Boon" else 10]


MISHAPS = [("1 3", 1, 1, 0, []), ("2", 0, 1, 1, []), ("3 2", 1, 1, 1, [2 * HOUR]), ("4 6", 1, 1, 1, [6 * HOUR])]


@each(
    {  # from 2 role points and 1 hit point: role points, hit points, Wren's hit points and timers
        "Unleash Chaos": [*MISHAPS, ("5", 3, 1, 1, []), ("6 4", 3, 5, 1, [])],
        "Wild Surge": [*MISHAPS, ("5", 2, 1, 1, [])],
    }
)
async def random_event(scene, ability, rolled, points, own_hp, allys_hp, rounds):
    await scene.ilse("/rp", change="=2")
    await scene.ilse("/hp", change="=1")
    await scene.use(ability, rolled=rolled)
    assert (await rp(scene.ilse), await scene.hp("Ilse", "Wren")) == (points, [own_hp, allys_hp])
    assert [left for left in (await scene.timers()).values() if left] == rounds
