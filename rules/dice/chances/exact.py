"""The exact distribution of a tree."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from operator import add

from rules.dice.arithmetic import UNARY, combine, look_up, pool_size
from rules.dice.chances.weights import MOST_STEPS, Calculator, Weights
from rules.dice.syntax import (
    Call,
    Chain,
    Dice,
    Explode,
    Faced,
    Modifiers,
    Name,
    Node,
    Number,
    Tagged,
    Value,
    kept_ranks,
)

# Explosions never end, so a run of them is followed until it is rarer than this.
NEGLIGIBLE = Fraction(1, 10**12)
_STEPS_PER_BRANCH = 1000


class Exact(Calculator):
    def __init__(self, values: Mapping[str, int], steps: int = MOST_STEPS) -> None:
        super().__init__(steps)
        self._values = values
        self.trimmed = False

    def of(self, node: Node) -> Weights:
        if isinstance(node, Number):
            return {node.value: 1}
        if isinstance(node, Name):
            return {look_up(node, self._values): 1}
        if isinstance(node, Tagged):
            return self.of(node.operand)
        if isinstance(node, Dice):
            if isinstance(node.count, int):
                return self._pool(node, node.count)
            counts = self.of(node.count).items()
            return self.mix((share, self._pool(node, pool_size(node, count))) for count, share in counts)
        if isinstance(node, Faced):
            return self.repeated(dict(Counter(node.numbers)), node.count)
        if isinstance(node, Chain):
            return self._chain(node)
        operands = [self.of(operand) for operand in node.operands]
        if isinstance(node, Call):
            if node.function in UNARY:
                return self.apply(UNARY[node.function], operands[0])
            return reduce(partial(self.pair, partial(combine, node.function)), operands)
        if not node.selects:
            return reduce(partial(self.pair, add), operands)
        return self.kept_sum([(operand, 1) for operand in operands], kept_ranks(node.selects, len(operands)))

    def _chain(self, chain: Chain) -> Weights:
        total = self.of(chain.operands[0])
        for symbol, node in zip(chain.operators, chain.operands[1:], strict=True):
            if symbol in ("+", "-") and isinstance(node, Dice) and isinstance(node.count, int) and not node.modifiers:
                faces = node.faces if symbol == "+" else range(-node.faces[-1], 1 - node.faces.start)
                total = self.plus_plain_dice(total, node.count, faces)
            else:
                total = self.pair(partial(combine, symbol), total, self.of(node), divides=symbol == "/")
        return total

    def _pool(self, dice: Dice, count: int) -> Weights:
        modifiers = dice.modifiers
        if modifiers is None or count == 0:
            return self.plus_plain_dice({0: 1}, count, dice.faces)
        die, explode = self._rerolled(dice.faces, modifiers), modifiers.explode
        if explode and explode.style == "compound":
            die, explode = self._run(die, explode, Modifiers()), None
        if not modifiers.selects:
            return self.repeated(self._run(die, explode, modifiers) if explode else self._scored(die, modifiers), count)
        score = modifiers.score if modifiers.success else None
        branches = []
        for share, kinds in self._exploded_pools(die, explode, count) if explode else [(1, [(die, count)])]:
            clamped = [(self.apply(lambda face: modifiers.clamp(int(face)), kind), many) for kind, many in kinds]
            ranks = kept_ranks(modifiers.selects, sum(many for _, many in kinds))
            branches.append((share, self.kept_sum(clamped, ranks, score)))
        return self.mix(branches)

    def _rerolled(self, faces: range, modifiers: Modifiers) -> Weights:
        die = self.uniform(faces)
        if not (reroll := modifiers.reroll):
            return die
        again = reroll.on.among(faces)
        if reroll.repeats:
            return {face: 1 for face in faces if face not in again}
        return {face: len(again) + (0 if face in again else len(faces)) for face in faces}

    def _scored(self, die: Weights, modifiers: Modifiers, less: int = 0) -> Weights:
        return self.apply(lambda face: modifiers.score(modifiers.clamp(int(face) - less)), die)

    def _run(self, die: Weights, explode: Explode, modifiers: Modifiers) -> Weights:
        """What one die scores together with all that it explodes into."""
        exploding, quiet, chance = _split(die, explode)
        if not exploding:
            return self._scored(die, modifiers)
        less = int(explode.style == "penetrate")
        extra_dice = 1
        if explode.style != "once":
            self.trimmed = True
            extra_dice = math.ceil(math.log(NEGLIGIBLE) / math.log(chance))
        self.charge(extra_dice * _STEPS_PER_BRANCH)
        run = self._scored(die, modifiers, less)
        for place in reversed(range(extra_dice)):
            loss = less if place else 0
            onward = self.pair(add, self._scored(exploding, modifiers, loss), run)
            run = self.mix([(chance, onward), (1 - chance, self._scored(quiet, modifiers, loss))])
        return run

    def _exploded_pools(
        self, die: Weights, explode: Explode, count: int
    ) -> Iterator[tuple[Value, list[tuple[Weights, int]]]]:
        """Each mix of exploding and quiet dice that the pool can end as. Within one, the dice are independent."""
        exploding, quiet, chance = _split(die, explode)
        if not exploding:
            yield 1, [(die, count)]
            return
        if explode.style == "repeat":
            for share, more in self._further_explosions(count, chance):
                yield share, [(quiet, count), (exploding, more)]
            return
        for first in range(count + 1):
            share = math.comb(count, first) * chance**first * (1 - chance) ** (count - first)
            kinds = [(quiet, count - first), (exploding, first)]
            if explode.style == "once":
                yield share, [*kinds, (die, first)]
                continue
            lower_quiet, lower_exploding = (self.apply(lambda face: face - 1, kind) for kind in (quiet, exploding))
            for further, more in self._further_explosions(first, chance):
                yield share * further, [*kinds, (lower_quiet, first), (lower_exploding, more)]

    def _further_explosions(self, runs: int, chance: Fraction) -> Iterator[tuple[Fraction, int]]:
        """The chance of each number of explosions before `runs` dice have come up quiet."""
        self.trimmed = True
        share, left, more = (1 - chance) ** runs, Fraction(1), 0
        while left > NEGLIGIBLE:
            self.charge(_STEPS_PER_BRANCH, share.denominator.bit_length())
            yield share, more
            left -= share
            share *= chance * (runs + more) / (more + 1)
            more += 1


def _split(die: Weights, explode: Explode) -> tuple[Weights, Weights, Fraction]:
    exploding: Weights = {}
    quiet: Weights = {}
    for face, weight in die.items():
        (exploding if explode.on.holds(int(face)) else quiet)[face] = weight
    return exploding, quiet, Fraction(sum(exploding.values()), sum(die.values()))
