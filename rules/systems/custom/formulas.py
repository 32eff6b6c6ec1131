"""A declared game's formulas, as the dice reader's trees."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from rules import dice
from rules.base import names
from rules.content.entry import Entry
from rules.dice.arithmetic import look_up
from rules.dice.notation.parser import SHEET_VALUES
from rules.dice.syntax import Call, Chain, Dice, Formula, Group, Name, Node, Number, Tagged, walk

STAT, BASE, BONUS, TN = "STAT", "BASE", "BONUS", "TN"
OF_A_ROLL = (STAT, BASE, BONUS, TN)
Values = Mapping[str, int]

# `d(BASE)`: a die with as many sides as a number on the sheet.
_SIZED = re.compile(r"(?<![a-z])d\( ?(?:(STAT|BASE)|@([\w-]+)) ?\)", re.IGNORECASE)
_ANY_SIZE = 100
_ZERO = Number(0, "0")


def keys_of(entry: Entry) -> set[str]:
    """What may follow @ to mean it."""
    called = (entry.id, entry.name, *entry.aliases)
    return {key for name in called for key in (names.spelling(name), re.sub("[- ]", "", name.lower()))}


def _size_key(found: re.Match[str]) -> str:
    return found[1].upper() if found[1] else found[2].lower().replace("-", "")


def sizing(text: str) -> list[str]:
    """The names that give dice their sides."""
    return list(dict.fromkeys(map(_size_key, _SIZED.finditer(text))))


def parsed(text: str, values: Values) -> Formula:
    """`values` is needed only for the sides of dice."""
    sized = _SIZED.sub(lambda found: f"d{max(look_up(Name(_size_key(found), ''), values), 0)}", text)
    return dice.formula(sized, (*OF_A_ROLL, SHEET_VALUES))


@lru_cache(maxsize=1024)
def shape(text: str) -> Formula:
    """With some number of sides where a sheet gives them."""
    return parsed(text, dict.fromkeys(sizing(text), _ANY_SIZE))


def names_in(*texts: str | None) -> list[str]:
    """Each as often as it comes."""
    return [name for text in texts if text for name in _names_in(text)]


@lru_cache(maxsize=1024)
def _names_in(text: str) -> tuple[str, ...]:
    return *sizing(text), *(node.key for node in walk(shape(text).expression) if isinstance(node, Name))


def worth(text: str, values: Values) -> int:
    """Of a formula with no dice."""
    return dice.evaluate(shape(text), None, values).total


def without_term(node: Node, key: str) -> Node | None:
    """The rest of a sum to which that name is added. None if it is no such sum."""
    if not isinstance(node, Chain) or node.operators[0] not in ("+", "-"):
        return None
    terms = list(zip(("+", *node.operators), node.operands, strict=True))
    if ("+", Name(key, "")) not in terms:
        return None
    terms.remove(("+", Name(key, "")))
    signs, operands = zip(*(terms if terms[0][0] == "+" else [("+", _ZERO), *terms]), strict=True)
    return Chain(operands, signs[1:]) if operands[1:] else operands[0]


def floored(node: Node) -> Node:
    """With no pool under 0 dice, where penalties would take it there."""
    match node:
        case Dice(count=count) if not isinstance(count, int):
            return replace(node, count=Call("max", (_ZERO, floored(count))))
        case Chain() | Call() | Group():
            return replace(node, operands=tuple(map(floored, node.operands)))
        case Tagged():
            return replace(node, operand=floored(node.operand))
    return node


def settled(text: str, values: Values) -> str:
    """As a player would type it: `3d6kh1`."""

    def number(found: re.Match[str]) -> str:
        return str(values.get(_size_key(found), found[0]))

    numbers = re.sub(r"\b(STAT|BASE|BONUS|TN)\b|@([^\W\d_]\w*(?:-[^\W\d_]+\b)*)", number, text, flags=re.IGNORECASE)
    return re.sub(r"(?<=d)\((\d+)\)|(?<![a-z])\((\d+)\)(?=d)", r"\1\2", numbers)
