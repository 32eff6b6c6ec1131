"""The parts that every game's cards are made of: who speaks, how a roll came out, and bars."""

from dataclasses import dataclass
from typing import Literal

from rules.base.text import bold, large

Tone = Literal["plain", "good", "bad", "great", "dire", "quiet", "mixed"]
Hue = Literal["health", "points", "strain"]

SYMBOLS: dict[Tone, str] = {
    "plain": "🎲",
    "good": "✅",
    "great": "🌟",
    "mixed": "⚠️",
    "bad": "❌",
    "dire": "💥",
    "quiet": "🎲",
}
WAITING = "⏳"
LONGEST_HEADING = 40  # characters: two lines on a phone
CELLS = 5  # with a name and its numbers, one line on a phone
ONE_CELL_A_POINT = 7  # up to here, people count a gauge's cells
_EMPTY = "⬛"
_HEALTH = ((0.7, "🟩"), (0.35, "🟨"), (0.0, "🟥"))
_FILLS = {"points": "🟦", "strain": "🟧"}


@dataclass(frozen=True)
class Speaker:
    """Whose card it is. It heads the card, beside a small portrait."""

    name: str
    portrait: str = ""


@dataclass(frozen=True)
class Outcome:
    """A card's head, such as one roll at a glance. It is shown in place of the plain lines that open its card."""

    stands_for: list[str]  # as the log, a call for rolls or a post has them
    caption: str  # who did what, beside the portrait: `Robin Hood hits Ogre with the longbow`
    lines: list[str]  # a heading, and the sum
    portrait: str = ""


@dataclass(frozen=True)
class Told:
    """Which of a card's lines tell a roll, and how it reads as a row of a call for rolls."""

    start: int
    stop: int
    headline: str
    bare: str  # the headline, less what the call itself says
    working: list[str]
    reading: str  # how the words were read, which a call gives once


@dataclass(frozen=True)
class Gauge:
    """A counter on a sheet."""

    name: str
    value: int
    most: int  # 0: it has no top, and so no bar
    hue: Hue = "points"

    @property
    def line(self) -> str:
        level = f"{self.value}/{self.most}" if self.most else self.value
        cells = self.most if self.most <= ONE_CELL_A_POINT else CELLS
        return f"{bar(self.value, self.most, self.hue, cells)} {self.name} {bold(level)}".lstrip()


@dataclass(frozen=True)
class Talent:
    """An ability on a sheet."""

    name: str
    standing: str  # `Fighter LVL 5`. Those that share one are listed together.
    text: str  # what it does, with its owner's numbers


def heading(tone: Tone, words: str) -> str:
    return large(f"{SYMBOLS[tone]} {words}")


def bar(value: int, most: int, hue: Hue = "health", cells: int = CELLS) -> str:
    """Empty only at nothing, and full only at the most. Put the numbers or a word beside it."""
    if most <= 0:
        return ""
    cells = min(cells, most) if hue != "health" else cells
    filled = 0 if value <= 0 else cells if value >= most else max(min(int(cells * value / most + 0.5), cells - 1), 1)
    fill = _FILLS.get(hue) or next(fill for share, fill in _HEALTH if value > share * most or not share)
    return fill * filled + _EMPTY * (cells - filled)
