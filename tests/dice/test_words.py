"""Words among dice, and the spellings of other tools and languages."""

import random
import re
from fractions import Fraction

import pytest

from rules import dice
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.content import amounts
from rules.dice.chances.odds import describe_odds, odds
from rules.dice.notation.words import Description, described
from tests.dice.scripted import VALUES, Scripted, rolled


def card(text, *faces):
    headline, lines = dice.describe(dice.parse(text), rolled(text, *faces))
    return [plain(line) for line in (headline, *lines)]


@pytest.mark.parametrize(
    ("text", "faces", "totals", "comment"),
    [
        ("1d8 slashing + 2d6 fire", [4, 3, 2], [9], ""),
        ("5 slashing + 1d6 fire", [4], [9], ""),
        ("(1d8 slashing + 1d6 fire) * 2", [4, 3], [14], ""),
        ("1d4 + 1d6 fire * 2", [4, 3], [10], ""),
        *[
            (f"1d20 stealth{bonus}", [10], [15], "")
            for bonus in (" +5", "+5", " + 2+3", " plus 5", " +@attack", " ➕5")
        ],
        ("1d20 stealth −1 # +4", [10], [9], "+4"),
        ("1d20 at goblin 2 + 5", [10], [15], ""),
        ("1d20+5 to hit; 1d8+3 damage", [10, 4], [15, 7], ""),
        ("(Attack) 1d20+5; Damage: 1d8+3", [10, 4], [15, 7], ""),
        ("Stealth: 1d20+5", [10], [15], "Stealth"),
        *[
            (f"1d20+5{words}", [4, 15], [20], "")
            for words in (" with advantage", " adv1", " w/ adv", " (advantage)", ", With Advantage!")
        ],
        *[
            (f"1d20+5 {words}", [4, 15], [9], "stealth")
            for words in (
                "stealth at disadvantage",
                "stealth dis",
                "dis1 stealth",
                "stealth, disadvantage",
                "dis: stealth",
            )
        ],
        ("1d20 adv2", [4, 15, 9], [15], ""),
        ("1d20 adv * 2", [4, 15], [30], ""),
        ("2d20kh1 with advantage", [4, 15], [15], ""),
        ("1d20 take advantage of him", [4], [4], "take advantage of him"),
        ("1d20 without advantage", [4], [4], "without advantage"),
        ("1d20 to spot the 3 goblins", [4], [4], "to spot the 3 goblins"),
        ("1d20 attack #2 +5", [4], [4], "attack #2 +5"),
        ("1d20 hit ! + 2d6; 1d4", [4], [4], "hit · + 2d6; 1d4"),
        ("1d20 <:d20:12> https://example.com/d20/5", [4], [4], "<:d20:12> https://example.com/d20/5"),
        *[(f"2d6 {explode}", [6, 2, 1], [9], "") for explode in ("e", "ie", "exploding")],
        ("2 d20 e", [20, 2, 5], [22, 5], ""),
        ("2d10 e t7", [10, 2, 8], [2], ""),
        *[
            (f"4d6{words}", [1, 4, 5, 6], [15], "")
            for words in (" drop lowest", " keep the best three", " keep 3", ", drop 1", " keep highest 3")
        ],
        ("4d6 reroll 1s and drop the lowest for Strength", [1, 4, 5, 6, 6], [17], "for Strength"),
        ("1d20 exploding barrel", [20], [20], "exploding barrel"),
        *[
            (f"2d20 {words}", [4, 15], [15], "")
            for words in ("keep higher", "take highest", "highest", "take the better roll", "remove lowest", "highest.")
        ],
        ("2d20 lowest", [4, 15], [4], ""),
        ("2d20 keep lower +3", [4, 15], [7], ""),
        *[(f"4d6 {words}", [1, 4, 5, 6], [15], "") for words in ("best 3", "take best 3", "discard the lowest die")],
        *[(text, [10], [15], "") for text in ("1d20+5.", "1d20 stealth +5.", "1d20+@attack.")],
        *[
            (f"1d20 {words}", [4], [4], words)
            for words in (
                "take the high road",
                "climb the highest tower",
                "do my best",
                "force the double doors",
                "half-elf lore",
                "against 3 goblins",
                "jump over 2 barrels",
                "I swing.",
            )
        ],
        ("3d6 << 3", [1, 3, 4], [2], ""),
        *[(text, [1, 2, 3], [6], "") for text in ("3W20", "3w6", "3к20", "3Д6", "/r 3d6", "!roll 3d6", "[[3d6]]")],
        ("1к20 скрытность +1", [7], [8], ""),
        ("d66", [3, 5], [35], ""),
        ("d666+1", [3, 5, 1], [352], ""),
        ("1d66", [66], [66], ""),
        ("2d{0,0,1,2}", [3, 4], [3], ""),
        ("d{-1, +1}*3", [1], [-3], ""),
    ],
)
def test_all_of_it_is_read(text, faces, totals, comment):
    assert [result.total for result in rolled(text, *faces)] == totals
    assert (dice.parse(text).comment, dice.parse(text).uncounted) == (comment, ())


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("1d20 with my +1 sword", ["+1"]),
        ("1d20 then 1d8+3", ["1d8+3"]),
        ("1d20 then 1d8 fire +3", ["1d8", "+3"]),
        ("1d20 to hit; damage 2W6", ["2W6"]),
        ("1d20 (sneak + 2d6)", ["+ 2d6"]),
        ("1d20 rounds 1-3", ["1-3"]),
        ("1d20 stealth + dex", ["+ dex"]),
        ("1d20 vs 15 stealth +5", ["+5"]),
        ("1d20[+5]", ["+5"]),
        ("Bless 1d4: 1d20", ["1d4"]),
        ("1d20 fire x2", ["x2"]),
        ("1d20 advantge", ["advantge"]),
        ("1d20 to gain advantage", ["gain advantage"]),
        ("1d12 axe with advantage", ["with advantage"]),
        ("1d20 fire half", ["half"]),
        *[(f"1d20 {words}", [words]) for words in ("double", "crit", "ea", "hits on 5+", "and 3", "diff 4")],
        ("1d20 stats take best 3", ["take best 3"]),
        ("1d20 need 15 to hit", ["need 15"]),
        ("1d20 goblin has disadvantage", ["has disadvantage"]),
        ("1d20 he is at disadvantage", ["is at disadvantage"]),
        ("1d20 stats drop lowest", ["drop lowest"]),
        *[(f"1d20 {switch}", [switch]) for switch in ("i1", "km2", "cf<3", "cpr", "p")],
    ],
)
def test_what_does_not_count_is_named(text, left_out):
    assert list(dice.parse(text).uncounted) == left_out
    headline, _, note, *_ = card(text, 10)
    assert headline.startswith("10") and note.startswith(f"Not counted: {left_out[0]}")


