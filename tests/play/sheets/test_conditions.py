"""Robin Hood: Fighter 5, +5 Attack, +2 Defense, light armor."""

import pytest

# With the faces 12 and then 8 to hand: a check, an attack, a melee defense, a ranged defense and a save.
ROLLS = [
    ("/check", {}),
    ("/attack", {"diff": 30}),
    ("/defend", {"kind": "melee"}),
    ("/defend", {"kind": "ranged"}),
    ("/save", {}),
]
USUAL = [17, 17, 16, 16, 14]
LABELS = ["Afraid", "Broken Gear", "Charmed", "Dominated", "Exposed", "Haunted", "Hunted", "Lost", "Shamed", "Wanted"]
NOT_ON_THESE_ROLLS = [
    *("Ablaze", "Bleeding", "Confused", "Deafened", "Exhausted", "Grappled", "Intoxicated", "Pinned", "Poisoned")
]
TOTALS = dict.fromkeys(LABELS + NOT_ON_THESE_ROLLS, USUAL) | {
    "Blinded": [17, 13, 12, 12, 14],
    "Cursed": [13, 13, 12, 12, 10],
    "Stunned": [13, 13, 12, 12, 10],
    "Hexed": [17, 14, 13, 13, 11],
    "Infected": [14, 14, 13, 13, 11],
    "Shocked": [14, 14, 13, 13, 11],
    "Prone": [17, 17, 13, 17, 14],
}
STOPPING = ["Paralyzed", "Petrified", "Unconscious"]


async def held(person, key="conditions"):
    return [item["name"] for item in (await person.sheet())[key]]


async def test_the_books_29_conditions_are_all_there(robin):
    for name in [*TOTALS, *STOPPING]:
        await robin("/condition add", name=name.upper())
    assert len(set(await held(robin))) == 29


@pytest.mark.parametrize("condition", TOTALS)
async def test_a_condition_on_each_kind_of_roll(robin, condition):
    await robin("/condition add", name=condition)
    for command, options in ROLLS:
        await robin(command, rolled="12 8", **options)
    assert [entry["rolls"][0]["total"] for entry in (await robin.log())[-5:]] == TOTALS[condition]


@pytest.mark.parametrize(
    ("condition", "what", "total"),
    [
        ("Blinded", "searching the room", 13),
        ("Deafened", "listen at the door", 13),
        *(("Intoxicated", what, 14) for what in ("balance", "focus", "judgment", "careful speech", "bluff")),
    ],
)
async def test_a_condition_that_needs_its_topic(robin, condition, what, total):
    await robin("/condition add", name=condition)
    assert (await robin.roll("/check", what=what, using="Fighter", rolled="12 8"))["total"] == total


async def test_blindness_can_be_left_out_of_one_attack(robin):
    await robin("/condition add", name="Blinded")
    card = await robin("/attack", diff=4, rolled="12 2")
    assert "hits" in await robin.submit(await robin.press("Fix", on=card), dropped="Blinded")


async def test_shock_lowers_damage_too_but_infection_does_not(robin):
    await robin("/condition add", name="Infected")
    assert (await robin.rolls("/attack", weapon="sword", diff=1, rolled="19 5"))[1]["total"] == 6
    await robin("/condition add", name="Shocked")
    assert (await robin.rolls("/attack", weapon="sword", diff=1, rolled="19 5"))[1]["total"] == 3
    assert (await robin.rolls("/attack", weapon="sword", diff=1, rolled="19 1"))[1]["total"] == 0


@pytest.mark.parametrize(("condition", "left"), [("Paralyzed", 31), ("Petrified", 28), ("Unconscious", 18)])
async def test_a_condition_that_stops_a_character(table, robin, condition, left):
    await robin("/condition add", name=condition)
    assert condition in (refusal := await robin("/attack")) and refusal.private
    assert "the GM decides" in await robin("/check")
    await robin("/defend", diff=12, rolled="20")
    assert (await robin.sheet())["hp"] == left


async def test_poison_runs_its_minutes_in_story_time(table, robin):
    table.dice.script(3)
    assert not (await table.gm("/condition add", name="Poisoned", who="Robin Hood", diff=4)).private
    table.dice.script(12, 11, 1)
    await table.gm("/time pass", duration="1h")
    assert [roll["tn"] for roll in (await robin.log())[-1]["rolls"]] == [14, 14, 14]
    assert ((await robin.sheet())["hp"], await held(robin)) == (31 - 5 - 10, [])


async def test_giving_a_condition_again_keeps_the_longer(table, robin):
    for duration in ("2 min", "5 min", "1 round"):
        await robin("/condition add", name="Prone", duration=duration)
    await table.gm("/time pass", duration="49 rounds")
    assert await held(robin) == ["Prone"]
    assert "Prone" in await table.gm("/time pass", duration="1 round")
    assert await held(robin) == []


async def test_a_natural_one_offers_the_gm_a_condition(table, robin):
    card = await robin("/defend", diff=4, rolled="1")
    assert await held(robin) == []
    assert "Only the GM" in await robin.press("GM: a condition", on=card)
    await table.gm.choose("Stunned", on=await table.gm.press("GM: a condition", on=card))
    assert await held(robin) == ["Stunned"]


async def test_removing_a_condition(robin):
    await robin("/condition add", name="Hexed")
    assert "They have Hexed" in await robin("/condition remove", name="Prone")
    await robin("/condition remove", name="hex")
    assert await held(robin) == []


@pytest.mark.parametrize(
    ("on", "totals"),
    [
        (None, [21, 21, 18, 18, 18]),
        ("attack, checks", [21, 21, 16, 16, 14]),
        ("saves", [17, 17, 16, 16, 18]),
        ("ranged", [17, 21, 16, 16, 14]),
        ("stealth", USUAL),
    ],
)
async def test_an_effect_counts_on_what_it_lists(robin, on, totals):
    await robin("/effect add", name="Luck", bonus="+4", on=on)
    for command, options in ROLLS:
        await robin(command, rolled="12", **options)
    assert [entry["rolls"][0]["total"] for entry in (await robin.log())[-5:]] == totals


async def test_effects_of_dice_damage_and_topics(robin):
    await robin("/effect add", name="Guidance", bonus="1d4", on="sneaking")
    await robin("/effect add", name="Oil", bonus="+2", on="damage")
    assert (await robin.roll("/check", what="hide", rolled="10 3"))["total"] == 18
    assert (await robin.rolls("/attack", weapon="longbow", rolled="15 3"))[1]["total"] == 5


@pytest.mark.parametrize("name", ["Drunk", "hexed", "**Élan** <@1>"])
async def test_an_effect_is_replaced_and_ended_by_its_own_name(robin, name):
    await robin("/effect add", name=name, bonus="+3")
    await robin("/effect add", name=name, bonus="-1")
    assert (await robin.roll("/check", rolled="10"))["total"] == 14
    assert name in await robin("/effect end", name=name.upper())
    assert await held(robin, "effects") == []


@pytest.mark.parametrize(
    "options", [{"bonus": "much"}, {"bonus": "+1", "on": "xyzzy"}, {"on": "attack"}, {"duration": "1d6"}]
)
async def test_a_bad_effect_is_refused(robin, options):
    assert (await robin("/effect add", name="Luck", **options)).private
    assert await held(robin, "effects") == []


async def test_what_a_condition_did_is_told_before_its_end(table, robin):
    await robin("/condition add", name="Poisoned", duration="1 min")
    told = (await table.gm("/time pass", duration="1 min")).text
    assert told.index("is Poisoned") < told.index("Ended for")
