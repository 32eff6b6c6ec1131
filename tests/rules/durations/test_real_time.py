"""Lengths of real time, as the nudge and time_limit settings take them."""

import pytest
from pydantic import ValidationError

from rules.base.errors import Refusal
from rules.content import real_time
from rules.state.game import Settings


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("Off", 0), ("5 seconds", 5), ("8s", 8), ("1h 30m", 5400), ("1.5 days", 129_600), ("2 weeks", 1_209_600)],
)
def test_a_length_is_exact_and_reads_back(typed, seconds):
    assert real_time.seconds(typed) == seconds == real_time.seconds(real_time.spoken(seconds))


@pytest.mark.parametrize("typed", ["4 seconds", "14 days 1s", "0s", "30", "-1h", "3 rounds", "2r", "1d6 hours", "on"])
def test_anything_else_is_refused_in_a_command_and_in_a_file(typed):
    with pytest.raises(Refusal, match="5 seconds to 14 days"):
        real_time.seconds(typed)
    with pytest.raises(ValidationError, match="5 seconds to 14 days"):
        Settings(nudge=typed)