@pytest.mark.parametrize(
    ("text", "faces", "total", "said"),
    [
        ("+d%", [40], 40, "not advantage"),
        ("2d6--2", [1, 2], 5, "adds to the total once"),
        ("2d6++2", [1, 2], 5, "adds to the total once"),
        ("2d6—1", [1, 2], 2, "subtracts from the total once"),
        ("d66", [3, 5], 35, "a d6 for each digit"),
        ("1d66", [35], 35, "has 66 sides"),
        ("1d20 I have advantage", [4, 15], 15, "“advantage” is on this roll"),
        ("20", [], 20, "no dice"),
    ],
)
def test_what_means_something_else_elsewhere_is_explained(text, faces, total, said):
    lines = card(text, *faces)
    assert lines[0] == str(total) and said in lines[-1]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        *[(text, "does not look like dice") for text in ("3 sw8", "2#fireball", "2x fireball")],
        ("3T6", "3d6"),
        ("1d20, 1d8", "semicolon"),
        ("2d20kl1 with advantage", "single d20"),
        ("1d20+5 adv dis", "cancel out"),
        ("1d20+str", "@str"),
        ("d66k1", "d66▸k1"),
        ("d{6}", "two faces"),
        ("d{a,b", "closing"),
        *[(f"d{{1,{face}}}", "whole number or a word") for face in ("", "2-4", "1.5", "1d6")],
        *[(text, "only counted") for text in ("2*d{a,b}", "5-d{a,b}", "d{a,1} >= 1", "(d{a,1})d6")],
        ("10001d{1,2}", "10,000 dice"),
    ],
)
def test_refused(text, hint):
    with pytest.raises(dice.DiceError) as refused:
        dice.parse(text)
    assert hint in plain(str(refused.value))


def test_labels_stay_with_their_parts():
    assert card("1d8 slashing + 2d6 fire", 4, 3, 2) == ["9", "d8 (4) [slashing] + 2d6 (3, 2) [fire]"]
    assert card("1d20+5 to hit; 1d8+3 damage", 10, 4) == [
        "15 to hit, 7 damage",
        "15 to hit ← d20 (10) + 5",
        "7 damage ← d8 (4) + 3",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1d20 hide +5 vs 15",
        "1d20+5 hide DC 15",
        "1d20+5 hide >= 15",
        "1d20+5 against 15",
        "1d20+5 hide need 15",
        "1d20+5 beat 15.",
    ],
)
def test_a_target_may_follow_words(text):
    [result] = rolled(text, 9)
    assert (result.total, result.tn, result.outcome) == (14, 15, "failure")


@pytest.mark.parametrize(("word", "outcome"), [("under", "success"), ("over", "failure")])
def test_under_and_over_are_strict(word, outcome):
    assert [rolled(f"1d100 {word} 45", face)[0].outcome for face in (44, 45)] == [outcome, "failure"]


def test_a_word_that_does_not_count_comes_with_its_notation():
    assert card("2d6 fire half", 3, 4)[-1] == "Not counted: half. To halve a roll, write (8d6)/2."


def test_an_amount_reads_no_sheet():
    with pytest.raises(dice.DiceError, match="give the number"):
        dice.formula("1d8+@str")


