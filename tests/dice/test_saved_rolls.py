import pytest

from rules import dice
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.rolls import saved_rolls
from tests.dice.scripted import rolled

SAVED = {
    "volley": "1d6+1",
    "volley 2": "1d4",
    "sword": "1d20+5 to hit; 1d8+3 damage",
    "sword +1": "1d20+6",
    "sneak": "1d20 stealth +7",
    "sneak attack": "3d6",
    "aim": "1d20+5 vs 15 # steady",
    "lucky": "+d20+1",
    "smite": "$1d6+$2",
    "pool": "$1#2d10",
    "bet": "1d6 for $5",
    "w1": "1d8",
    "Fire: Ball": "2d6",
}


@pytest.mark.parametrize(
    ("typed", "faces", "totals"),
    [
        ("Volley", [3], [4]),
        *[(typed, [3], [6]) for typed in ("volley+2", "volley + 2", "VOLLEY ＋2", "volley +2 at the orc")],
        *[(typed, [3], [2]) for typed in ("volley-2", "volley -2", "volley - 2", "volley −2")],
        ("volley 2", [3], [3]),
        ("luck+2", [3, 9], [12]),
        ("volley+1d4", [3, 2], [6]),
        ("volley*2", [3], [8]),
        ("volley # +2; volley", [3], [4]),
        *[(typed, [3, 5], [4, 6]) for typed in ("2#volley", "2 volley", "2x volley", "volley x2", "volley; volley")],
        ("2#d4; volley+1", [1, 2, 3], [1, 2, 5]),
        ("1d20 to hit; volley", [9, 3], [9, 4]),
        ("sword", [10, 4], [15, 7]),
        ("sword +2", [10, 4], [17, 7]),
        ("sword +1", [10], [16]),
        ("sword with advantage +2", [4, 10, 4], [17, 7]),
        *[(f"volley{joint} smite 2 1", [3, 4, 5], [4, 10]) for joint in (" and", ",", " then", ", and then")],
        ("volley and run", [3], [4]),
        ("volley.", [3], [4]),
        ("sword +2.", [10, 4], [17, 7]),
        ("2 sword", [10, 4, 1, 2], [15, 7, 6, 5]),
        ("sneak attack +2", [1, 2, 3], [8]),
        ("sneak past the guard", [10], [17]),
        ("sneak (quietly)", [10], [17]),
        ("sneak adv", [4, 10], [17]),
        ("lucky*2", [4, 10], [22]),
        *[(typed, [1, 2, 3], [8]) for typed in ("smite 3 2", "smite 3, 2", "smite 3 +2", "smite 3 1 +1")],
        ("smite 1 -2", [5], [3]),
        ("smite 1 1d4", [5, 2], [7]),
        ("pool 2", [1, 2, 3, 4], [3, 7]),
        ("bet", [5], [5]),
        ("w1+2", [5], [7]),
        ("fire: ball +1", [1, 2], [4]),
        ("volley: 1d6+1", [3], [4]),
        ("sword: 1d20+5 to…", [10, 4], [15, 7]),
    ],
)
def test_a_name_with_what_follows(typed, faces, totals):
    assert saved_rolls.may_name_one(typed)
    notation = saved_rolls.expand(typed, SAVED, guess=True)
    assert [result.total for result in rolled(notation, *faces)] == totals
    assert not dice.parse(notation).uncounted


def test_a_bonus_joins_the_roll_and_not_its_target():
    [result] = rolled(saved_rolls.expand("aim +2 dis", SAVED), 8, 19)
    assert (result.total, result.tn, result.outcome) == (15, 15, "success")


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("volley", "volley"),
        ("volley at the orc # loose", "at the orc · volley · loose"),
        ("aim+1", "steady"),
        ("sword+2", "sword · +2 on the first roll"),
    ],
)
def test_comment(typed, comment):
    assert dice.parse(saved_rolls.expand(typed, SAVED)).comment == comment


def test_what_does_not_count_is_still_named():
    assert dice.parse(saved_rolls.expand("volley with +1 arrows", SAVED)).uncounted == ("+1",)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("sneak atack", "Did you mean sneak attack?"),
        ("sneak atack +2", "Did you mean sneak attack?"),
        ("voley+2", "Did you mean volley"),
        ("smite", "What is $1 and $2?"),
        ("smite 3", "What is $2?"),
        ("smite 3 2 1", "more numbers"),
        ("volley adv", "single d20"),
        ("pool 1d4", "whole number"),
        ("0#volley", "1 to 100"),
        ("s", "could mean"),
    ],
)
def test_refused(typed, hint):
    with pytest.raises(Refusal) as refused:
        saved_rolls.expand(typed, SAVED, guess=True)
    assert hint in plain(str(refused.value))


@pytest.mark.parametrize("typed", ["1d20; 1d6", "sword: 1d20+9", "climb the wall", "snea", "w20"])
def test_other_text_is_left_alone(typed):
    assert saved_rolls.expand(typed, SAVED) is None


def test_blanks_are_checked_on_saving():
    for text in ("$1d6+$2", "$1d6d$2", "$1d$2!", "1d6 for $5", "1d20 # $1"):
        assert saved_rolls.checked(text).parts
    for text, hint in [("$2d6", "none missing"), ("$1d6+", "▸")]:
        with pytest.raises(Refusal, match=hint):
            saved_rolls.checked(text)
