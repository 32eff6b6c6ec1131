"""Each numeric listing against its expected values, which are in `book`."""

import pytest

from tests.play.abilities.book import bonuses, deeds, makings  # noqa: F401 (importing registers their cases)
from tests.play.abilities.book.scene import CASES, Scene
from tests.play.abilities.entries import ENTRIES, ROLES, names_in
from tests.play.abilities.stage import cast

NUMERIC = [entry for entry in ENTRIES if entry.numeric]


def test_no_numeric_listing_lacks_an_expected_value():
    assert len(NUMERIC) == 121
    assert set(CASES) == {entry.name for entry in NUMERIC}


@pytest.mark.parametrize("role", ROLES)
async def test_each_comes_to_what_the_book_says(table, role):
    wand = {"name": "wand", "charges": 1, "most_charges": 3}
    sheet = {"gear": ["mace", {"name": "light armor", "worn": False}, wand]}
    await cast(table, role, 5, *names_in(role), **sheet)
    await table.player("/character edit", field="max_hp", value="40")
    await table.player("/hp", change="=40")
    await cast(table, "Rogue", 9, seat=1, name="Wren")
    await cast(table, "Rogue", 9, seat=2, name="Odo")
    await table.gm("/rest", hours=1)
    await table.gm("/hp", change="=1", who="Wren, Odo")
    await table.gm("/npc add", name="Ghoul", diff=2, hp=99, count=2, traits="demon")
    start, set_up = await table.state(), table.interactions
    for name in dict.fromkeys(entry.name for entry in NUMERIC if entry.role == role):
        for check in CASES[name]:
            table.dice.always(10)
            try:
                await check(Scene(table), name)
            except AssertionError as failure:
                failure.add_note(f"while checking {name}")
                raise
            for _ in range(table.interactions - set_up):
                if await table.state() != start:
                    await table.gm("/undo")
            assert await table.state() == start, name
            set_up = table.interactions
