"""The strength scale. The book mixes kinds of ton, so a ton is 1,000 kg beside kilograms and 2,000 lb beside pounds."""

from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import bold, shortened
from rules.lookup import measures
from rules.lookup.measures import Quantity, both, figure, rated
from rules.systems.intrigue.benchmarks.scales import Load, Might, scales

TON = {True: 1000, False: 2000}  # by whether the units are metric
MILLION = 10**6


def answer(card: Card, value: str, distance: str, metric: bool) -> None:
    if distance:
        raise Refusal("A distance goes with the movement and ftl scales. Leave it out for strength.")
    rows = scales().strength
    known = measures.units(
        ("kg, kilo, kilogram", 1, True),
        ("lb, pound", 1, False),
        ("tonne", TON[True], True),
        ("t, ton", TON[metric], metric),
    )
    if weight := measures.read(value, known):
        lifter = next((row for row in rows if _bears(row.lift, weight)), None)
        carrier = next((row for row in rows if _bears(row.carry, weight)), None)
        if lifter:
            card.say(f"Lifting {value} takes {_needed(lifter)}, and carrying it {_needed(carrier)}")
        else:
            card.say(f"Nobody on the scale can lift {value}. It ends here:")
        for row in [lifter or rows[-1]] + ([carrier] if carrier and carrier is not lifter else []):
            card.say(_described(row, metric))
        return
    rating = measures.read_rating(value)
    if rating is None:
        raise Refusal(f"“{shortened(value, 40)}” is not a rating or a weight. Try +5, 200 kg, 500 lbs or 2 tons.")
    if not rows[0].rating <= rating <= rows[-1].rating:
        raise Refusal(f"The strength scale runs from {rated(rows[0].rating)} to {rated(rows[-1].rating)}.")
    card.say(_described(rows[rating - rows[0].rating], metric))


def _bears(load: Load, weight: Quantity) -> bool:
    most = load.tons * TON[weight.metric] or (load.kg if weight.metric else load.lb)
    return most >= round(weight.amount, 3)


def _needed(row: Might | None) -> str:
    return bold(f"Strength {rated(row.rating)}") if row else "more than the scale reaches"


def _described(row: Might, metric: bool) -> str:
    name = bold(f"Strength {rated(row.rating)}")
    return f"{name}: carries {_weighed(row.carry, metric)}, lifts {_weighed(row.lift, metric)}"


def _weighed(load: Load, metric: bool) -> str:
    if load.tons >= MILLION:
        return f"{figure(load.tons / MILLION)} million tons"
    if load.tons:
        return f"{figure(load.tons)} {'ton' if load.tons == 1 else 'tons'}"
    return both(f"{figure(load.kg)} kg", f"{figure(load.lb)} lbs", metric)
