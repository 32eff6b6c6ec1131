"""Exact arithmetic and sheet values, shared by the roller and the odds."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from rules.base.text import code, listed, shortened
from rules.dice.errors import LARGEST_NUMBER, MOST_DICE, TOO_LARGE, TOO_MANY_DICE, DiceError
from rules.dice.syntax import Dice, Name, Value, kept_ranks

_OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
}
UNARY: dict[str, Callable[[Value], Value]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "abs": lambda value: max(value, -value),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,  # halves go up, as at a table; Python's go to the even number
}


def combine(symbol: str, left: Value, right: Value) -> Value:
    try:
        value = _OPERATORS[symbol](left, right)
    except ZeroDivisionError:
        raise DiceError(f"That divides by zero: check what follows the {code(symbol)}.") from None
    return bounded(value)


def bounded(value: Value) -> Value:
    if not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise DiceError(f"{TOO_LARGE}, and this goes past it.")
    return value


def look_up(name: Name, values: Mapping[str, int]) -> int:
    if name.key not in values:
        known = listed((code(f"@{key}") for key in values), most=24)
        hint = f"The known values are {known}." if values else "Sheet values need a character."
        raise DiceError(f"There is no value called {code(shortened(f'@{name.key}', 40))}. {hint}")
    if abs(values[name.key]) > LARGEST_NUMBER:
        raise DiceError(f"{TOO_LARGE}, and {code(name.key)} is past it.")
    return values[name.key]


def pool_size(dice: Dice, worked_out: Value) -> int:
    """Checks a count of dice that the parser could not know, as in `(@level)d6`."""
    count = math.floor(worked_out)
    if count < 0:
        raise DiceError(f"The number before {code(dice.die)} comes to {count}, and it must be 0 or more.")
    if count > MOST_DICE:
        raise DiceError(f"{TOO_MANY_DICE}.")
    if count and dice.modifiers and not kept_ranks(dice.modifiers.selects, count):
        raise DiceError(f"{code(f'{count}{dice.die}{dice.modifiers.spelling}')} drops every die.")
    return count
