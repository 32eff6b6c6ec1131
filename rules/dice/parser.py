"""Parses one expression by precedence.

It matches at a position instead of taking tokens first, because `d1`, `x8` and `%` each mean different things in
different places, and because the comment must never be scanned.
"""

import re
from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase

from rules.base.text import code, listed
from rules.dice import errors, modifiers
from rules.dice.errors import DiceError, error_at
from rules.dice.syntax import Call, Chain, Dice, Group, Modifiers, Name, Node, Number, Select, Tagged, kept_ranks

# One character for one, so that a position in the folded text is a position in what was typed.
_FULL_WIDTH = {point: chr(point - 0xFEE0).lower() for point in range(0xFF01, 0xFF5F)}
_FOLD = str.maketrans(ascii_uppercase + "−–—‐‑×÷", ascii_lowercase + "-----*/")

FUNCTION = "floor|ceil|round|abs|min|max"
_SIDES = "([0-9]+|%|f)"
_DICE = re.compile(f"(?:([0-9]*)d ?|([0-9]+) d ){_SIDES}")
_DIE = re.compile(f"d{_SIDES}")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_CALL = re.compile(rf"({FUNCTION}) ?\(")
# A hyphen joins `@magic-user`, but subtracts before a number, dice or a function.
_SHEET_VALUE = re.compile(r"@([^\W\d_]\w*(?:-(?!df\b)[^\W\d_]+\b(?![%(]))*)")
_BARE_NAME = re.compile(r"@?([a-z_]+?)(?=d[0-9%]|[^a-z_]|$)")
_ADD = re.compile(" ?([-+])")
_MULTIPLY = re.compile(" ?(//|[*/%])")
_TAG = re.compile(r" ?\[([^\[\]]*)\]")
EDGE = re.compile(r" ?(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?=$|[ ;,#)}+<>=]|-[0-9])")
_CLOSERS = {"(": ")", "{": "}"}


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return text.translate(_FULL_WIDTH).translate(_FOLD)


