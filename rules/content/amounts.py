"""Working out formulas: in game data, in lookup text, and as typed."""

import re
from collections.abc import Mapping

from rules import dice
from rules.base.errors import Refusal
from rules.base.model import LARGEST_NUMBER
from rules.base.text import shortened
from rules.dice.syntax import Chain, Number, Tagged, walk

NAMES = ("LVL", "DIFF")
_BRACES = re.compile(r"\{([^{}]+)\}")
_UNITS = ("round", "minute", "hour", "day", "week", "question", "target", "hit point", "foe", "companion")
_SINGULARS = {f"{unit}s": unit for unit in _UNITS} | {
    "people get": "person gets",
    "people": "person",
    "allies get": "ally gets",
    "allies": "ally",
    "targets, who are": "target, who is",
}
_ONE_OF_SEVERAL = re.compile(rf"(?<![\d.,+−-])\b1 ({'|'.join(sorted(_SINGULARS, key=len, reverse=True))})\b")


def parsed(amount: str) -> dice.Formula:
    return dice.formula(amount, NAMES)


def work_out(amount: str, source: dice.Source | None, values: Mapping[str, int]) -> int:
    return dice.evaluate(parsed(amount), source, values).total


def settled(amount: str, values: Mapping[str, int]) -> str:
    """The formula with its names replaced by their numbers."""
    return re.sub("|".join(NAMES), lambda name: str(values[name[0].upper()]), amount, flags=re.IGNORECASE)


def formulas_in(text: str) -> list[str]:
    return _BRACES.findall(text)


def fill(text: str, values: Mapping[str, int] | None, source: dice.Source | None = None) -> str:
    """Work out each formula in braces. One that needs a missing name or dice is shown as written."""

    def one(braces: re.Match[str]) -> str:
        amount = braces[1]
        needs_diff = "DIFF" in amount.upper() and "DIFF" not in (values or {})
        if values is None or needs_diff or (parsed(amount).has_dice and source is None):
            return amount.replace("*", "×")
        return str(work_out(amount, source, values))

    return _ONE_OF_SEVERAL.sub(lambda found: f"1 {_SINGULARS[found[1]]}", _BRACES.sub(one, text))


def changed(typed: str, current: int, source: dice.Source) -> tuple[int, dice.Result]:
    """Apply `-3`, `+1d6` or `=10` to a number."""
    sign, amount = typed[:1], typed[1:].strip()
    if not sign or sign not in "+=-−–—":
        shown = shortened(typed, 20) if typed[:1].isdigit() else "5"
        raise Refusal(f"Say which way: +{shown} to add, -{shown} to take away, or ={shown} to set.")
    formula = dice.formula(amount, lead=sign)
    whole_sum = formula.expression
    # With no dice there is no working on the card, to show that `-3-2` was read as a loss of 1.
    if sign not in "+=" and not formula.has_dice and isinstance(whole_sum, Chain) and whole_sum.operators[0] in "+-":
        shown = shortened(amount, 20)
        raise Refusal(f"The first minus could cover all of {shown} or only its start. Give one number, or -({shown}).")
    result = dice.evaluate(formula, source)
    if not formula.has_dice and result.total < 0:
        raise Refusal(f"“{shortened(typed, 20)}” goes two ways at once. Give one sign and a number, such as -3 or +3.")
    bare = next(node for node in walk(whole_sum) if not isinstance(node, Tagged))
    if isinstance(bare, Number) and bare.value % 1:
        raise Refusal(f"Give a whole number, such as {sign}{result.total} or {sign}{result.total + 1}.")
    if abs(result.total) > LARGEST_NUMBER:
        raise Refusal(f"A change can be at most {LARGEST_NUMBER:,}.")
    # `-1d6-2` means "lose 1d6−2", which never turns into a gain.
    size = max(result.total, 0)
    return {"+": current + size, "=": size}.get(sign, current - size), result


def whole(typed: str) -> int:
    if not re.fullmatch(r"[+−-]? ?\d{1,6}", typed):
        raise Refusal(f"“{shortened(typed, 30)}” is not a whole number.")
    return int(typed.replace("−", "-").replace(" ", ""))


def adjusted(typed: str, current: int) -> int:
    """For a number that is never under 0: `+1` and `-1` change it, and `5` or `=5` sets it."""
    number = whole(typed.removeprefix("=").strip())
    wanted = current + number if typed[0] in "+-−" else number
    if wanted < 0:
        raise Refusal(f"That would make {current} into {wanted}, and it cannot be under 0.")
    return wanted
