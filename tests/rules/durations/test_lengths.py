"""Lengths of story time, in rounds."""

import pytest

from rules.base.errors import Refusal
from rules.content import durations
from rules.content.parts import Span


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("3 rounds", 3),
        ("1 min", 10),
        ("1h", 600),
        ("1 day", 14_400),
        ("2 weeks", 201_600),
        ("1 month", 432_000),
        ("100 years", 525_600_000),
        ("12 seconds", 2),
    ],
)
def test_a_round_is_six_seconds(typed, rounds):
    assert durations.parse(typed) == rounds


@pytest.mark.parametrize("typed", ["1h 30m", " 1 HOUR  and 30 Min. ", "1.5 hours", "an hour, 30 minutes", ".5h one hr"])
def test_the_parts_of_a_length_add_up_however_they_are_written(typed):
    assert durations.parse(typed) == 900


@pytest.mark.parametrize(("typed", "rounds"), [("1s", 1), ("7s", 2), ("2.1 rounds", 3)])
def test_part_of_a_round_is_a_round(typed, rounds):
    assert durations.parse(typed) == rounds


def test_a_d_between_numbers_is_days_only_where_it_cannot_be_dice():
    assert durations.parse("1d6h") == 18_000
    with pytest.raises(Refusal, match=r"^A length of time takes no dice"):
        durations.parse("1d6 minutes")


@pytest.mark.parametrize("typed", ["", "3", "0 rounds", "-1 round", "3 fortnights", "1h or so"])
def test_what_is_not_wholly_a_length_is_refused_and_quoted(typed):
    with pytest.raises(Refusal, match=f"“{typed}” is not a length"):
        durations.parse(typed)


def test_a_long_mistake_is_quoted_only_in_part():
    with pytest.raises(Refusal, match=r"“x{39}…”"):
        durations.parse("x" * 3000)


def test_a_length_is_at_most_100_years():
    with pytest.raises(Refusal, match=r"^A length .* 100 years"):
        durations.parse("100 years 1 round")
    assert durations.measure(Span(weeks="9999"), None, {}) == 525_600_000


def test_the_units_of_a_printed_duration_add_up():
    span = Span(rounds="1", minutes="2", hours="3", days="4", weeks="5")
    assert durations.measure(span, None, {}) == 1 + 20 + 1800 + 57_600 + 504_000


@pytest.mark.parametrize(("diff", "rounds"), [(2, 30), (5, 1), (9, 1)])
def test_level_5_against_diff_2_lasts_3_minutes_and_nothing_lasts_under_a_round(diff, rounds):
    assert durations.measure(Span(minutes="LVL-DIFF"), None, {"LVL": 5, "DIFF": diff}) == rounds


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        (0, "no time"),
        (1, "1 round"),
        (12, "1 minute 2 rounds"),
        (905, "1 hour 30 minutes"),
        (29_410, "2 days 1 hour"),
    ],
)
def test_a_length_is_told_in_its_two_largest_units(rounds, said):
    assert durations.spoken(rounds) == said
