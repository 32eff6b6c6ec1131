"""Bar charts as PNG. They bring their own dark ground, so they read the same on either Discord theme."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from PIL import Image, ImageDraw, ImageFont

from rules.dice.chances.fairness import Tally
from rules.dice.chances.odds import Odds, percent
from rules.dice.reading import condition

# A phone shows this at about 40%, which sets the size of the type.
WIDTH, HEIGHT = 900, 520
LEFT, RIGHT, TOP, BOTTOM = 115, WIDTH - 35, 135, HEIGHT - 65
TITLE_SIZE, LABEL_SIZE = 38, 29
GROUND, GRID, INK, FAINT = "#23262d", "#3d424d", "#f2f3f5", "#b9bec8"
BAR, PASSING, FAILING = "#6ea8fe", "#ffc145", "#76809a"
MOST_BARS = 60
# A longer tail than this would squeeze the bars that matter.
_TAIL = Fraction(1, 2000)
# The built-in font has little beyond ASCII.
_ASCII = str.maketrans("−–—×÷", "---*/")


@dataclass(frozen=True)
class _Bar:
    start: int
    height: float
    marked: float = 0  # how much of the height passes the test


def odds_chart(odds: Odds, title: str) -> bytes:
    """The chance of each total, with those that pass the test picked out."""
    low, high = odds.minimum, odds.maximum
    if high - low >= MOST_BARS:
        low, high = odds.quantile(_TAIL), odds.quantile(1 - _TAIL)
    span = next(step for step in _round_numbers() if high // step - low // step < MOST_BARS)
    heights = dict.fromkeys(range(low // span, high // span + 1), 0)
    marked = heights.copy()
    for total, weight in odds.weights.items():
        if total // span in heights:
            heights[total // span] += weight
            marked[total // span] += weight if odds.test and odds.test.holds(total) else 0
    whole = sum(odds.weights.values())
    bars = [_Bar(key * span, 100 * heights[key] / whole, 100 * marked[key] / whole) for key in heights]

    notes = [] if odds.exact else ["Estimate"]
    if odds.test and odds.chance is not None:
        chance = percent(odds.chance) if odds.exact else f"about {float(odds.chance):.0%}"
        naturals = ", with natural 1 and 20" if odds.naturals else ""
        notes.append(f"{condition(odds.test.comparison, odds.test.number).capitalize()}{naturals}: {chance}")
    else:
        notes.append(f"Average {float(odds.mean):,.1f}")
    if span > 1:
        notes.append(f"{span:,} totals a bar")
    chart = _Chart(bars, span, "%")
    chart.heading(title, ". ".join(notes), PASSING if odds.test else FAINT)
    chart.bars(FAILING if odds.test else BAR)
    if odds.test and odds.test.comparison != "=":
        chart.boundary(odds.test.number + (odds.test.comparison in (">", "<=")))
    return chart.png()


def faces_chart(tally: Tally) -> bytes:
    """How often each face came up, against the line that fair dice tend to."""
    chart = _Chart([_Bar(face, seen) for face, seen in zip(tally.faces, tally.counts, strict=True)], 1, "")
    chart.heading(f"{tally.die}: {tally.rolls:,} rolled", f"The line is fair: {tally.expected:,.1f} of each", PASSING)
    chart.bars(BAR)
    chart.level(tally.expected)
    return chart.png()


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _short(number: float) -> str:
    return f"{number / 1000:g}k" if number >= 10_000 else f"{number:g}"


class _Chart:
    def __init__(self, bars: Sequence[_Bar], span: int, unit: str) -> None:
        self._bars, self._span = bars, span
        self._slot = (RIGHT - LEFT) / len(bars)
        self._image = Image.new("RGB", (WIDTH, HEIGHT), GROUND)
        self._draw = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(LABEL_SIZE)
        tallest = max(bar.height for bar in bars)
        step = next(step for step in _round_numbers() if tallest / step <= 5)
        self._ceiling = step * max(1, math.ceil(tallest / step))
        for height in range(0, self._ceiling + 1, step):
            self._draw.line((LEFT, self._y(height), RIGHT, self._y(height)), GRID, 2)
            self._draw.text((LEFT - 14, self._y(height)), _short(height) + unit, FAINT, self._font, "rm")

    def _y(self, height: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * height / self._ceiling

    def heading(self, title: str, note: str, note_color: str) -> None:
        for text, size, color, y in ((title, TITLE_SIZE, INK, 20), (note, LABEL_SIZE, note_color, 72)):
            font = ImageFont.load_default(size)
            text = text.translate(_ASCII).replace("≥", ">=").replace("≤", "<=")
            text = text.encode("ascii", "replace").decode()[:100]
            while font.getlength(text) > WIDTH - 60:
                text = text[:-4] + "..."
            self._draw.text((30, y), text, color, font)

    def bars(self, color: str) -> None:
        widest = max(self._font.getlength(str(bar.start)) for bar in self._bars) + 22
        every = next(step for step in _round_numbers() if step * self._slot >= widest)
        gap = max(1, self._slot * 0.08)
        for place, bar in enumerate(self._bars):
            left = LEFT + place * self._slot
            for height, fill in ((bar.height, color), (bar.marked, PASSING)):
                if height:
                    top = min(self._y(height), BOTTOM - 2)
                    self._draw.rectangle((left + gap, top, left + self._slot - gap, BOTTOM), fill)
            if bar.start // self._span % every == 0:
                middle = min(left + self._slot / 2, WIDTH - widest / 2)
                self._draw.text((middle, BOTTOM + 14), str(bar.start), INK, self._font, "ma")

    def boundary(self, total: int) -> None:
        """A line just before this total, so that the target shows without color."""
        x = LEFT + (total - self._bars[0].start) / self._span * self._slot
        if LEFT <= x <= RIGHT:
            self._draw.line((x, TOP - 12, x, BOTTOM + 10), INK, 3)

    def level(self, height: float) -> None:
        self._draw.line((LEFT, self._y(height), RIGHT, self._y(height)), PASSING, 5)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()
