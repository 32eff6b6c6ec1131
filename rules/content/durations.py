"""Story time, counted in rounds of six seconds."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules import dice
from rules.base.errors import Refusal
from rules.base.text import counted, shortened
from rules.content import amounts
from rules.content.parts import Span

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = 36_500 * DAY

_SPELLINGS: dict[str, Fraction | int] = {
    "s sec secs second seconds": Fraction(1, 6),
    "r rd rds rnd rnds round rounds turn turns": 1,
    "m min mins minute minutes": MINUTE,
    "h hr hrs hour hours": HOUR,
    "d day days": DAY,
    "w wk wks week weeks": WEEK,
    "month months": 30 * DAY,
    "y yr yrs year years": 365 * DAY,
}
_UNITS = {word: rounds for words, rounds in _SPELLINGS.items() for word in words.split()}
_DICE = re.compile(r"\dd\d+(?![\dhm])|\dd\d+[a-z]{2}")
_ROLLED = re.compile(r"(\d{0,3}d\d{1,4}(?: ?[-+−*] ?\d{1,4})?) ?([a-z]+)\.?")
_HALF = re.compile(r"^(?:an? )?half[ -](?:an? )?")
_AND_A_HALF = re.compile(r"^(\d+|an?|one) ([a-z]+) and a half$")
_TERM = re.compile(r"(?:and )?(\d{1,9}(?:\.\d{1,6})?|\.\d{1,6}|an? |one ) ?([a-z]+)\.?,? ?")


def parse(typed: str) -> int:
    """Rounds in `3 rounds`, `10 min`, `1h 30m` or `1.5 days`."""
    return ceil(exactly(typed))


def exactly(typed: str) -> Fraction:
    text, at, rounds = " ".join(typed.casefold().split()), 0, Fraction(0)
    text = _AND_A_HALF.sub(r"\1 \2 0.5 \2", _HALF.sub("0.5 ", text))
    if _DICE.search(text):  # or `1d6 minutes` would be a day and six minutes
        raise Refusal("A length of time takes no dice here. Roll first, then give it like 3 rounds or 10 min.")
    while at < len(text) and (term := _TERM.match(text, at)) and term[2] in _UNITS:
        rounds += (1 if term[1][0].isalpha() else Fraction(term[1])) * _UNITS[term[2]]
        at = term.end()
    if at < len(text) or not rounds:
        raise Refusal(f"“{shortened(typed, 40)}” is not a length of time. Try 3 rounds, 10 min, 1h or 2 days.")
    if rounds > LONGEST:
        raise Refusal("A length of time can be at most 100 years.")
    return rounds


def with_dice(typed: str) -> tuple[dice.Formula, Fraction | int] | None:
    """The dice of `1d4 rounds`, and the rounds in their unit. `1d4h` is a day and four hours."""
    text = " ".join(typed.casefold().split())
    found = _ROLLED.fullmatch(text)
    if found and found[2] in _UNITS and (_DICE.search(text) or text.startswith("d")):
        return dice.formula(found[1]), _UNITS[found[2]]
    return None


def measure(span: Span, source: dice.Source | None, values: Mapping[str, int]) -> int:
    units = ((span.rounds, 1), (span.minutes, MINUTE), (span.hours, HOUR), (span.days, DAY), (span.weeks, WEEK))
    rounds = sum(amounts.work_out(amount, source, values) * unit for amount, unit in units)
    return min(max(rounds, 1), LONGEST)


def spoken(rounds: int) -> str:
    """The two largest units: `1 hour 30 minutes`."""
    words = []
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "round")):
        count, rounds = divmod(rounds, unit)
        if count:
            words.append(counted(count, name))
    return " ".join(words[:2]) or "no time"
