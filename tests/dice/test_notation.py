import pytest

from rules import dice
from rules.base.text import plain
from tests.dice.scripted import Scripted, rolled

TOTALS = [
    ("d20", [12], 12),
    ("2D6", [3, 4], 7),
    ("d%", [100], 100),
    ("4dF", [-1, 0, 1, 1], 1),
    ("4df+1", [-1] * 4, -3),
    ("2dFkh", [0, 1], 1),
    ("dFr0", [0, 1], 1),
    ("(1+1)d6", [2, 5], 7),
    ("(1d4)d6", [2, 6, 5], 11),
    ("01d020", [20], 20),
    ("0d6", [], 0),
    ("1d1", [1], 1),
    ("2 d 6", [1, 2], 3),
    ("1d6+2*3", [1], 7),
    ("(1d6+2)*3", [1], 9),
    ("1d6 * 1d6", [3, 4], 12),
    ("10-2-3", [], 5),
    ("5--2", [], 7),
    ("7//2*2", [], 6),
    ("7/2*2", [], 7),
    ("-7/2", [], -4),
    ("1d20%6", [20], 2),
    ("1d6/2+1d6/2", [3, 3], 3),
    ("1d6*1.5", [3], 4),
    ("floor(7/2)*2", [], 6),
    ("ceil(7/2)", [], 4),
    ("round(5/2)+round(7/3)", [], 5),
    ("abs(1-1d6)", [5], 4),
    ("min(1d6, 3, 4)", [5], 3),
    ("MAX(1d6, 1d8)", [5, 7], 7),
    ("D20+5+D6", [10, 2], 17),
    ("1d20 -5", [10], 5),
    ("1d6 − 1 – 1 — 1", [4], 1),
    ("1d6\u00a0×\u00a04 ÷ 3", [5], 6),
    ("１Ｄ６＋２", [5], 7),
    *[(f"4d6{keep}", [1, 4, 5, 6], 15) for keep in ("k3", "kh3", " k3", " KH 3", "d1", "dl1", "pl1", " d1")],
    *[(f"4d6{keep}", [1, 4, 5, 6], 10) for keep in ("dh1", "ph1", "kl3")],
    ("2d20kl1+1", [15, 4], 5),
    ("2d20kh", [4, 15], 15),
    ("4d6dl1dh1", [1, 4, 5, 6], 9),
    ("2d6k5", [1, 4], 5),
    ("2d20+5 d1", [4, 15], 20),
    ("2d20[hit]+@attack k1 + 1", [4, 15], 21),
    *[(f"2d6{explode}", [6, 2, 6, 1], 15) for explode in ("!", "e", "x", "ie")],
    *[(f"1d10{explode}", [9, 8, 7], 24) for explode in ("!8", "e8", "!>7", "!>=8")],
    *[(f"2d10{explode}", [9, 8, 10], 27) for explode in ("x8", "!=8")],
    ("1d6!>5", [5], 5),
    *[(f"1d6{once}", [6, 6], 12) for once in ("eo", "xo")],
    ("2d6!kh1", [6, 5, 3], 6),
    ("2d6!!kh1", [6, 5, 3], 9),
    ("2d6!!kh1", [6, 6, 6, 1, 2], 13),
    ("1d6!p", [6, 6, 1], 11),
    ("2d6r2", [2, 5, 1], 6),
    ("1d6ir2", [2, 1, 3], 3),
    ("2d6ro2", [1, 2, 2], 3),
    ("1d6rr2", [2, 2, 1], 1),
    ("2d6r=2", [1, 2, 6], 7),
    ("2d6ro<3", [3, 2, 1], 4),
    ("1d6rr<=2", [1, 2, 4], 4),
    *[(f"2d6{clamp}", [1, 6], 8) for clamp in ("mi2", "min2")],
    *[(f"2d6{clamp}", [1, 6], 6) for clamp in ("ma5", "max5")],
    *[(f"5d10{count}", [7, 6, 10, 1, 8], 3) for count in ("t7", ">>7", "cs>=7", " t7")],
    *[(f"5d10{count}", [3, 4, 10, 1, 8], 2) for count in ("tl3", "<<3")],
    ("5d10t7f1", [7, 6, 10, 1, 8], 2),
    ("5d10 t7 f1 + 1", [7, 6, 10, 1, 8], 3),
    # Stages, whatever the order of writing: 1 rerolls to 6, which explodes into 2; clamp; keep; count.
    ("3d6t4kl3mi4!r1", [1, 3, 5, 6, 2], 3),
    *[(text, [4, 15], 20) for text in ("1d20+5 adv", "+d20+5", "1d20 adv + 5", "d20+5 Advantage", "(d20+5) adv")],
    *[(text, [4, 15], 9) for text in ("1d20+5 dis", "-d20+5", "d20dis+5")],
    ("1d4+1d20 adv", [2, 4, 15], 17),
    ("5-d20", [4], 1),
    ("-d4", [3], -3),
    ("{1d20, 1d12}kh1", [4, 9], 9),
    ("(1d20, 1d12)kl1+1", [4, 9], 5),
    ("{1d20+1, 1d12}", [4, 9], 14),
    ("1d20+@attack+@STR", [10], 14),
    ("@level-1", [], 2),
    ("@level-d4", [1], 2),
    ("@level-max(1,2)", [], 1),
    ("@magic-user-1", [], 3),
    ("(@level)d4", [1, 2, 3], 6),
    ("1d8[slashing] + 1d6 [fire 2d6]", [5, 2], 7),
    ("(" * 50 + "1" + ")" * 50, [], 1),
    ("+".join("1" * 250), [], 250),
    ("-" * 499 + "1", [], -1),
]


