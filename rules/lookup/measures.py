"""Reading and writing ratings and quantities."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.base.text import signed
from rules.content import durations

_NUMBER = r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d{1,6})?|\.\d{1,6})"
_QUANTITY = re.compile(rf"{_NUMBER} ?(thousand |million |billion )?([a-z/ -]+?)\.?")
_RATING = re.compile(r"([+-]?) ?(\d{1,3},\d{3}|\d{1,6})(?: (?:movement|strength|ftl(?: speed)?))?")
_MULTIPLES = {"thousand ": 10**3, "million ": 10**6, "billion ": 10**9}
_YEAR = 365 * durations.DAY


@dataclass(frozen=True)
class Quantity:
    amount: float  # in the base unit of its kind, in its own system
    metric: bool


Units = Mapping[str, Quantity]


def units(*spellings: tuple[str, float, bool]) -> Units:
    """From each unit's spellings with commas, its size, and whether it is metric."""
    return {word: Quantity(size, metric) for words, size, metric in spellings for word in words.split(", ")}


def read(typed: str, known: Units) -> Quantity | None:
    found = _QUANTITY.fullmatch(typed.casefold())
    unit = found and (known.get(found[3]) or known.get(found[3].removesuffix("s")))
    if not (found and unit):
        return None
    return Quantity(float(found[1].replace(",", "")) * _MULTIPLES.get(found[2], 1) * unit.amount, unit.metric)


def read_rating(typed: str) -> int | None:
    found = _RATING.fullmatch(re.sub("[−–—]", "-", typed.casefold()))
    return int(found[1] + found[2].replace(",", "")) if found else None


def rated(rating: int) -> str:
    return signed(rating) if rating < 0 else f"{rating:+,}"


def figure(amount: float) -> str:
    return f"{amount:,.3f}".rstrip("0").rstrip(".")


def both(in_metric: str, in_imperial: str, metric: bool) -> str:
    """The game's units first."""
    return f"{in_metric} ({in_imperial})" if metric else f"{in_imperial} ({in_metric})"


def lasting(rounds: float) -> str:
    if rounds >= 2 * _YEAR:
        return f"{figure(round(rounds / _YEAR, 1))} years"
    return durations.spoken(math.ceil(round(rounds, 6)))
