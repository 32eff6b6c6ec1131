"""Which totals of a table's dice give which row."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules import dice
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.dice.chances.odds import exactly
from rules.dice.chances.weights import TooMuchWork
from rules.dice.notation.spellings import fold

MOST_TOTALS = 10_000  # of a table that names no dice
_MOST_STEPS = 600_000  # enough for a d1000 or 3d6!
_RANGE = re.compile(r"(-?[0-9]{1,6})(?:(\+|ormore)|(-|orless)|(?:-|to|\.\.)(-?[0-9]{1,6}))?")


class Totals(NamedTuple):
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False

    def __str__(self) -> str:
        low, high = (str(end).replace("-", "−") for end in (self.low, self.high))
        if self.open_below or self.open_above:
            return f"{low} or {'less' if self.open_below else 'more'}"
        return low if low == high else f"{low}–{high}"


def totals_in(written: str) -> Totals:
    """`7`, `2-6`, `10+` or `3 or less`. `00` is 100, as printed tables have it."""
    found = _RANGE.fullmatch(fold(written).replace(" ", ""))
    if not found:
        raise ValueError('write a range as 7, "2-6", "10+" or "3 or less"')
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[4] or found[1]))
    if low > high:
        raise ValueError(f"the range {written} must give its lower end first")
    return Totals(low, high, bool(found[3]), bool(found[2]))


@lru_cache(256)
def totals_of(notation: str) -> tuple[int, ...]:
    """Every total that the dice can give, lowest first."""
    try:
        formula = dice.formula(notation)
        totals = tuple(exactly(formula.expression, steps=_MOST_STEPS).weights)
    except Refusal as refusal:
        raise ValueError(plain(str(refusal))) from None
    except TooMuchWork:
        raise ValueError("these dice are too many for a table; use fewer, or fewer sides") from None
    if not formula.has_dice:
        raise ValueError('a table is rolled on dice, such as "2d6"')
    return totals


def laid_out(notation: str | None, rows: Sequence[tuple[str | None, int]]) -> list[Totals]:
    """A span for each row's range or weight. A row with no range takes the totals after the row before it."""
    totals = totals_of(notation) if notation else range(1, MOST_TOTALS + 1)
    spans: list[Totals] = []
    for number, (written, weight) in enumerate(rows, 1):
        if written:
            spans.append(totals_in(written))
            continue
        taken = totals[bisect(totals, spans[-1].high) if spans else 0 :][:weight]
        if len(taken) < weight:
            raise ValueError(f"{notation or 'the die'} has no totals left for row {number}")
        spans.append(Totals(taken[0], taken[-1]))
    return spans


def check(notation: str | None, spans: Sequence[Totals]) -> None:
    """Each total must give just one row."""
    ordered = sorted(spans)
    for below, above in pairwise(ordered):
        if below.high >= above.low or below.open_above or above.open_below:
            raise ValueError(f"the rows for {below} and {above} overlap")
    first, last = ordered[0], ordered[-1]
    if not notation and not 1 <= last.high <= MOST_TOTALS:
        raise ValueError(f"the ranges must end from 1 to {MOST_TOTALS:,}, unless the table names its dice")
    if not notation and last.open_above:
        raise ValueError(f'a row for {last} needs the table to name its dice, as in dice = "2d6"')
    lows = [span.low for span in ordered]
    for total in totals_of(notation) if notation else range(1, last.high + 1):
        place = bisect(lows, total) - 1
        if not (first.open_below if place < 0 else total <= ordered[place].high or ordered[place].open_above):
            raise ValueError(f"no row has the total {total}, which {notation or f'a d{last.high}'} can give")
