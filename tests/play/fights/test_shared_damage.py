"""Damage that is shared out or carried over keeps its types."""

import pytest

from tests.play.fights.helpers import npc_hp

SCALES = b"""
format = 1
name = "Scales"
[condition.scaly]
text = "Fire does less."
effects = [{ do = "modify", on = ["reduction"], value = 3, topics = ["fire"] }]
[condition.warded]
text = "Fire and cold do nothing."
effects = [{ do = "modify", on = ["reduction"], value = 99, topics = ["fire", "cold"] }]
[condition.cruel]
text = "More against the scaly."
effects = [{ do = "modify", on = ["damage"], value = 4, conditions = ["scaly"] }]
"""


@pytest.fixture
async def scaly(fight):
    await fight.gm("/homebrew add", file=SCALES)
    await fight.gm("/condition add", name="Scaly", who="Ogre, Goblin 2")
    return fight


@pytest.mark.parametrize(
    ("damage", "rolled", "ogre", "said"),
    [
        ("1d6+2 fire", "15 6", 15, "− 3 Scaly"),
        ("1d6 fire + 4 slashing", "15 4", 14, "− 2 Scaly"),
        ("1d6+2 fire", "20", 15, "− 3 Scaly"),
        ("3 fire + 3 fire + 1 fire", "15", 16, "3 [fire] − 3 Scaly"),
        ("1d6+2", "15 6", 12, "4 to Ogre."),
    ],
)
async def test_a_resistance_holds_against_its_part_of_a_share(scaly, robin, damage, rolled, ogre, said):
    card = await robin("/attack", target="Goblin 1, Ogre", damage=damage, rolled=rolled)
    assert list((await npc_hp(scaly)).values()) == [0, 4, ogre]
    assert said in card


async def test_a_resistance_holds_against_damage_that_spills(scaly, robin):
    await robin("/attack", target="Goblin 1", damage="9 fire", rolled="7")
    assert "− 3 Scaly" in await robin.press("Spill")
    assert list((await npc_hp(scaly)).values()) == [0, 2, 16]


async def test_rounding_leaves_no_part_of_a_share_without_its_type(scaly, robin):
    await scaly.gm("/condition add", name="Warded", who="Goblin 1")
    await robin("/attack", target="Goblin 1, Ogre", damage="3 fire + 3 cold", rolled="15")
    assert (await npc_hp(scaly))["Goblin 1"] == 4


@pytest.mark.parametrize("target", ["Goblin 2, Goblin 1", "Goblin 2"])
async def test_a_bonus_against_one_target_does_not_thin_the_type_of_anothers_share(scaly, robin, target):
    await scaly.gm("/condition add", name="Warded", who="Goblin 1")
    await scaly.gm("/condition add", name="Cruel", who="Robin Hood")
    card = await robin("/attack", target=target, damage="8 fire", rolled="15")
    if target == "Goblin 2":
        await robin.press("Spill 5 damage → Goblin 1")
    assert "4 Cruel" in card and (await npc_hp(scaly))["Goblin 1"] == 4
