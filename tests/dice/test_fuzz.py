import contextlib
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.dice.chances.odds import odds
from tests.dice.scripted import VALUES

PIECES = [
    *"0123456789dd+-*/%(){}[],;#!<>=@.  −×²٣İ",
    *("1d6", "4d6", "d20", "2dF", "d%", "9999999", "k", "kl", "dh", "e", "xo", "!!", "!p", "r", "rr", "mi", "ma"),
    *("t", "f", "cs", ">>", " adv", " vs ", "max(", "round(", "@level", "LVL", " note"),
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)
POOLS = st.tuples(
    st.sampled_from(["d4", "2d3", "3dF", "dF", "0d6", "(d2)d4"]),
    st.sampled_from(["", "r1", "rr2"]),
    st.sampled_from(["", "eo"]),
    st.sampled_from(["", "mi2", "kh1", "kl2", "t2f1"]),
).map("".join)
EXPRESSIONS = st.recursive(
    POOLS | st.sampled_from(["3", "@str", "0.5"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{}-{}", "({})*{}", "{}/2-{}", "min({},{})", "({},{})kh1"]), inner, inner
    ),
    max_leaves=3,
)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@seeded(600)
@given(st.sampled_from(["", "1d20", "4d6"]), NOISE)
def test_any_text_is_rolled_or_refused(start, rest):
    source = dice.RandomSource(random.Random(0))
    with contextlib.suppress(dice.DiceError):
        dice.evaluate(dice.formula(start + rest, ("LVL",)), source, {"LVL": 3})
    with contextlib.suppress(dice.DiceError):
        script = dice.parse(start + rest)
        results = dice.roll(script, source, VALUES)
        headline, lines = dice.describe(script, results)
        assert len(headline) + sum(map(len, lines)) <= 3000
        assert all(type(result.total) is int and len(result.faces) == len(result.sides) for result in results)


@seeded(60)
@given(EXPRESSIONS, NOISE)
def test_a_comment_never_changes_the_roll(text, comment):
    assert dice.parse(f"0+{text} ! x{comment}").parts == dice.parse(f"0+{text}").parts


@seeded(60)
@given(EXPRESSIONS)
def test_every_total_rolled_is_one_the_odds_allow(text):
    script = dice.parse(text)
    [result] = dice.roll(script, dice.RandomSource(random.Random(0)), VALUES)
    assert result.total in odds(script, VALUES).weights
