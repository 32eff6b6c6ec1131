"""Each part of what a hurried player types is used, named as not counted, or refused with what would work."""

import pytest

from rules.content import durations
from rules.rolls import typed_damage
from tests.harness import hero
from tests.play.fights.helpers import begin, hp, npc_hp
from tests.play.scored import seat

ILSE = hero("Ilse", "Magic-User", 3, "Elemental Resistance")


@pytest.mark.parametrize(
    ("targets", "taken", "said"),
    [
        ("orc 1=1, orc 2=2", [1, 2, 0], "other 4 damage goes to nobody"),
        ("orc 1=6, orc 2=6", [6, 1, 0], "Only 1 was left for Orc 2, not 6"),
        ("orcs=2", [2, 2, 2], "other 1 damage"),
        ("orc 3=3", [0, 0, 3], "other 4 damage"),
        ("orcs 1 and 3", [4, 0, 3], "Orc 1 and Orc 3"),
        ("or 2", [0, 7, 0], "hits Orc 2"),
        ("orc 2-6", [0, 4, 3], "finds only Orc 2 and Orc 3"),
    ],
)
async def test_targets_and_their_shares(table, robin, targets, taken, said):
    await begin(table, "3 orc 2")
    assert said in await robin("/attack", target=targets, weapon="sword", rolled="15 6")
    assert [8 - left for left in (await npc_hp(table)).values()] == taken


async def test_signed_damage_adds_to_the_weapon(robin):
    for damage, total in (("+2", 7), ("-1", 4), ("+2d6", 8), ("2d6", 5)):
        assert (await robin.rolls("/attack", weapon="sword", diff=1, damage=damage, rolled="15 4 1 2"))[1][
            "total"
        ] == total
    assert "in place of their sword" in await robin("/attack", weapon="sword +1", diff=1)
    assert "Not needed: 4" in await robin("/check", rolled="12 4")
    assert "Not needed: 4 5" in await robin("/roll", dice="d20", rolled="12 4 5")
    assert "Not needed" not in await robin("/check", rolled="12")


async def test_a_defense_takes_its_kind_from_plain_words(robin):
    await robin("/condition add", name="Prone")
    for options, kind, total in (
        ({"what": "an arrow"}, "ranged", 15),
        ({"range": "shooting"}, "ranged", 15),
        ({"what": "psychic blast"}, "psychic", 12),
        ({"what": "fireball"}, "hazard", 12),
        ({"what": "an arrow", "kind": "melee"}, "", 11),
        ({"what": "a club"}, "", 11),
    ):
        card = await robin("/defend", diff=0, rolled="10", **options)
        assert f"= {total} against" in card
        assert f"Taken as kind:{kind}" in card if kind else "Taken as" not in card


async def test_a_resistance_counts_against_its_part_of_the_damage(table):
    ilse = table.player
    await ilse.upload(ILSE)
    assert "Choose fire or cold" in await ilse("/use", ability="Elemental Resistance", option="fire and cold")
    assert "Not counted: “5”" in await ilse("/use", ability="Elemental Resistance", option="fire 5", targets="me")
    full = await hp(ilse)
    for damage, lost in (("4 fire", 1), ("1 fire + 4 slashing", 4), ("4 cold", 4), ("4", 4)):
        await ilse("/defend", diff=20, damage=damage, rolled="5")
        assert await hp(ilse) == full - lost
        await ilse("/hp", change=f"={full}", who="me")
    assert "less 3 Elemental Resistance" in await ilse("/hp", change="-5 fire")
    assert await hp(ilse) == full - 2


def test_a_label_covers_its_dice_and_their_bonus():
    assert typed_damage.by_type("1d6+2 fire", [3]) == {"fire": 5}
    assert typed_damage.by_type("1d8+1 + 2d6 fire + 1 cold", [8, 1, 2]) == {"fire": 3, "cold": 1}


