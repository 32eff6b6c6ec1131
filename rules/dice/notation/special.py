"""Dice that are more than a number of sides: advantage, a die for each digit, and faces of their own."""

import re
from dataclasses import replace

from rules.base.text import code
from rules.dice.errors import LARGEST_NUMBER, TOO_LARGE, error_at
from rules.dice.notation.spellings import DIE, LETTER, fold
from rules.dice.syntax import Call, Chain, Dice, Faced, Group, Modifiers, Node, Number, Select, Tagged, kept_ranks, walk

DIGIT_DICE = ("66", "666")
_D6 = Dice(1, range(1, 7), "d6")
_WHOLE = re.compile(r"[-+]? ?[0-9]+")
_NO_WORD = re.compile(rf"(?:(?!{LETTER})\D)*(?:\d(?:(?!{LETTER}).)*$|\d*{DIE})")


def with_more_d20s(node: Node, highest: bool, extra: int) -> Node | None:
    """The node with advantage or disadvantage on its first single d20, if it has one."""
    if isinstance(node, Dice):
        old = node.modifiers or Modifiers()
        if node.count != 1 or node.die != "d20" or old.selects:
            return None
        new = replace(old, selects=(Select(True, highest, 1),), spelling=old.spelling + ("kh1" if highest else "kl1"))
        return replace(node, count=1 + extra, modifiers=new)
    if isinstance(node, Tagged):
        changed = with_more_d20s(node.operand, highest, extra)
        return changed and Tagged(changed, node.tag)
    if isinstance(node, Chain | Call | Group):
        for place, operand in enumerate(node.operands):
            if changed := with_more_d20s(operand, highest, extra):
                return replace(node, operands=(*node.operands[:place], changed, *node.operands[place + 1 :]))
    return None


def has_edge(node: Node, highest: bool, extra: int) -> bool:
    """Whether it already keeps the best, or the worst, of that many more d20s."""
    for dice in walk(node):
        if isinstance(dice, Dice) and dice.die == "d20" and dice.count == 1 + extra and dice.modifiers:
            return list(kept_ranks(dice.modifiers.selects, 1 + extra)) == [extra if highest else 0]
    return False


def takes_edge(node: Node) -> bool:
    return any(with_more_d20s(node, highest, 1) or has_edge(node, highest, 1) for highest in (True, False))


def digit_dice(digits: int) -> Node:
    places = [Chain((_D6, Number(10**power, str(10**power))), ("*",)) for power in range(digits - 1, 0, -1)]
    return Call("", (Chain((*places, _D6), ("+",) * len(places)),))


def faced(count: int, text: str, start: int, end: int) -> Faced:
    """The dice whose faces are listed in this stretch of the text."""
    faces: list[int | str] = []
    spellings: dict[str, str] = {}
    spot = start
    for typed in text[start:end].replace("，", ",").split(","):
        face = fold(typed.strip())
        if _WHOLE.fullmatch(face):
            number = int(face.replace(" ", ""))
            if abs(number) > LARGEST_NUMBER:
                raise error_at(text, spot, TOO_LARGE)
            faces.append(number)
        elif not face or _NO_WORD.match(face):
            raise error_at(text, spot, f"A face is a whole number or a word, as in {code('d{0,1,2,skull}')}")
        else:
            faces.append(spellings.setdefault(face.casefold(), typed.strip()))
        spot += len(typed) + 1
    if len(faces) < 2:
        raise error_at(text, start, f"Give two faces or more, with commas, as in {code('d{hit,miss}')}")
    return Faced(count, tuple(faces))


def misused_words(expression: Node, *, tested: bool) -> str:
    """What is wrong with doing sums on words, if the roll tries to."""
    if _has_words(expression) and (tested or not _only_added(expression)):
        return f"Words are only counted; for sums and targets, use numbers as faces, as in {code('d{1,0,0}')}"
    return ""


def _has_words(node: Node) -> bool:
    return any(isinstance(inner, Faced) and inner.has_words for inner in walk(node))


def _only_added(node: Node) -> bool:
    if isinstance(node, Faced) or not _has_words(node):
        return True
    if isinstance(node, Tagged):
        return _only_added(node.operand)
    if isinstance(node, Chain) and node.operators[0] in "+-":
        terms = zip(("+", *node.operators), node.operands, strict=True)
        return all(_only_added(term) if sign == "+" else not _has_words(term) for sign, term in terms)
    return isinstance(node, Call) and not node.function and _only_added(node.operands[0])