@pytest.mark.parametrize(("text", "faces", "total"), TOTALS)
def test_total(text, faces, total):
    [result] = rolled(text, *faces)
    assert (result.total, result.faces, result.outcome) == (total, faces, None)
    assert dice.parse(text).comment == ""


@pytest.mark.parametrize(
    ("text", "faces", "total", "comment"),
    [
        ("1d20+6 dex save", [10], 16, "dex save"),
        ("1d20 please be kind", [10], 10, "please be kind"),
        ("2d10+3 ! sudden dread", [4, 5], 12, "sudden dread"),
        ("2d20+5 d1 ! with a note", [4, 15], 20, "with a note"),
        ("+d20+5 ! with a note", [4, 15], 20, "with a note"),
        ("1d20 #2d6 adv", [10], 10, "2d6 adv"),
        ("1d20 ! 5 goblins", [10], 10, "5 goblins"),
        ("1d6! Fire, then 2d6 k1; or 1d4", [6, 1], 7, "Fire, then 2d6 k1; or 1d4"),
        ("1d20 disguise", [10], 10, "disguise"),
        ("1d20 adventure", [10], 10, "adventure"),
        ("1d20 vs goblin", [10], 10, "vs goblin"),
        ("1d20 2nd attack", [10], 10, "2nd attack"),
        ("1d20 (sneaking)", [10], 10, "(sneaking)"),
        ("1d20 <@123>", [10], 10, "<@123>"),
        ("d20 ` @everyone ` \x02", [10], 10, "` @everyone `"),
    ],
)
def test_comment(text, faces, total, comment):
    [result] = rolled(text, *faces)
    assert (result.total, dice.parse(text).comment) == (total, comment)


@pytest.mark.parametrize(
    ("text", "faces", "total", "tn", "outcome"),
    [
        ("1d20+5 >= 15", [10], 15, 15, "success"),
        ("1d20+5 > 15", [10], 15, 15, "failure"),
        ("1d20+5 < 15", [10], 15, 15, "failure"),
        ("1d20+5 ≤ 15", [10], 15, 15, "success"),
        ("1d20 = 10", [10], 10, 10, "success"),
        ("1d20+5 vs 15", [9], 14, 15, "failure"),
        ("1d20+5 vs AC 15 adv", [9, 10], 15, 15, "success"),
        ("1d20+5 t6", [9], 14, 6, "success"),
        ("1d20+1d4 t12", [9, 3], 12, 12, "success"),
        ("(1d20+7) t17", [9], 16, 17, "failure"),
        ("1d20 >= 10+@level", [12], 12, 13, "failure"),
        ("1d20>=@level", [3], 3, 3, "success"),
        ("1d20<@level", [3], 3, 3, "failure"),
        ("3d10t7 >= 2", [7, 8, 1], 2, 2, "success"),
    ],
)
def test_a_test_leaves_the_total_standing(text, faces, total, tn, outcome):
    [result] = rolled(text, *faces)
    assert (result.total, result.tn, result.outcome, result.passing) == (total, tn, outcome, None)


@pytest.mark.parametrize("text", ["3 1d6+1", "3#1d6+1", "3x1d6+1", "3 x d6+1", "3 (d6+1)", "d6+1; 2 d6+1;"])
def test_repeats_stay_in_order(text):
    assert [result.total for result in rolled(text, 5, 1, 3)] == [6, 2, 4]


@pytest.mark.parametrize(
    ("text", "faces", "natural"),
    [
        ("1d20+1d4", [20, 3], 20),
        ("1d20 dis", [20, 3], 3),
        ("1d20r1", [1, 7], 7),
        ("1d20mi10", [2], 2),
        ("2d20", [20, 3], None),
        ("{1d20, 1d12}kh1", [3, 9], None),
        ("{1d20, 1d20+10}kh1", [12, 9], 9),
    ],
)
def test_natural(text, faces, natural):
    assert rolled(text, *faces)[0].natural == natural


