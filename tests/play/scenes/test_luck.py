"""Chance, percent odds, reactions and tables."""

import pytest

from rules.content.shelves import content_of
from tests.harness import hero

REACTIONS = [
    *("Murderous", "Violent", "Hostile", "Threatening", "Suspicious"),
    *("Wary", "Curious", "Neutral", "Friendly", "Immediate Loyalty"),
]
PACK = b"""
name = "Weather"
[table.storms]
rows = [
    { weight = 3, text = "Drizzle." },
    { text = "Lightning!", effects = [{ do = "inflict", condition = "Deafened" }, { do = "damage", amount = "LVL" }] },
]
"""


def public(table):
    return " ".join(message.text for message in table.messages() if not message.private)


@pytest.mark.parametrize(
    ("command", "options"),
    [("reaction", {}), ("chance", {}), ("percent", {"chance": 50}), ("table", {"name": "cracks"})],
)
async def test_players_are_refused(table, robin, command, options):
    reply = await robin(f"/scene {command}", **options)
    assert reply.private and "Only the GM" in reply


async def test_every_reaction_and_the_clamp(table):
    for face in range(1, 21):
        reply = await table.gm("/scene reaction", rolled=str(face))
        assert reply.private and REACTIONS[(face - 1) // 2] in reply
    assert "Loyalty" in await table.gm("/scene reaction", bonus="+5", rolled="19")
    assert "Murderous" in await table.gm("/scene reaction", bonus="-5", rolled="2")
    assert "Neutral" in await table.gm("/scene reaction", bonus="1d4", rolled="12 3")


async def test_a_reaction_leaves_no_trace_until_revealed(table, robin):
    said, seen = public(table), await robin.log()
    reply = await table.gm("/scene reaction", rolled="9")
    assert (public(table), await robin.log()) == (said, seen)
    await table.gm.press("Reveal", on=reply)
    assert "Suspicious" in public(table)
    assert (await robin.log())[-1]["rolls"][0]["kind"] == "table"
    assert (await table.gm.press("Reveal", on=reply)).private


@pytest.mark.parametrize(("pick", "said"), [(None, "Luck favors Wren"), ("lowest", "Trouble finds Ilse")])
async def test_chance_is_flat_and_only_those_who_tie_roll_again(table, robin, pick, said):
    await table.players[1].upload(hero("Wren", "Rogue", 3))
    await table.new_person("Third").upload(hero("Ilse", "Cleric", 3))
    await robin("/condition add", name="Cursed")
    assert said in await table.gm("/scene chance", pick=pick, rolled="15 15 4 2 9")
    totals = [roll["total"] for roll in (await robin.log())[-1]["rolls"]]
    assert totals == ([15, 15, 4] if pick else [15, 15, 4, 2, 9])


async def test_percent_odds_at_every_step(table):
    for chance in range(5, 100, 5):
        needed = 21 - chance // 5
        assert "Yes" in await table.gm("/scene percent", chance=chance, rolled=str(needed))
        assert "does not" in await table.gm("/scene percent", chance=chance, rolled=str(needed - 1))
    assert (await table.gm.roll("/scene percent", chance=0, rolled="20"))["outcome"] == "failure"
    assert (await table.gm.roll("/scene percent", chance=100, rolled="1"))["outcome"] == "success"
    assert "33% was rounded to 35%" in await table.gm("/scene percent", chance=33)


async def test_every_row_of_every_table_is_reached_by_its_face(table):
    sizes = {}
    for entry in content_of("intrigue").tables:
        rows = [row for row in entry.rows for _ in range(row.weight)]
        sizes[entry.id] = len(rows)
        for face, row in enumerate(rows, 1):
            reply = await table.gm("/scene table", name=entry.name, rolled=str(face))
            assert reply.private and row.text in reply.text and "Reveal" in reply.buttons
        assert "cannot show" in await table.gm("/scene table", name=entry.name, rolled=str(len(rows) + 1))
    assert [sizes[id] for id in ("breakdowns", "cracks", "backlash")] == [9, 10, 8]


async def test_backlash_hurts_only_when_the_gm_applies_it_and_only_once(table, robin):
    crisis = await robin("/tracker", name="Paradox", change="=6")
    assert "Only the GM" in await robin.press("Roll Backlash", on=crisis)
    table.dice.script(1)
    drawn = await table.gm.press("Roll Backlash", on=crisis)
    assert drawn.private and (await robin.sheet())["hp"] == 31
    assert "has been rolled" in await table.gm.press("Roll Backlash", on=crisis)
    apply = table.gm.button("Apply to Robin Hood", on=drawn)
    assert "Only the GM" in await robin.press(apply)
    table.dice.script(4)
    assert not (await apply()).private
    assert (await apply()).private and (await robin.sheet())["hp"] == 27
    await table.gm("/undo")
    table.dice.script(2)
    await apply()
    assert (await robin.sheet())["hp"] == 29


async def test_a_homebrew_row_is_applied_to_whom_the_gm_picks(table, robin):
    await table.gm("/homebrew add", file=("weather.toml", PACK))
    await robin("/effect add", name="Fury", bonus="+4", on="damage")
    assert "Storms" in await table.gm.suggestions("/scene table", "name", "sto")
    assert not (await table.gm("/scene table", name="storms", rolled="3")).options
    await table.gm.choose("Robin Hood", on=await table.gm("/scene table", name="storms", rolled="4"))
    sheet = await robin.sheet()
    assert (sheet["hp"], [condition["name"] for condition in sheet["conditions"]]) == (24, ["Deafened"])


async def test_every_built_in_row_with_effects_can_be_applied(table, robin):
    for entry in content_of("intrigue").tables:
        for face, row in enumerate(entry.rows, 1):
            if row.effects or row.lasts:
                drawn = await table.gm("/scene table", name=entry.name, who="Robin", rolled=str(face))
                assert "takes effect on Robin Hood" in await table.gm.press("Apply", on=drawn)