def test_words_on_faces_are_counted():
    assert card("d{hit,miss,miss}", 2)[0] == "miss"
    assert card("3d{hit,miss,Miss}", 3, 1, 2)[0] == "2 × miss and 1 × hit"
    assert card("2d{1,2,skull}+1", 2, 3)[0] == "3 and 1 × skull"
    assert card("2 d{heads,tails}", 2, 1)[0] == "tails, heads"


def test_many_words_still_fit():
    script = dice.parse(
        "100 100d{" + ",".join(f"w{letter}{other}" for letter in "abcdefghij" for other in "klmnopqrst") + "}"
    )
    headline, lines = dice.describe(script, dice.roll(script, dice.RandomSource(random.Random(1))))
    assert len(headline) <= 256 and sum(map(len, lines)) <= 2800


def test_odds_read_the_same_way():
    assert odds(dice.parse("1d8 slashing + 2d6 fire")).mean == Fraction(23, 2)
    assert odds(dice.parse("2d{0,0,1,2}")).weights == {0: 4, 1: 4, 2: 5, 3: 2, 4: 1}
    assert set(odds(dice.parse("d66")).weights) == {10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)}
    assert "Not counted: +1" in plain(" ".join(describe_odds(odds(dice.parse("1d20 with a +1 sword")))[1]))
    with pytest.raises(dice.DiceError, match="Odds are for numbers"):
        odds(dice.parse("d{hit,miss}"))


def test_an_amount_takes_types_of_damage_and_refuses_other_words():
    result = dice.evaluate(dice.formula("1W8 slashing + 2d6 fire damage"), Scripted([4, 3, 2]))
    assert (result.total, result.detail) == (9, "d8 (4) [slashing] + 2d6 (3, 2) [fire damage]")
    assert dice.evaluate(dice.formula("2d{0,5,1}"), maximize=True).total == 10
    for text in (
        "1d6 per level",
        "3 goblin",
        "1d6 fire 1d4",
        "1d6[+2]",
        "1d6 # +2",
        "d{hit,miss}",
        "1d20 with advantage",
    ):
        with pytest.raises(dice.DiceError):
            dice.formula(text)


@pytest.mark.parametrize(
    ("text", "what", "bonus", "edge"),
    [
        ("stealth +2", "stealth", "+2", None),
        ("stealth+1d4 − 1 with advantage", "stealth", "+1d4 -1", "advantage"),
        ("hide, dis +2+3", "hide", "+2+3", "disadvantage"),
        ("gain the advantage", "gain the advantage", "", None),
        ("search rooms 1-3", "search rooms 1-3", "", None),
        ("climb with +1 rope", "climb with +1 rope", "", None),
    ],
)
def test_a_description_may_end_in_a_bonus(text, what, bonus, edge):
    assert described(text) == Description(what, bonus, edge)


def test_a_loss_that_reads_two_ways_is_refused():
    for typed, left in [("-(3+2)", 15), ("-8/2", 16), ("+3-2", 21), ("-1d6+2 fire", 14)]:
        assert amounts.changed(typed, 20, Scripted([4]))[0] == left
    with pytest.raises(Refusal, match="one number"):
        amounts.changed("-3-2", 20, Scripted([]))


FILLERS = [
    *(
        "fire",
        "to hit",
        "with",
        "then",
        "and",
        "plus",
        "goblin",
        "vs",
        "adv",
        "e",
        "x",
        "w/",
        "скрытность",
        "I'd",
        "2nd",
    ),
    *"+-*/;,:()[]{}=<>.&|!",
    *("[cold]", "(quietly)", "drop lowest", "with advantage", "dc", "roll", "/r"),
]


def random_line(rng):
    """A line, and the numbers of its dice terms and signed numbers. Each is unique, so that it can be traced."""
    numbers = rng.sample(range(101, 600), 7)
    text, traced = rng.choice(["1d20", "4d6", "3 d20+1", "Hit: d20", "(2d6", "7"]), []
    for number in numbers[: rng.randint(1, 7)]:
        piece = rng.choice(FILLERS)
        if rng.random() < 0.45:
            piece = rng.choice(["1d", "2D", "3W", "1к", "+1d", "- 2d", "+ d", "+", "+ ", "-", "−"]) + str(number)
            traced.append(str(number))
        text += rng.choice([" ", " ", " ", "" if not (text[-1].isdigit() and piece[0].isdigit()) else " "]) + piece
    unmarked = re.split(r" !", text)[0]
    return text, [number for number in traced if number in unmarked]


def test_no_dice_term_or_signed_number_is_dropped_without_a_word():
    rng, accepted = random.Random(12), 0
    for _ in range(6000):
        text, traced = random_line(rng)
        try:
            script = dice.parse(text)
            results = dice.roll(script, dice.RandomSource(rng), VALUES)
        except dice.DiceError:
            continue
        accepted += 1
        # A label shows its words, which is not the same as counting them.
        working = [re.sub(r"\[.*?\](?= [−+×/]|[),}]|d|$)", "", result.detail) for result in results]
        told = " ".join([*working, *(repr(part.test) for part in script.parts), *script.uncounted])
        assert [number for number in traced if number not in told] == [], text
    assert accepted > 1500
