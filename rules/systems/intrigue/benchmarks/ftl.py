"""The faster-than-light scale. Up to +40 each step is half a light year a day; above that there is no pattern."""

import math
import re

from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, listed, shortened
from rules.content import durations
from rules.lookup import measures
from rules.lookup.measures import figure, rated
from rules.systems.intrigue.benchmarks.scales import Drive, scales

STEP, LAST_STEP = 0.5, 40
LENGTHS = measures.units(("ly, light year, light-year, lightyear", 1, True), ("pc, parsec", 3.26, True))
_PER_DAY = re.compile(r"(?: a | per |/)day$", re.IGNORECASE)


def answer(card: Card, value: str, distance: str, metric: bool) -> None:
    way = measures.read(distance, LENGTHS) or measures.read(f"{distance} ly", LENGTHS)
    if distance and not way:
        raise Refusal(f"“{shortened(distance, 40)}” is not a distance between stars. Try 12 light years or 4 parsecs.")
    for drive in _drives(card, value):
        called = f" ({', '.join(drive.names)})" if drive.names else ""
        card.say(f"{bold(f'FTL {rated(drive.rating)}')}: {_speed(drive)}{called}")
        if way:
            time = measures.lasting(way.amount / drive.light_years * durations.DAY)
            card.say(f"{_light_years(way.amount)} takes {bold(time)}.")
        card.note(drive.note)
        if drive not in scales().ftl:
            card.note("The book has no such row. This follows its pattern of half a light year a step.")


def _every_drive() -> list[Drive]:
    """Slowest first."""
    printed = {drive.rating for drive in scales().ftl}
    gaps = [Drive(rating=step, light_years=step * STEP) for step in range(LAST_STEP) if step not in printed]
    return sorted([*scales().ftl, *gaps], key=lambda drive: drive.light_years)


def _drives(card: Card, value: str) -> list[Drive]:
    drives = _every_drive()
    if daily := measures.read(_PER_DAY.sub("", value), LENGTHS):
        card.note(f"That is the slowest rating to cover {_light_years(daily.amount)} in a day.")
        return [next(drive for drive in drives if drive.light_years >= daily.amount)]
    rating = measures.read_rating(value)
    if rating is None:
        return [_named(value)]
    if not drives[0].rating <= rating <= drives[-1].rating:
        raise Refusal(f"The FTL scale runs from {rated(drives[0].rating)} to {rated(drives[-1].rating)}.")
    if found := [drive for drive in drives if rating in (drive.rating, drive.meant)]:
        return found
    card.say(f"The book gives no speed for FTL {rated(rating)}. It lies between these two:")
    above = next(place for place, drive in enumerate(drives) if drive.rating > rating)
    return drives[above - 1 : above + 1]


def _named(value: str) -> Drive:
    named = [(name, drive) for drive in scales().ftl for name in drive.names]
    found = names.matches(value, named)
    if len(found) == 1:
        return found[0][1]
    family = [name for name, _ in found or named if names.fold(name)[:4] == names.fold(value)[:4]]
    near = family or names.nearest(value, (name for name, _ in named))
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Try +8, 4 light years, warp 9, jump 2 or class 1."
    raise Refusal(f"“{shortened(value, 40)}” is not on the FTL scale. {hint}")


def _light_years(amount: float) -> str:
    return f"{figure(amount)} light {'year' if amount <= 1 else 'years'}"


def _speed(drive: Drive) -> str:
    return "anywhere at once" if math.isinf(drive.light_years) else f"{_light_years(drive.light_years)} a day"
