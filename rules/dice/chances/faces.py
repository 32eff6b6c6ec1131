"""The exact distribution of a tree's total together with how many of its dice show certain faces."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from operator import add
from typing import TypeVar

from rules.dice.arithmetic import UNARY, bounded, combine, pool_size
from rules.dice.chances.exact import NEGLIGIBLE, Exact
from rules.dice.chances.weights import TooMuchWork, Weights
from rules.dice.errors import DiceError
from rules.dice.syntax import Call, Chain, Dice, Group, Modifiers, Node, Tagged, Value, kept_ranks, walk

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Counts = tuple[int, ...]  # of each watched face, up to the most that matters
Joint = dict[tuple[A, Counts], int]

LARGEST_POOL = 100
_STEPS = 30  # for one outcome and its counts
_STEPS_TO_PAIR = 6
_BITS_KEPT = 60
_STEPS_WITH_FRACTIONS = 100


class Watched(Exact):
    """Every face that is drawn counts, though its die be dropped or rerolled. Raises TooMuchWork."""

    def __init__(self, wanted: Mapping[int, int], steps: int) -> None:
        """`wanted`: for each face, the count past which more make no difference."""
        super().__init__({}, steps)
        self.faces = tuple(wanted)
        self._most = tuple(wanted.values())
        self._none = (0,) * len(wanted)

    def totals(self, node: Node, values: Mapping[str, int]) -> dict[int, int]:
        self._values = values
        return {int(total): ways for total, ways in self.apply(math.floor, self.of(node)).items()}

    def throws(self, node: Node, values: Mapping[str, int]) -> Joint[int]:
        self._values = values
        return self._mapped(lambda value: math.floor(bounded(value)), self._joint(node))

    def _pool(self, dice: Dice, count: int) -> Weights:
        if count > LARGEST_POOL:
            raise TooMuchWork
        return super()._pool(dice, count)

    def _joint(self, node: Node) -> Joint[Value]:
        if not any(isinstance(inner, Dice) and (self.faces or _only_explodes(inner)) for inner in walk(node)):
            return {(value, self._none): ways for value, ways in self.of(node).items()}
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Tagged):
            return self._joint(node.operand)
        assert isinstance(node, Chain | Call | Group)
        operands = [self._joint(operand) for operand in node.operands]
        if isinstance(node, Group):
            return self._group(operands, kept_ranks(node.selects, len(operands)))
        if isinstance(node, Call) and node.function in UNARY:
            return self._mapped(UNARY[node.function], operands[0])
        symbols = node.operators if isinstance(node, Chain) else [node.function] * (len(operands) - 1)
        total = operands[0]
        for symbol, operand in zip(symbols, operands[1:], strict=True):
            total = self._paired(add if symbol == "+" else partial(combine, symbol), total, operand)
        return total

    def _sum(self, one: Counts, other: Counts, times: int = 1) -> Counts:
        return tuple([min(a + b * times, most) for a, b, most in zip(one, other, self._most, strict=True)])

    def _mapped(self, function: Callable[[A], B], joint: Joint[A]) -> Joint[B]:
        self.charge(len(joint) * _STEPS)
        mapped: Joint[B] = defaultdict(int)
        for (value, counts), ways in joint.items():
            mapped[function(value), counts] += ways
        return mapped

    def _paired(self, function: Callable[[A, B], C], left: Joint[A], right: Joint[B]) -> Joint[C]:
        steps = _STEPS_TO_PAIR if function is add else _STEPS_WITH_FRACTIONS
        self.charge(len(left) * len(right) * steps, max(left.values()).bit_length())
        rows: dict[Counts, dict[C, int]] = defaultdict(lambda: defaultdict(int))
        for (some, firsts), (more, seconds) in product(_by_counts(left).items(), _by_counts(right).items()):
            self.charge(_STEPS)
            row = rows[self._sum(some, more)]
            for first, first_ways in firsts:
                for second, second_ways in seconds:
                    row[function(first, second)] += first_ways * second_ways
        return {(value, counts): ways for counts, row in rows.items() for value, ways in row.items()}

    def _plus(self, left: Joint[Value], right: Joint[Value]) -> Joint[Value]:
        """Once endless runs have been cut short, what is far rarer still need not be carried along."""
        total: Joint[Value] = self._paired(add, left, right)
        spare = max(total.values()).bit_length() - _BITS_KEPT if self.trimmed else 0
        return {key: kept for key, ways in total.items() if (kept := ways >> spare)} if spare > 0 else total

    def _group(self, operands: list[Joint[Value]], ranks: range) -> Joint[Value]:
        rows: Joint[tuple[Value, ...]] = {((), self._none): 1}
        for operand in operands:
            rows = self._paired(lambda row, value: tuple(sorted((*row, value))), rows, operand)
        return self._mapped(lambda row: sum(row[ranks.start : ranks.stop]), rows)

    def _dice(self, dice: Dice) -> Joint[Value]:
        sizes = {(dice.count, self._none): 1} if isinstance(dice.count, int) else self._joint(dice.count)
        die, shares = self._die(dice), defaultdict[tuple[Value, Counts], Fraction](Fraction)
        for (size, some), share in sizes.items():
            pool = self._many(die, pool_size(dice, size), dice.modifiers or Modifiers())
            self.charge(len(pool) * _STEPS_WITH_FRACTIONS)
            whole = sum(pool.values())
            for (value, more), ways in pool.items():
                shares[value, self._sum(some, more)] += Fraction(share * ways, whole)
        return _in_whole_numbers(shares)

    def _die(self, dice: Dice) -> Joint[Value]:
        """One die with its rerolls and all that it explodes into: its value if some are dropped, or else its score."""
        changes = dice.modifiers or Modifiers()
        reroll, explode = changes.reroll, changes.explode
        style = explode.style if explode else None
        if changes.selects and style not in (None, "compound"):
            raise DiceError("The odds of faces cannot be worked out for a pool that both explodes and drops dice.")

        def worth(value: int) -> int:
            return changes.clamp(value) if changes.selects else changes.score(changes.clamp(value))

        done = defaultdict[tuple[Value, Counts], Fraction](Fraction)
        waiting = {(0, self._none, False, False): Fraction(1)}  # so far, counts, is an extra die, was rerolled
        while sum(waiting.values()) > NEGLIGIBLE:
            self.charge(len(waiting) * len(dice.faces) * _STEPS_WITH_FRACTIONS)
            onward = defaultdict[tuple[int, Counts, bool, bool], Fraction](Fraction)
            for (so_far, earlier, extra, rerolled), share in waiting.items():
                each = share / len(dice.faces)
                for face in dice.faces:
                    counts = self._sum(earlier, tuple(face == watched for watched in self.faces))
                    shown = face - (extra and style == "penetrate")
                    value = so_far + (shown if style == "compound" else worth(shown))
                    if reroll and reroll.on.holds(face) and (reroll.repeats or not rerolled):
                        onward[so_far, counts, extra, True] += each
                    elif explode and explode.on.holds(face) and not (extra and style == "once"):
                        onward[value, counts, True, False] += each
                    else:
                        done[worth(value) if style == "compound" else value, counts] += each
            waiting = onward
        self.trimmed |= bool(waiting)
        return _in_whole_numbers(done)

    def _many(self, die: Joint[Value], count: int, changes: Modifiers) -> Joint[Value]:
        if count > LARGEST_POOL:
            raise TooMuchWork
        nothing: Joint[Value] = {(0, self._none): 1}
        if not changes.selects:
            return reduce(self._plus, [die] * count, nothing)
        # Deal out the dice value by value, so that each one's rank is known. The kept ranks come last if they can.
        ranks = kept_ranks(changes.selects, count)
        downward = ranks.start == 0
        first, last = (count - ranks.stop, count) if downward else (ranks.start, ranks.stop)
        dealt = {0: nothing}
        for (value, each), ways in sorted(die.items(), reverse=downward):
            self.charge(sum(len(joint) * (count - placed + 1) for placed, joint in dealt.items()) * _STEPS)
            onward: dict[int, Joint[Value]] = defaultdict(lambda: defaultdict(int))
            for placed, joint in dealt.items():
                for more in range(count - placed + 1):
                    gain = changes.score(int(value)) * max(min(placed + more, last) - max(placed, first), 0)
                    factor = math.comb(count - placed, more) * ways**more
                    for (total, counts), weight in joint.items():
                        onward[placed + more][total + gain, self._sum(counts, each, more)] += weight * factor
            dealt = onward
        return dealt[count]


def _in_whole_numbers(shares: Mapping[tuple[Value, Counts], Fraction]) -> Joint[Value]:
    whole = math.lcm(*(share.denominator for share in shares.values()))
    return {key: int(share * whole) for key, share in shares.items()}


def _by_counts(joint: Joint[A]) -> dict[Counts, list[tuple[A, int]]]:
    rows = defaultdict(list)
    for (value, counts), ways in joint.items():
        rows[counts].append((value, ways))
    return rows


def _only_explodes(dice: Dice) -> bool:
    return bool(dice.modifiers and dice.modifiers.explode and not dice.modifiers.selects)
