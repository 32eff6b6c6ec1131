"""Damage as it is typed: `+2` on top of the usual, and `4 fire` against a resistance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from rules import dice
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import shortened
from rules.content.vocabulary import topics
from rules.dice.syntax import Chain, Dice, Tagged, walk
from rules.state.rolls import Modifier


def on_top(typed: str, usual: str) -> str:
    """With a sign it adds to the usual damage, and without one it takes its place."""
    if not typed.startswith(tuple("+-−–")):
        return typed or usual
    if not usual:
        shown = shortened(typed, 30)
        raise Refusal(f"There is no damage here for {shown} to add to. Give all of it, such as 1d8{shown}.")
    return f"{usual} {typed}"


class _Again:
    """Faces that have been rolled already."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return list(islice(self._faces, count))


def by_type(formula: str, faces: Iterable[int], *, maximize: bool = False) -> Counter[str]:
    """How much of a rolled sum each label stands for."""
    sizes = Counter[str]()
    for words, size in _labelled(formula, faces, maximize):
        sizes.update(dict.fromkeys(words, size))
    return sizes


def share_of(formula: str, faces: Iterable[int], amount: int, total: int, *, maximize: bool = False) -> str:
    """Some of a rolled total, with its labels in proportion: 4 of `6 fire + 2` is `3[fire] + 1`."""
    sizes = Counter[str]()
    for words, size in _labelled(formula, faces, maximize):
        sizes[" ".join(words)] += size if words else 0
    terms, given, so_far = [], 0, 0
    for label, size in (+sizes).items():
        so_far += size  # rounded as a running sum, so that no part loses its label
        if part := min(so_far * amount // max(total, 1), amount) - given:
            terms.append(f"{part}[{label}]")
            given += part
    return " + ".join([*terms, str(amount - given)] if amount > given or not terms else terms)


def _labelled(formula: str, faces: Iterable[int], maximize: bool) -> Iterator[tuple[list[str], int]]:
    whole = dice.formula(formula).expression
    if not any(isinstance(node, Tagged) for node in walk(whole)):
        return
    terms = [("+", whole)]
    if isinstance(whole, Chain) and whole.operators[0] in "+-":
        terms = list(zip(("+", *whole.operators), whole.operands, strict=True))
    again, last = _Again(faces), 0
    for sign, term in terms:
        size = dice.evaluate(dice.Formula(term, has_dice=True), again, maximize=maximize).total
        nodes = list(walk(term))
        # The d6 of `1d6+2 fire` is fire too, and that of `1d6 + 2d6 fire` is not.
        carried = 0 if any(isinstance(node, Dice) for node in nodes) else last
        last = carried + (size if sign == "+" else -size)
        if tags := [node.tag for node in nodes if isinstance(node, Tagged)]:
            yield list(topics.words(" ".join(tags))), last
            last = 0


def resist(cuts: Iterable[Modifier], sizes: Mapping[str, int]) -> list[Modifier]:
    """Apply the reductions that wait for one of these types, each to no more than there is of it."""
    applied = []
    for cut in cuts:
        most = sum(sizes.get(names.fold(topic), 0) for topic in cut.topics)
        if cut.verdict == "waiting" and most > 0:
            cut.verdict, cut.why, cut.value = "applied", "", min(cut.value, most)
            applied.append(cut)
    return applied
