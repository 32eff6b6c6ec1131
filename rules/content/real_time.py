"""Lengths of real time, for the settings that keep a game by post moving. Nothing here reads a clock."""

import re
from functools import lru_cache
from math import ceil

from rules.base.errors import Refusal
from rules.base.text import counted, shortened
from rules.content import durations

OFF = "off"
SHORTEST, LONGEST = 5, 14 * 86_400
RANGE = "off, or a real time from 5 seconds to 14 days"
USUAL = (OFF, "10 minutes", "1 hour", "12 hours", "1 day", "2 days", "7 days")

_SECONDS_A_ROUND = 6
_UNITS = ((86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
_NEVER = (OFF, "no", "none", "never", "false")
_OF_THE_STORY = re.compile(r"(?<![a-z])(?:r|rn?ds?|rounds?|turns?)(?![a-z])")


@lru_cache(maxsize=256)
def seconds(typed: str) -> int:
    """0 for off."""
    text = typed.strip().casefold()
    if text in _NEVER:
        return 0
    try:
        length = 0 if _OF_THE_STORY.search(text) else durations.exactly(text) * _SECONDS_A_ROUND
    except Refusal:
        length = 0
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(f"“{shortened(typed, 40)}” will not do. Give {RANGE}, such as 12 hours.")
    return ceil(length)


def spoken(length: int) -> str:
    """In full, so that it reads back the same."""
    words = []
    for unit, name in _UNITS:
        count, length = divmod(length, unit)
        if count:
            words.append(counted(count, name))
    return " ".join(words) or OFF


def tidied(typed: str) -> str:
    """For a validator, which names the field of a file."""
    try:
        return spoken(seconds(typed))
    except Refusal:
        raise ValueError(f"this should be {RANGE}") from None
