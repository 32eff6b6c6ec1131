import random

import pytest

from rules import dice
from rules.base.text import BOLD, STRIKE, bold, plain, strike
from tests.dice.scripted import rolled


def card(text, *faces):
    headline, lines = dice.describe(dice.parse(text), rolled(text, *faces))
    return [plain(line) for line in (headline, *lines)]


@pytest.mark.parametrize(
    ("text", "faces", "detail"),
    [
        ("1d6+1", [4], "d6 (4) + 1"),
        ("4d6kh3+2", [1, 4, 5, 6], f"4d6kh3 ({strike(1)}, 4, 5, 6) + 2"),
        ("1d6r1!", [1, 6, 2], f"d6r1! ({strike(1)} 6!, 2)"),
        ("3d10t7f1", [7, 1, 4], f"3d10t7f1 ({bold(7)}, 1✗, 4)"),
        ("2d6mi2[fire]*2-@str", [1, 3], "2d6mi2 (1→2, 3) [fire] × 2 − −1 str"),
        ("{2d6k1, 5}kh1", [1, 2], "{" + strike("2d6k1 (1, 2)") + ", 5}kh1"),
    ],
)
def test_detail(text, faces, detail):
    assert rolled(text, *faces)[0].detail == detail


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6+1d4-3", ""),
        ("4d6k3", "4d6, keep highest 3"),
        ("-d20", "2d20, keep lowest 1"),
        ("2d6x2", "2d6, explode on exactly 2"),
        ("2d6k1r2", "2d6, reroll 2 or less once, keep highest 1"),
        ("2 d20+5 t15", "2 separate rolls; the total must be 15 or more"),
    ],
)
def test_reading(text, reading):
    assert dice.parse(text).reading == reading


def test_a_bare_pool_shows_its_total_and_its_count():
    headline, _, count, _ = card("5d10>7 for luck", 7, 6, 10, 1, 8)
    assert (headline, count) == ("32: success (needs more than 7)", "Counted one by one: 2 dice of more than 7")


def test_repeats_are_sorted_beside_the_order_rolled():
    lines = card("3 d6 vs 3", 3, 1, 5)
    assert lines[0] == "3 ✓, 1 ✗, 5 ✓: 2 successes, 1 failure"
    assert "Sum 9. Sorted: 5, 3, 1" in lines


@pytest.mark.parametrize(
    "text",
    ["20 500d100", "10000d6k1", "100 100d1000000*999999 >= 5", "20 400d10t7!", ";".join(["99d6k1"] * 70), "2 4000d9k9"],
)
def test_a_huge_roll_keeps_every_total_and_fits(text):
    script = dice.parse(text)
    results = dice.roll(script, dice.RandomSource(random.Random(1)))
    headline, lines = dice.describe(script, results)
    whole = "\n".join([headline, *lines])
    assert len(whole) <= 3000 and len(headline) <= 256
    assert all(str(result.total) in whole for result in results)
    assert all(line.count(mark) % 2 == 0 for line in lines for mark in (BOLD, STRIKE))
