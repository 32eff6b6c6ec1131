"""The limits on a roll, and how dice are refused."""

from rules.base.errors import Refusal
from rules.base.text import code

LONGEST_TEXT = 500
MOST_NESTING = 50
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_ROLLS = 100
LARGEST_NUMBER = 10**15

TOO_MANY_DICE = f"One command rolls at most {MOST_DICE:,} dice, counting repeats, rerolls and explosions"
TOO_LARGE = f"Numbers stop at {LARGEST_NUMBER:,}"
_CONTEXT = 24


class DiceError(Refusal):
    """Dice that cannot be rolled."""


class NotDice(DiceError):
    """Text that looks like neither dice nor arithmetic, and so may be a saved roll or a check."""


def error_at(text: str, spot: int, problem: str) -> DiceError:
    before = ("…" if spot > _CONTEXT else "") + text[max(0, spot - _CONTEXT) : spot]
    after = text[spot : spot + _CONTEXT] + ("…" if len(text) > spot + _CONTEXT else "")
    return DiceError(f"{problem}. See the ▸ in {code(f'{before}▸{after}')}")
