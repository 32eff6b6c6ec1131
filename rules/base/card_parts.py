"""The parts that every game's cards are made of: who speaks, how a roll came out, and bars."""

from dataclasses import dataclass
from typing import Literal

from rules.base.text import large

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
CELLS = 5  # with a name and its numbers, one line on a phone
_EMPTY = "⬛"
_HEALTH = ((0.5, "🟩"), (0.25, "🟨"), (0.0, "🟥"))
_FILLS = {"points": "🟦", "strain": "🟧"}


@dataclass(frozen=True)
class Speaker:
    """Whose card it is. It heads the card, beside a small portrait."""

    name: str
    portrait: str = ""


@dataclass(frozen=True)
class Outcome:
    """One roll at a glance. It is shown in place of `line`, as long as that is its card's first."""

    line: str  # the whole sentence, as the log has it
    caption: str  # who did what: `Robin Hood hits Ogre with the longbow`
    word: str = ""  # `Hit`
    figure: str = ""  # `19 vs 14`, less whatever players may not see
    portrait: str = ""

    def heading(self, tone: Tone) -> str:
        return large(f"{SYMBOLS[tone]} {' · '.join(filter(None, [self.word, self.figure]))}")


def bar(value: int, most: int, hue: Hue = "health", cells: int = CELLS) -> str:
    """Empty only at nothing, and full only at the most. Put the numbers or a word beside it."""
    if most <= 0:
        return ""
    cells = min(cells, most) if hue != "health" else cells
    filled = 0 if value <= 0 else cells if value >= most else max(min(round(cells * value / most), cells - 1), 1)
    fill = _FILLS.get(hue) or next(fill for share, fill in _HEALTH if value > share * most or not share)
    return fill * filled + _EMPTY * (cells - filled)
