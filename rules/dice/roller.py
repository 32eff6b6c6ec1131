"""Rolls a tree, drawing term by term from the left."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from types import MappingProxyType
from typing import Literal

from rules.base.text import bold, shortened, strike
from rules.dice.arithmetic import UNARY, bounded, combine, look_up, pool_size
from rules.dice.detail import MOST_DETAIL, MOST_FACES_SHOWN, SYMBOLS, cut, dropped, face_list, minus
from rules.dice.errors import MOST_DICE, TOO_MANY_DICE, DiceError
from rules.dice.source import Source
from rules.dice.syntax import (
    Call,
    Chain,
    Dice,
    Faced,
    Formula,
    Group,
    Match,
    Modifiers,
    Name,
    Node,
    Number,
    Part,
    Script,
    Select,
    Tagged,
    Value,
    kept_ranks,
)

NO_VALUES: Mapping[str, int] = MappingProxyType({})
_MOST_FACES_NAMED = 40  # characters


@dataclass(slots=True)
class Result:
    total: int
    faces: list[int]  # every face drawn, in order
    sides: list[int]  # of each face's die; 0 for a Fudge die
    natural: int | None  # the kept d20, if there is exactly one
    detail: str
    tn: int | None = None
    outcome: Literal["success", "failure"] | None = None
    passing: int | None = None  # for a tested bare pool, how many of its dice would pass alone
    words: Counter[str] | None = None  # how often each came up, on dice with words for faces


@dataclass(slots=True)
class _Die:
    natural: int
    value: int
    shown: str
    rerolled: str = ""


def roll(script: Script, source: Source, values: Mapping[str, int] = NO_VALUES) -> list[Result]:
    """One result for each repeat of each part."""
    for key in sorted(script.names):
        look_up(Name(key, key), values)
    roller = Roller(source, values)
    return [roller.part(part) for part in script.parts for _ in range(part.repeats)]


def evaluate(
    formula: Formula, source: Source | None = None, values: Mapping[str, int] = NO_VALUES, *, maximize: bool = False
) -> Result:
    """With `maximize`, every die shows its top face and is neither rerolled nor exploded."""
    return Roller(source, values, maximize).result(formula.expression)


def _kept(values: Sequence[Value], selects: tuple[Select, ...]) -> Sequence[int]:
    if not selects:
        return range(len(values))
    ranks = kept_ranks(selects, len(values))
    return sorted(range(len(values)), key=values.__getitem__)[ranks.start : ranks.stop]


class Roller:
    """Holds one command's budget of dice."""

    def __init__(self, source: Source | None, values: Mapping[str, int], maximize: bool = False) -> None:
        self._source = source
        self._values = values
        self._maximize = maximize
        self._dice_left = MOST_DICE
        self._last_pool: list[int] = []

    def result(self, expression: Node) -> Result:
        self._faces: list[int] = []
        self._sides: list[int] = []
        self._naturals: list[int] = []
        self._words: Counter[str] | None = None
        value, detail = self._node(expression)
        natural = self._naturals[0] if len(self._naturals) == 1 and not self._maximize else None
        total = math.floor(bounded(value))
        return Result(total, self._faces, self._sides, natural, cut(detail, MOST_DETAIL), words=self._words)

    def part(self, part: Part) -> Result:
        result = self.result(part.expression)
        if part.test:
            result.tn = math.floor(self._node(part.test.target)[0])
            needed = Match(part.test.comparison, result.tn)
            result.outcome = "success" if needed.holds(result.total) else "failure"
            pool = part.expression.operand if isinstance(part.expression, Tagged) else part.expression
            if isinstance(pool, Dice) and len(self._last_pool) > 1 and not (pool.modifiers and pool.modifiers.success):
                result.passing = sum(map(needed.holds, self._last_pool))
        return result

    def _node(self, node: Node) -> tuple[Value, str]:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Number):
            return node.value, node.spelling
        if isinstance(node, Chain):
            value, detail = self._node(node.operands[0])
            for place, symbol in enumerate(node.operators, 1):
                right, shown = self._node(node.operands[place])
                value, detail = combine(symbol, value, right), f"{detail}{SYMBOLS[symbol]}{shown}"
            return value, detail
        if isinstance(node, Name):
            value = look_up(node, self._values)
            return value, f"{minus(value)} {node.label}".rstrip()
        if isinstance(node, Tagged):
            value, detail = self._node(node.operand)
            return value, f"{detail} [{node.tag}]"
        if isinstance(node, Faced):
            return self._faced(node)
        return self._call(node) if isinstance(node, Call) else self._group(node)

    def _call(self, call: Call) -> tuple[Value, str]:
        if call.function in UNARY:
            value, detail = self._node(call.operands[0])
            return UNARY[call.function](value), f"−{detail}" if call.function == "-" else f"{call.function}({detail})"
        values, details = zip(*map(self._node, call.operands), strict=True)
        return reduce(partial(combine, call.function), values), f"{call.function}({', '.join(details)})"

    def _group(self, group: Group) -> tuple[Value, str]:
        outside = self._naturals
        values, details, naturals = [], [], []
        for operand in group.operands:
            self._naturals = []
            value, detail = self._node(operand)
            values.append(value)
            details.append(detail)
            naturals.append(self._naturals)
        kept = _kept(values, group.selects)
        self._naturals = outside + [face for place in kept for face in naturals[place]]
        shown = ", ".join(detail if place in kept else dropped(detail) for place, detail in enumerate(details))
        return sum(values[place] for place in kept), f"{{{shown}}}{group.spelling}"

    def _faced(self, dice: Faced) -> tuple[int, str]:
        """What is drawn, and logged, is each face's place in the list."""
        places = self._draw(dice.count, Dice(dice.count, range(1, len(dice.faces) + 1), ""))
        shown = [max(dice.numbers) if self._maximize else dice.faces[place - 1] for place in places]
        if dice.has_words:
            self._words = (self._words or Counter()) + Counter(face for face in shown if isinstance(face, str))
        die = shortened(",".join(map(str, dice.faces)), _MOST_FACES_NAMED)
        label = f"{'' if dice.count == 1 else dice.count}d{{{die}}}"
        total = sum(face for face in shown if isinstance(face, int))
        return total, f"{label} ({face_list(map(str, shown), len(shown))})"

    def _draw(self, count: int, dice: Dice) -> list[int]:
        self._dice_left -= count
        if self._dice_left < 0:
            raise DiceError(f"{TOO_MANY_DICE}.")
        if self._maximize or not count:
            return [dice.faces[-1]] * count
        if self._source is None:
            raise DiceError("This amount must be a fixed number, with no dice.")
        sides = len(dice.faces)
        faces = self._source.draw(count, sides, dice.faces.start)
        self._faces += faces
        self._sides += [0 if dice.die == "dF" else sides] * count
        return faces

    def _dice(self, dice: Dice) -> tuple[int, str]:
        if isinstance(dice.count, int):
            count = dice.count
            label = dice.die if count == 1 else f"{count}{dice.die}"
        else:
            drawn = len(self._faces)
            value, detail = self._node(dice.count)
            count = pool_size(dice, value)
            label = f"{detail if len(self._faces) > drawn else count}{dice.die}"
        faces = self._draw(count, dice)
        if dice.modifiers:
            total, shown = self._modified(dice, dice.modifiers, faces)
            return total, f"{label}{dice.modifiers.spelling} ({face_list(shown, len(shown))})"
        if dice.die == "d20":
            self._naturals += faces
        self._last_pool = faces
        return sum(faces), f"{label} ({face_list(map(str, faces[:MOST_FACES_SHOWN]), count)})"

    def _modified(self, dice: Dice, modifiers: Modifiers, faces: list[int]) -> tuple[int, list[str]]:
        rerolled: dict[int, str] = {}
        if (modifiers.reroll or modifiers.explode) and not self._maximize:
            pool = [die for face in faces for die in self._settle(face, dice, modifiers)]
            faces, values, shown = [d.natural for d in pool], [d.value for d in pool], [d.shown for d in pool]
            rerolled = {place: die.rerolled for place, die in enumerate(pool) if die.rerolled}
        else:
            values, shown = list(faces), list(map(str, faces))
        if modifiers.at_least is not None or modifiers.at_most is not None:
            for place, value in enumerate(values):
                values[place] = modifiers.clamp(value)
                if values[place] != value:
                    shown[place] += f"→{values[place]}"
        kept = _kept(values, modifiers.selects)
        if len(kept) < len(values):
            for place in set(range(len(values))).difference(kept):
                shown[place] = strike(shown[place])
        if dice.die == "d20":
            self._naturals += [faces[place] for place in kept]
        scores = self._last_pool = [values[place] for place in kept]
        if modifiers.success:
            scores = list(map(modifiers.score, scores))
            for place, score in zip(kept, scores, strict=True):
                if score:
                    shown[place] = bold(shown[place]) if score > 0 else f"{shown[place]}✗"
        for place, before in rerolled.items():
            shown[place] = before + shown[place]
        return sum(scores), shown

    def _settle(self, face: int, dice: Dice, modifiers: Modifiers) -> list[_Die]:
        """One first die with its rerolls, and then each die that it explodes into."""
        reroll, explode = modifiers.reroll, modifiers.explode
        chain: list[_Die] = []
        while True:
            rerolled = ""
            while reroll and reroll.on.holds(face) and (reroll.repeats or not rerolled):
                rerolled += f"{strike(face)} "
                [face] = self._draw(1, dice)
            value = face - 1 if chain and explode and explode.style == "penetrate" else face
            if not explode or not explode.on.holds(face) or (chain and explode.style == "once"):
                chain.append(_Die(face, value, str(value), rerolled))
                break
            chain.append(_Die(face, value, f"{value}!", rerolled))
            [face] = self._draw(1, dice)
        if explode and explode.style == "compound":
            shown, rerolled = "+".join(die.shown for die in chain), "".join(die.rerolled for die in chain)
            return [_Die(chain[0].natural, sum(die.value for die in chain), shown, rerolled)]
        return chain
