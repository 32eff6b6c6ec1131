"""Proving that the formulas in someone's file can always be worked out, without rolling them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from math import floor
from typing import Any, get_args

from rules.base.errors import Refusal, within
from rules.base.model import LARGEST_NUMBER, Model
from rules.base.text import code, shortened
from rules.content import amounts
from rules.content.parts import Amount
from rules.dice import errors as limits
from rules.dice.arithmetic import UNARY, combine, pool_size
from rules.dice.syntax import Call, Chain, Dice, Faced, Group, Name, Node, Number, Tagged, Value, kept_ranks

Range = tuple[Value, Value]
LONGEST_FORMULA = 200
MOST_DICE = 2_000
# Fields that the rules need before any die is rolled.
_DICE_FREE = ("most", "max_diff", "total_diff", "max_level")
_NEVER_NEGATIVE = ("most", "uses")
_CEILINGS = {"count": 2_000}
_EXPLOSIONS = 10  # a generous guess at how many times over exploding dice can add up


def models_in(value: object, path: str = "") -> Iterator[tuple[str, Model]]:
    """Every model in a value, with its place."""
    if isinstance(value, Model):
        yield path, value
        for field in type(value).model_fields:
            yield from models_in(getattr(value, field), f"{path}.{field}".lstrip("."))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from models_in(inner, f"{path}.{key}".lstrip("."))


@cache
def keys_of(model: type[Model]) -> frozenset[str]:
    """Every key that can appear anywhere in it, to suggest in place of a misspelt one."""

    def inner_keys(annotation: Any) -> Iterator[str]:
        if isinstance(annotation, type) and issubclass(annotation, Model):
            yield from keys_of(annotation)
        for argument in get_args(annotation):
            yield from inner_keys(argument)

    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    return frozenset([*fields, *(key for field in fields.values() for key in inner_keys(field.annotation))])


@cache
def _amount_fields(model: type[Model]) -> frozenset[str]:
    def holds_amount(annotation: Any) -> bool:
        return annotation == Amount or any(map(holds_amount, get_args(annotation)))

    mark = get_args(Amount)[-1]
    return frozenset(
        name for name, field in model.model_fields.items() if mark in field.metadata or holds_amount(field.annotation)
    )


@dataclass(frozen=True)
class Scope:
    """The values that LVL and DIFF can take, and how large an amount may get."""

    levels: Range
    diffs: Range
    largest: int = LARGEST_NUMBER

    def check(self, value: object, path: str) -> None:
        """Every amount in it, and every formula in the braces of its texts."""
        for place, model in models_in(value, path):
            for field, text in model:
                if not isinstance(text, str):
                    continue
                with within(f"{place}.{field}"):
                    if field not in _amount_fields(type(model)):
                        for formula in amounts.formulas_in(text):
                            self.check_formula(formula, largest=limits.LARGEST_NUMBER)
                    elif (field, text) != ("most", "all"):
                        self.check_formula(text, field, _CEILINGS.get(field, self.largest))

    def check_formula(self, text: str, field: str = "", largest: int = LARGEST_NUMBER) -> None:
        if len(text) > LONGEST_FORMULA:
            raise Refusal(f"a formula can be at most {LONGEST_FORMULA} characters long.")
        formula, shown, reach = (
            amounts.parsed(text),
            code(shortened(text, 60)),
            Reach({"LVL": self.levels, "DIFF": self.diffs}),
        )
        if formula.has_dice and field in _DICE_FREE:
            raise Refusal(f"{shown} has dice, and this must be a plain number.")
        with within(f"{shown} can fail {self._spoken()}"):
            low, high = reach.of(formula.expression)
        if reach.dice > MOST_DICE:
            raise Refusal(f"{shown} can roll more than {MOST_DICE:,} dice {self._spoken()}.")
        if max(-low, high) > largest:
            raise Refusal(f"{shown} can go past {largest:,} {self._spoken()}. Cap it with min().")
        if low < 0 and field in _NEVER_NEGATIVE:
            raise Refusal(f"{shown} can be negative {self._spoken()}. Wrap it in max(1, …).")

    def _spoken(self) -> str:
        levels, diffs = (f"{low} to {high}" if low < high else low for low, high in (self.levels, self.diffs))
        return f"(with LVL {levels} and DIFF {diffs})"


class Reach:
    """Interval arithmetic: the least and the most that each part of a formula can come to."""

    def __init__(self, ranges: Mapping[str, Range]) -> None:
        self._ranges = ranges
        self.dice = 0

    def of(self, node: Node) -> Range:
        match node:
            case Number():
                return node.value, node.value
            case Name():
                return self._ranges[node.key]
            case Tagged():
                return self.of(node.operand)
            case Dice():
                return self._dice(node)
            case Faced():
                self.dice += node.count
                return node.count * min(node.numbers), node.count * max(node.numbers)
            case Chain():
                total = self.of(node.operands[0])
                for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
                    total = _combined(symbol, total, self.of(operand))
                return total
            case Group():
                lows, highs = (sorted(ends) for ends in zip(*map(self.of, node.operands), strict=True))
                kept = kept_ranks(node.selects, len(lows))
                return sum(lows[kept.start : kept.stop]), sum(highs[kept.start : kept.stop])
            case Call():
                return self._call(node)

    def _call(self, call: Call) -> Range:
        ranges = [self.of(operand) for operand in call.operands]
        if call.function not in UNARY:
            return reduce(lambda left, right: _combined(call.function, left, right), ranges)
        low, high = ranges[0]
        ends = [UNARY[call.function](end) for end in (low, high, min(max(0, low), high))]
        return min(ends), max(ends)

    def _dice(self, dice: Dice) -> Range:
        counts = (dice.count, dice.count) if isinstance(dice.count, int) else self.of(dice.count)
        fewest, most = (pool_size(dice, count) for count in counts)
        low, high = dice.faces[0], dice.faces[-1]
        draws = Fraction(most)
        if changes := dice.modifiers:
            if not fewest and most:
                pool_size(dice, 1)  # dropping may leave nothing of the smallest pool that has dice
            for again in (changes.reroll, changes.explode):
                settled = len(dice.faces) - (len(again.on.among(dice.faces)) if again else 0)
                draws *= Fraction(len(dice.faces), max(settled, 1))
            low, high = changes.clamp(low), changes.clamp(high) * (_EXPLOSIONS if changes.explode else 1)
            if changes.success:
                low, high = -1 if changes.failure else 0, _EXPLOSIONS if changes.explode else 1
            fewest = min(fewest, 1) if changes.selects else fewest
            most = most if changes.explode else len(kept_ranks(changes.selects, most))
        self.dice += floor(draws)
        return _combined("*", (fewest, most), (low, high))


def _combined(symbol: str, left: Range, right: Range) -> Range:
    if symbol in ("/", "//", "%") and right[0] <= 0 <= right[1]:
        raise Refusal("it may divide by zero. Wrap the divisor in max(1, …).")
    if symbol == "%":
        return min(right[0], 0), max(right[1], 0)
    corners = [combine(symbol, one, other) for one in left for other in right]
    return min(corners), max(corners)
