"""The immutable tree that rolling, odds, maximum damage and formulas all share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

Value = int | Fraction
Comparison = Literal[">=", "<=", ">", "<", "="]


@dataclass(frozen=True, slots=True)
class Match:
    """A condition on a face or a total."""

    comparison: Comparison
    number: int

    def holds(self, value: int) -> bool:
        if value == self.number:
            return "=" in self.comparison
        return self.comparison[0] == (">" if value > self.number else "<")

    def among(self, faces: range) -> range:
        start, stop = faces.start, faces.stop
        if self.comparison[0] != "<":
            start = max(start, self.number + (self.comparison == ">"))
        if self.comparison[0] != ">":
            stop = min(stop, self.number + (self.comparison != "<"))
        return range(start, stop)


@dataclass(frozen=True, slots=True)
class Reroll:
    on: Match
    repeats: bool


@dataclass(frozen=True, slots=True)
class Explode:
    on: Match
    style: Literal["repeat", "once", "compound", "penetrate"]


@dataclass(frozen=True, slots=True)
class Select:
    keeps: bool  # or else drops
    highest: bool
    amount: int


@dataclass(frozen=True, slots=True)
class Modifiers:
    """In the order that they apply."""

    spelling: str = ""
    reroll: Reroll | None = None
    explode: Explode | None = None
    at_least: int | None = None
    at_most: int | None = None
    selects: tuple[Select, ...] = ()
    success: Match | None = None
    failure: Match | None = None

    def clamp(self, value: int) -> int:
        if self.at_least is not None and value < self.at_least:
            return self.at_least
        return self.at_most if self.at_most is not None and value > self.at_most else value

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.success is None:
            return value
        return self.success.holds(value) - (self.failure is not None and self.failure.holds(value))


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    spelling: str


@dataclass(frozen=True, slots=True)
class Name:
    key: str
    label: str  # shown after the value; empty in a formula


@dataclass(frozen=True, slots=True)
class Dice:
    count: int | Node
    faces: range
    die: str  # `d6`, `d%`, `dF`
    modifiers: Modifiers | None = None


@dataclass(frozen=True, slots=True)
class Faced:
    """Dice with their own faces. Numbers are added, and words are counted."""

    count: int
    faces: tuple[int | str, ...]

    @property
    def numbers(self) -> list[int]:
        """What each face adds to the total."""
        return [face if isinstance(face, int) else 0 for face in self.faces]

    @property
    def has_words(self) -> bool:
        return any(isinstance(face, str) for face in self.faces)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, left to right. It is flat so that a long sum needs no deep recursion."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Call:
    """A function. Plain parentheses are the function with no name, and a minus sign is the function `-`."""

    function: str
    operands: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Group:
    operands: tuple[Node, ...]
    selects: tuple[Select, ...]
    spelling: str


@dataclass(frozen=True, slots=True)
class Tagged:
    operand: Node
    tag: str


Node = Number | Name | Dice | Faced | Chain | Call | Group | Tagged
_WITH_OPERANDS = (Chain, Call, Group)


@dataclass(frozen=True, slots=True)
class Test:
    comparison: Comparison
    target: Node  # holds no dice


class Places(NamedTuple):
    """Where a roll lies in its line, once that is cleaned."""

    start: int = 0  # of the expression
    expression_end: int = 0
    notation_end: int = 0  # after its test, and before its last words
    end: int = 0


@dataclass(frozen=True, slots=True)
class Part:
    """What stands between semicolons."""

    expression: Node
    test: Test | None
    repeats: int
    label: str = ""  # only where a line has several rolls
    places: Places = field(default=Places(), compare=False)


@dataclass(frozen=True, slots=True)
class Script:
    text: str  # as typed, without the comment
    parts: tuple[Part, ...]
    comment: str
    reading: str
    names: frozenset[str]
    uncounted: tuple[str, ...] = ()  # what looks like notation among the words


@dataclass(frozen=True, slots=True)
class Formula:
    expression: Node
    has_dice: bool


def kept_ranks(selects: tuple[Select, ...], size: int) -> range:
    """The places that survive when `size` dice are sorted from lowest to highest."""
    ranks = range(size)
    for select in selects:
        left = min(select.amount, len(ranks)) if select.keeps else max(0, len(ranks) - select.amount)
        ranks = ranks[len(ranks) - left :] if select.keeps == select.highest else ranks[:left]
    return ranks


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, from the left."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, _WITH_OPERANDS):
            waiting.extend(reversed(node.operands))
        elif isinstance(node, Tagged):
            waiting.append(node.operand)
        elif isinstance(node, Dice) and not isinstance(node.count, int):
            waiting.append(node.count)
