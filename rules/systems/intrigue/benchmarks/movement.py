"""The movement scale, with its vehicles. Each step is 5 feet a round, which the book turns into 1.5 m."""

import re

from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, listed, shortened
from rules.content import durations
from rules.content.vocabulary import topics
from rules.lookup import measures
from rules.lookup.measures import Quantity, both, figure, rated
from rules.systems.intrigue.benchmarks.scales import Pace, scales

ORDINARY_FEET, STEP_FEET = 30, 5
BOOK_FOOT, TRUE_FOOT = 0.3, 0.3048  # meters
KILOMETER, MILE = 1000, 5280  # meters, feet
MACH_MPH = 770
LENGTHS = measures.units(
    ("m, meter, metre", 1, True),
    ("km, kilometer, kilometre", KILOMETER, True),
    ("ft, foot, feet", 1, False),
    ("yd, yard", 3, False),
    ("mi, mile", MILE, False),
)
SPEEDS = measures.units(
    ("kph, kmh, km/h, kmph, km per hour, km an hour", 1, True),
    ("m/s", 3.6, True),
    ("mph, miles per hour, miles an hour", 1, False),
    ("knot", 1.15078, False),
)
_PER_ROUND = re.compile(r"(?: a | per |/)round$", re.IGNORECASE)
_MACH = re.compile(r"mach ?(\d{1,3}(?:\.\d{1,3})?)", re.IGNORECASE)


def answer(card: Card, value: str, distance: str, metric: bool) -> None:
    speed = _read_speed(value)
    length = measures.read(_PER_ROUND.sub("", value), LENGTHS)
    if speed:
        rating = _rating_of(speed, scales().vehicles, _per_round(speed))
    elif length:
        rating = _rating_of(length, scales().movement, length)
    else:
        rating = _named(value)
    lowest = scales().movement[0].rating
    if rating < lowest:
        raise Refusal(f"The movement scale starts at {rated(lowest)}.")
    _describe(card, rating, metric)
    if speed or length:
        card.note(f"That is the nearest rating to {value}{'' if speed or _PER_ROUND.search(value) else ' a round'}.")
    if distance:
        way = measures.read(distance, LENGTHS)
        if not way:
            raise Refusal(f"“{shortened(distance, 40)}” is not a distance. Try 200 m, 5 km, 300 feet or 12 miles.")
        pace = _per_round(speed) if speed else length or _pace(rating, way.metric)
        _travel(card, distance, way, pace, on_foot=not speed and not _is_vehicle(rating))
    elif length and length.amount >= KILOMETER:
        _travel(card, f"At +0, {value}", length, _pace(0, length.metric), on_foot=True)


def _read_speed(value: str) -> Quantity | None:
    mach = _MACH.fullmatch(value)
    return Quantity(float(mach[1]) * MACH_MPH, metric=False) if mach else measures.read(value, SPEEDS)


def _named(value: str) -> int:
    if (rating := measures.read_rating(value)) is not None:
        return rating
    named = [(name, row.rating) for row in (*scales().movement, *scales().vehicles) for name in row.names]
    holding = [pair for pair in named if names.fold(value) in topics.words(pair[0])]
    found = names.matches(value, named) or holding
    if len(found) == 1:
        return found[0][1]
    near = [name for name, _ in found] or names.nearest(value, (name for name, _ in named), cutoff=80)
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Try +5, 18 m, 60 feet, 100 kph, 60 mph or horse."
    raise Refusal(f"“{shortened(value, 40)}” is not on the movement scale. {hint}")


def _rating_of(typed: Quantity, rows: list[Pace], pace: Quantity) -> int:
    """A printed figure gives its own row, and any other the nearest step."""
    for row in rows:
        if typed.amount in (row.printed(typed.metric), row.corrected(typed.metric)):
            return row.rating
    foot = BOOK_FOOT if rows is scales().movement else TRUE_FOOT
    feet = pace.amount / foot if pace.metric else pace.amount
    return max(round((feet - ORDINARY_FEET) / STEP_FEET), scales().movement[0].rating)


def _row(rows: list[Pace], rating: int) -> Pace | None:
    return next((row for row in rows if row.rating == rating), None)


def _is_vehicle(rating: int) -> bool:
    return bool(_row(scales().vehicles, rating)) and not _row(scales().movement, rating)


def _each_round(rating: int) -> Pace:
    feet = ORDINARY_FEET + STEP_FEET * rating
    worked_out = Pace(rating=rating, metric=int(feet * BOOK_FOOT + 0.51), imperial=feet)
    return _row(scales().movement, rating) or worked_out


def _each_hour(rating: int) -> Pace:
    feet = (ORDINARY_FEET + STEP_FEET * rating) * durations.HOUR
    digits = 1 if feet < 10 * MILE else 0
    kph, mph = round(feet * TRUE_FOOT / KILOMETER, digits), round(feet / MILE, digits)
    return _row(scales().vehicles, rating) or Pace(rating=rating, metric=kph, imperial=mph)


def _per_round(speed: Quantity) -> Quantity:
    return Quantity(speed.amount * (KILOMETER if speed.metric else MILE) / durations.HOUR, speed.metric)


def _pace(rating: int, metric: bool) -> Quantity:
    if _is_vehicle(rating):
        return _per_round(Quantity(_each_hour(rating).corrected(metric), metric))
    return Quantity(_each_round(rating).corrected(metric), metric)


def _describe(card: Card, rating: int, metric: bool) -> None:
    step, hour = _each_round(rating), _each_hour(rating)
    a_round = both(f"{figure(step.metric)} m", f"{figure(step.imperial)} feet", metric)
    an_hour = both(f"{figure(hour.metric)} kph", f"{figure(hour.imperial)} mph", metric)
    card.say(f"{bold(f'Movement {rated(rating)}')}: {a_round} a round, about {an_hour}")
    if examples := step.names + hour.names:
        card.say(f"Such as: {', '.join(examples)}")
    card.note(step.note or hour.note)
    if not (_row(scales().movement, rating) or _row(scales().vehicles, rating)):
        card.note("The book has no such row. This follows its pattern of 5 feet a step.")


def _travel(card: Card, label: str, way: Quantity, pace: Quantity, *, on_foot: bool) -> None:
    if not pace.amount:
        raise Refusal("At no speed at all, nobody arrives. Give a value above 0.")
    rounds = way.amount / pace.amount
    if way.metric != pace.metric:
        rounds *= TRUE_FOOT if pace.metric else 1 / TRUE_FOOT
    hurried = f", or {measures.lasting(rounds / 2)} at a double move" if on_foot and rounds > 1 else ""
    card.say(f"{label} takes {bold(measures.lasting(rounds))}{hurried}.")