async def test_odd_changes_and_lists_are_explained(table, robin):
    assert "two ways" in await robin("/hp", change="--3")
    assert "-2 or -3" in await robin("/hp", change="-2.5")
    table.dice.script(1)
    assert "under 0 counts as 0" in await robin("/hp", change="-1d4-5")
    assert "taken as the party" in await table.gm("/hp", change="-1", who="everyone")
    assert await hp(robin) == 30
    assert "foes have none" in await table.gm("/init start", foes="3 goblins level 2")
    assert [durations.parse(typed) for typed in ("half an hour", "a half-hour", "an hour and a half")] == [
        300,
        300,
        900,
    ]


async def test_an_effect_keeps_the_kind_of_roll_beside_its_topic(robin):
    for on in ("saves vs poison and fear", "fear or poison saves"):
        await robin("/effect add", name="Brave", bonus="+4", on=on)
        for what in ("fear", "poison"):
            assert (await robin.roll("/save", what=what, rolled="10"))["total"] == 16
        assert "+ 4 Brave" not in await robin("/check", what="scare the guard", rolled="10")
    assert "one way only" in await robin("/effect add", name="Odd", bonus="+1", on="poison saves vs fear")


async def test_effects_on_named_saves_and_scores(server):
    cassia = await seat(server, "protagonist")
    rolls = [("/save", "will"), ("/save", "reflex"), ("/save", "will vs fear"), ("/check", "wis")]
    for on, totals in (
        ("will saves", [14, 10, 14, 12]),
        ("wis checks", [12, 10, 12, 14]),
        ("saves vs fear", [12, 10, 14, 12]),
        ("ac and dex saves", [12, 12, 12, 12]),
    ):
        await cassia("/effect add", name="Ward", bonus="+2", on=on)
        assert [(await cassia.roll(command, what=what, rolled="10"))["total"] for command, what in rolls] == totals
    assert "AC 13" in await cassia("/sheet")
    assert "Did you mean attack" in await cassia("/effect add", name="Typo", bonus="+3", on="atack")


async def test_a_running_hope_is_not_passed_over(server):
    cassia = await seat(server, "protagonist")
    await cassia("/save", what="will", tn="15", hope="hold person", rolled="10")
    assert "Did you mean hold person" in await cassia("/save", what="will", hope="hold persn")
    assert "Not counted: Hope +2" in await cassia("/save", what="will hold person")


async def test_signs_and_gear_in_protagonist(server):
    cassia = await seat(server, "protagonist")
    for field, value, said in (
        ("level", "+1", "level 11"),
        ("wis", "+1", "Wisdom 16"),
        ("wis", "12", "Wisdom 12"),
        ("saves", "+will", "Fortitude and Will saves"),
        ("saves", "-fort", "in Will saves"),
    ):
        assert said in await cassia("/character edit", field=field, value=value)
    assert "leaves AC as it is" in await cassia("/gear add", item="chain mail")
    await cassia("/gear add", item="longbow 1d8")
    assert (await cassia.rolls("/attack", weapon="longbow", tn="5", damage="+1d6", rolled="10 7 2"))[1]["total"] == 9
    assert "no damage here" in await cassia("/attack", weapon="melee", tn="5", damage="+2")


async def test_a_sign_changes_a_list(server):
    dagna = await seat(server, "afg")
    assert "Stonework, Climbing and Swimming" in await dagna(
        "/character edit", field="proficiencies", value="+Swimming"
    )
    assert "Stonework and Swimming" in await dagna("/character edit", field="proficiencies", value="-climbing")


async def test_levels_and_gear_in_intrigue(robin):
    assert "Rogue 3" in await robin("/character edit", field="Rogue", value="+1")
    card = await robin("/character levelup", role="cleric", ability="Heal", hp=9, **{"raise": "attack"})
    assert "Not counted: hp 9" in card
    await robin("/hp", change="-9")
    assert "Not counted: “5”" in await robin("/use", ability="Heal", option="5 hp")
    assert "whip (1d4)" in await robin("/gear add", item="whip 1d4")
    assert "the +1 in its name" in await robin("/gear add", item="Axe +1", bonus="+2")
    assert "is not rolled" in await robin("/gear add", item="potion of healing 2d4+2")