class Parser:
    def __init__(self, text: str, bare_names: tuple[str, ...] | None = None) -> None:
        """`text` is already cleaned. `bare_names` makes it a formula, which knows only those names."""
        self.text = text
        self.folded = fold(text)
        self.bare_names = bare_names
        self.at = 0
        self.depth = 0
        self.expression_start = 0
        self.names: set[str] = set()
        self.pools = 0
        self.dice_counted = 0

    def error(self, problem: str, spot: int | None = None) -> DiceError:
        return error_at(self.text, self.at if spot is None else spot, problem)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.folded, self.at):
            self.at = found.end()
        return found

    def peek(self) -> str:
        """Steps over a space to the next character, which is empty at the end."""
        if self.folded.startswith(" ", self.at):
            self.at += 1
        return self.folded[self.at : self.at + 1]

    def expression(self) -> Node:
        self.peek()
        self.expression_start = self.at
        return self.sum()

    def sum(self, *, suffixes: bool = True) -> Node:
        operands, operators = [self._product()], []
        while self.at < len(self.folded):
            if found := self.take(_ADD):
                operators.append(found[1])
                operands.append(self._product())
            elif not (suffixes and self._suffix(operands)):
                break
        return Chain(tuple(operands), tuple(operators)) if operators else operands[0]

    def _suffix(self, operands: list[Node]) -> bool:
        """Takes a word that reaches back to earlier dice, as in `2d20+5 d1` and `1d20+5 adv`."""
        if self.bare_names is None and (found := self.take(EDGE)):
            whole = self.with_edge(Call("", tuple(operands)), found[1].startswith("adv"), found.start(1))
            assert isinstance(whole, Call)
            operands[:] = whole.operands
            return True
        found = modifiers.DETACHED.match(self.folded, self.at)
        if not found or modifiers.word_of(found) in ("t", "tl"):
            return False
        for place, operand in reversed(list(enumerate(operands))):
            inner = operand.operand if isinstance(operand, Tagged) else operand
            if isinstance(inner, Dice):
                inner = self._checked(modifiers.modified(inner, found, self.text))
                operands[place] = Tagged(inner, operand.tag) if isinstance(operand, Tagged) else inner
                self.at = found.end()
                return True
            if not isinstance(inner, Number | Name):
                break
        return False

    def with_edge(self, node: Node, highest: bool, spot: int) -> Node:
        if changed := _first_d20_twice(node, highest):
            self.dice_counted += 1
            return changed
        raise self.error(f"Advantage needs a single d20; for other dice write, say, {code('2d8kh1')}", spot)

    def _product(self) -> Node:
        operands, operators = [self._signed()], []
        while found := self.take(_MULTIPLY):
            operators.append(found[1])
            operands.append(self._signed())
        return Chain(tuple(operands), tuple(operators)) if operators else operands[0]

    def _signed(self) -> Node:
        negative = False
        while (sign := self.peek()) in ("+", "-"):
            negative ^= sign == "-"
            self.at += 1
        node = self._term()
        if found := self.take(_TAG):
            node = Tagged(node, self.text[found.start(1) : found.end(1)].strip())
        return Call("-", (node,)) if negative else node

    def _term(self) -> Node:
        start = self.at
        if found := self.take(_DICE):
            return self._dice(int(found[1] or found[2] or 1), found[3], start)
        if found := self.take(_NUMBER):
            value = Fraction(found[0]) if "." in found[0] else int(found[0])
            if value > errors.LARGEST_NUMBER:
                raise self.error(errors.TOO_LARGE, start)
            return Number(value, found[0] if "." in found[0] else str(value))
        if found := self.take(_CALL):
            operands = self._listed(")")
            if len(operands) > 1 and found[1] not in ("min", "max"):
                raise self.error(f"{code(found[1])} takes one value", start)
            return Call(found[1], operands)
        node = self._bracketed() if self.peek() in _CLOSERS else self._name()
        if not isinstance(node, Group) and (found := self.take(_DIE)):
            return self._dice(node, found[1], start)
        return node

    def _name(self) -> Name:
        start = self.at
        if self.bare_names is None:
            if found := self.take(_SHEET_VALUE):
                key = found[1].lower().replace("-", "")
                self.names.add(key)
                return Name(key, found[1])
        elif found := self.take(_BARE_NAME):
            for name in self.bare_names:
                if name.lower() == found[1]:
                    return Name(name, "")
            allowed = listed(["numbers", "dice", *map(code, self.bare_names)])
            raise self.error(f"That name is unknown; use {allowed}", start)
        raise self.error(f"A number or dice such as {code('1d6')} should come here")

    def _listed(self, closer: str) -> tuple[Node, ...]:
        self.depth += 1
        if self.depth > errors.MOST_NESTING:
            raise self.error(f"Brackets nest at most {errors.MOST_NESTING} deep")
        operands = [self.sum()]
        while self.peek() == ",":
            self.at += 1
            operands.append(self.sum())
        if self.peek() != closer:
            raise self.error(f"A closing {code(closer)} should come here")
        self.at += 1
        self.depth -= 1
        return tuple(operands)

    def _bracketed(self) -> Node:
        opener = self.peek()
        self.at += 1
        operands = self._listed(_CLOSERS[opener])
        if opener == "(" and len(operands) == 1:
            return Call("", operands)
        selects: tuple[Select, ...] = ()
        spelling = ""
        while (found := self._next_modifier()) and (select := modifiers.select(found)):
            selects, spelling = (*selects, select), spelling + found[0].replace(" ", "")
            if len(operands) == 1:
                raise self.error(f"A group keeps among rolls with commas between; for dice write {code('4d6kh3')}")
            if not kept_ranks(selects, len(operands)):
                raise self.error("That drops every roll of the group")
            self.at = found.end()
        return Group(operands, selects, spelling)

    def _next_modifier(self) -> re.Match[str] | None:
        return modifiers.ATTACHED.match(self.folded, self.at) or modifiers.DETACHED.match(self.folded, self.at)

    def _dice(self, count: int | Node, sides: str, start: int) -> Dice:
        if sides == "f":
            dice = Dice(count, range(-1, 2), "dF")
        elif sides == "%":
            dice = Dice(count, range(1, 101), "d%")
        elif 1 <= int(sides) <= errors.MOST_SIDES:
            dice = Dice(count, range(1, int(sides) + 1), f"d{int(sides)}")
        else:
            raise self.error(f"A die has from 1 to {errors.MOST_SIDES:,} sides", self.at - len(sides))
        self.pools += 1
        self.dice_counted += count if isinstance(count, int) else 0
        if self.dice_counted > errors.MOST_DICE:
            raise self.error(errors.TOO_MANY_DICE, start)
        stands_alone = self.depth > 0 or start == self.expression_start
        while found := self._next_modifier():
            if found[0][0] == " " and not stands_alone and modifiers.word_of(found) in ("t", "tl"):
                break  # `1d20+1d4 t15` tests the total
            dice = modifiers.modified(dice, found, self.text)
            self.at = found.end()
        return self._checked(dice)

    def _checked(self, dice: Dice) -> Dice:
        if dice.modifiers and dice.modifiers.failure and not dice.modifiers.success:
            raise self.error(f"Failures come off a count of successes, as in {code('5d10t7f1')}")
        return dice


def _first_d20_twice(node: Node, highest: bool) -> Node | None:
    if isinstance(node, Dice):
        old = node.modifiers or Modifiers()
        if node.count != 1 or node.die != "d20" or old.selects:
            return None
        new = replace(old, selects=(Select(True, highest, 1),), spelling=old.spelling + ("kh1" if highest else "kl1"))
        return replace(node, count=2, modifiers=new)
    if isinstance(node, Tagged):
        changed = _first_d20_twice(node.operand, highest)
        return changed and Tagged(changed, node.tag)
    if isinstance(node, Chain | Call | Group):
        for place, operand in enumerate(node.operands):
            if changed := _first_d20_twice(operand, highest):
                return replace(node, operands=(*node.operands[:place], changed, *node.operands[place + 1 :]))
    return None
