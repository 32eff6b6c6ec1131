"""Ratings to real units and back: movement, strength and faster-than-light travel."""

import re
from typing import Literal

from rules.base.card import Card
from rules.systems.intrigue.benchmarks import ftl, movement, scales, strength

Scale = Literal["movement", "strength", "ftl"]
_ANSWERS = {"movement": movement.answer, "strength": strength.answer, "ftl": ftl.answer}
_THEN_A_DISTANCE = re.compile(r"(?:, | for | over )(?=[\d.])", re.IGNORECASE)


def answer(card: Card, scale: Scale, value: str, distance: str, *, metric: bool) -> None:
    """The distance may also follow the value, as in `warp 9 for 12 ly`."""
    if not distance and _THEN_A_DISTANCE.search(value):
        value, distance = _THEN_A_DISTANCE.split(value, maxsplit=1)
    _ANSWERS[scale](card, value, distance, metric)


def examples(scale: str) -> list[str]:
    """Values to suggest."""
    if scale == "strength":
        return ["+0", "+5", "+10", "200 kg", "500 lbs", "2 tons"]
    if scale == "ftl":
        return ["+8", "4 light years", *(name for row in scales.scales().ftl for name in row.names)]
    named = (name for row in (*scales.scales().movement, *scales.scales().vehicles) for name in row.names)
    return ["+0", "+5", "18 m", "60 feet", "100 kph", "60 mph", *named]