def test_sides_run_beside_faces():
    assert rolled("1d6!+2dF+d%", 6, 1, -1, 0, 50)[0].sides == [6, 6, 0, 0, 100]


def test_names():
    assert dice.parse("d20+@Magic-User vs @level # @str").names == {"magicuser", "level"}


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("1d0", "1d▸0"),
        ("1d1000001", "1,000,000 sides"),
        ("9999999d999999999", "sides"),
        ("10001d6", "10,000 dice"),
        ("21 500d100", "10,000 dice"),
        ("(10001)d6", "10,000 dice"),
        ("(0-1)d6", "0 or more"),
        ("101 d6", "100 rolls"),
        ("60 d6; 41 d6", "100 rolls"),
        ("0 d6", "100 rolls"),
        ("1 000", "Only dice"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("1+" * 250 + "1", "500 characters"),
        ("1d1e1", "Every face"),
        ("1d6!>0", "Every face"),
        ("1d6rr<=5!", "Every face"),
        ("1d6ir6", "Every face"),
        ("1d6x10", "*10"),
        ("1d20 d4", "+d4"),
        ("1d20+5 d4", "+d4"),
        ("4d6k0", "every die"),
        ("(@level)d6d3", "every die"),
        ("{d6,d8}d2", "every roll"),
        ("4d6r", "needs a number"),
        ("4d6r1r2", "4d6r1▸r2"),
        ("4d6mi5ma2", "minimum"),
        ("5d10f1", "successes"),
        ("1d8 adv", "single d20"),
        ("1/0", "zero"),
        ("1%0", "zero"),
        ("9" * 16, "Numbers stop"),
        ("99999999*99999999", "Numbers stop"),
        ("1d20+", "1d20+▸"),
        ("1d20 >=", "1d20 >=▸"),
        ("(1d20", "(1d20▸"),
        ("1d20)", "1d20▸)"),
        ("1d20+five", "1d20+▸five"),
        ("1d20 2d6", "1d20 ▸2d6"),
        ("1d20 @attack", "1d20 ▸@attack"),
        ("4d6 kh", "4d6 ▸kh"),
        ("2d6 x 2", "2d6 ▸x 2"),
        ("(2d20+5) k1", "▸k1"),
        ("1d20 vs 1d20", "target is a number"),
        ("stealth 1d20+5", "stealth ▸1d20"),
        ("1d20+@luck", "@attack, @level"),
    ],
)
def test_refused_before_any_die_is_drawn(text, hint):
    with pytest.raises(dice.DiceError) as refused:
        rolled(text)
    assert hint in plain(str(refused.value))
    assert not isinstance(refused.value, dice.NotDice)


def test_explosions_spend_the_budget_of_dice():
    with pytest.raises(dice.DiceError, match="10,000 dice"):
        rolled("1d6!", *[6] * 10_001)


@pytest.mark.parametrize(
    "text",
    [
        *("sneak past the guard", "dex save", "stealth", "volley", "Wis Perception", "disguise", "drive"),
        *("max damage", "2 handed sword", "1st strike", "(quietly) climb", "stealth +2", ""),
    ],
)
def test_words_are_not_dice(text):
    with pytest.raises(dice.NotDice):
        dice.parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "total", "most"),
    [
        ("LVL*2", [], 10, 10),
        ("lvl/2", [], 2, 2),
        ("max(7, 30-LVL)", [], 25, 25),
        ("LVL-DIFF", [], 3, 3),
        ("-LVL", [], -5, -5),
        ("+2", [], 2, 2),
        ("1d6+LVL", [4], 9, 11),
        ("min(1d6, DIFF)", [1], 1, 2),
        ("DIFFd6", [1, 2], 3, 12),
        ("+d20", [7], 7, 20),
        ("-d4", [3], -3, -4),
        ("3d6!k2", [1, 2, 3], 5, 12),
    ],
)
def test_formula(text, faces, total, most):
    formula, values = dice.formula(text, ("LVL", "DIFF")), {"LVL": 5, "DIFF": 2}
    assert formula.has_dice == bool(faces)
    assert dice.evaluate(formula, Scripted(faces), values).total == total
    maximized = dice.evaluate(formula, None, values, maximize=True)
    assert (maximized.total, maximized.faces) == (most, [])


@pytest.mark.parametrize("text", ["", "HP", "@attack", "1d6 rounds", "1d20 >= 5", "2 d6", "d6; d6", "d20 adv"])
def test_a_formula_is_one_expression(text):
    with pytest.raises(dice.DiceError):
        dice.formula(text, ("LVL",))


def test_dice_need_a_source():
    with pytest.raises(dice.DiceError, match="fixed number"):
        dice.evaluate(dice.formula("1d6"))
