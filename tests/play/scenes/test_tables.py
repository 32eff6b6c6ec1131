"""Tables on any dice, with ranges for rows and dice in their words."""

import pytest
from pydantic import ValidationError

from rules.content.packs import Table

PACK = """
name = "Road"
[table.road]
dice = "2d6"
rows = [
    { range = "2–5", name = "1d4 Wolves", text = "1d4 wolves, and 2d6 x 10 coins. Roll 1d8 each day." },
    { range = [6, 8], text = "Nothing for {1d6+1} miles, or {LVL}." },
    { range = 9, text = "Thorns do 1d6, and hide d4 berries.", effects = [{ do = "damage", amount = "1d6" }] },
    { range = "10+", text = "An inn." },
]
[ability.wander]
effects = [{ do = "table", table = "road" }]
""".encode()


def table_of(dice, *ranges):
    rows = [{"text": f"row {number}", "range": written} for number, written in enumerate(ranges, 1)]
    return Table.model_validate({"name": "T", "dice": dice, "rows": rows})


@pytest.mark.parametrize(
    ("dice", "ranges", "notation", "totals"),
    [
        ("2d4", [None] * 7, "2d4", {2: (2, 1), 8: (8, 7), 0: (2, 1), 11: (8, 7)}),
        ("d66", [None] * 36, "d66", {11: (11, 1), 21: (21, 7), 66: (66, 36), 18: (16, 6)}),
        ("2d6", ["10 or more", "6-", "7 to 9"], "2d6", {-1: (-1, 2), 9: (9, 3), 15: (15, 1)}),
        ("4dF", ["-4--1", 0, "1-4"], "4dF", {-3: (-3, 1), 0: (0, 2)}),
        ("1d6!", ["1-5", "7+"], "1d6!", {5: (5, 1), 200: (200, 2)}),
        ("1d4", ["1-4", "5-9"], "1d4", {6: (6, 2)}),
        (None, ["01-50", None, "52-00"], "1d100", {51: (51, 2), 100: (100, 3)}),
    ],
)
def test_which_row_a_total_gives(dice, ranges, notation, totals):
    table = table_of(dice, *ranges)
    assert table.notation == notation
    for total, (counts_as, number) in totals.items():
        assert table.row_for(total) == (counts_as, table.rows[number - 1])


@pytest.mark.parametrize(
    ("dice", "ranges", "problem"),
    [
        ("2d6", ["2-7", "7-12"], "2–7 and 7–12 overlap"),
        ("2d6", ["2+", "7-12"], "overlap"),
        ("2d6", ["2-6", "8-12"], "no row has the total 7"),
        ("2d6", ["2-11"], "no row has the total 12"),
        ("2d6", ["3-12"], "no row has the total 2"),
        (None, ["2-12"], "no row has the total 1"),
        (None, ["1-5", "6+"], "name its dice"),
        ("1d2", [None] * 3, "no totals left for row 3"),
        ("2d6", ["12-2"], "lower end first"),
        ("2d6", ["low"], "write a range as"),
        ("7", [7], "rolled on dice"),
        ("LVLd6", ["1+"], "name is unknown"),
        ("1d6/(1d2-1)", ["0+"], "zero"),
        ("1000d1000", ["1+"], "too many"),
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused(dice, ranges, problem):
    with pytest.raises(ValidationError, match=problem):
        table_of(dice, *ranges)


async def test_a_homebrew_table_on_two_dice(table, robin):
    assert "no row has the total 9" in await table.gm("/homebrew add", file=("road.toml", PACK.replace(b"= 9", b"= 1")))
    await table.gm("/homebrew add", file=("road.toml", PACK))
    await table.restart()

    async def drawn(rolled, **options):
        return (await table.gm("/scene table", name="road", rolled=rolled, **options)).text

    wolves = await drawn("1 2 3 4 5")
    assert "3 Wolves" in wolves and "3 wolves, and 90 coins. Roll 1d8 each day." in wolves
    assert "2d6 (1, 2) = 3" in wolves and "d4 (3); 2d6 (4, 5) × 10" in wolves
    assert "Nothing for 5 miles, or {LVL}." in await drawn("4 4 4")
    assert "Thorns do 1d6, and hide 2 berries." in await drawn("4 5 2")
    assert "An inn." in await drawn("4 5", bonus="+6")
    page = await robin("/rules", topic="road")
    assert "Road, 2d6" in page and "10 or more" in page

    await robin("/character learn", ability="Wander")
    assert "Nothing for 3 miles" in await robin("/use", ability="Wander", rolled="3 4 2")
