"""Parses one expression by precedence.

It matches at a position instead of taking tokens first, because `d1`, `x8` and `%` each mean different things in
different places, and because the comment must never be scanned.
"""

import re
from fractions import Fraction
from functools import lru_cache

from rules.base.text import code, listed
from rules.dice import errors
from rules.dice.errors import DiceError, error_at
from rules.dice.notation import modifiers, special, words
from rules.dice.notation.spellings import (
    COMPARISON,
    DAMAGE_TYPE,
    EDGE_WORD,
    ENDING,
    FUNCTION,
    MARK,
    MODIFIER,
    NUMBER,
    OPERAND,
    OTHER_D,
    TARGET,
    WITH,
    fold,
)
from rules.dice.syntax import Call, Chain, Dice, Group, Name, Node, Number, Select, Tagged, kept_ranks

_SIDES = "([0-9]+|%|f)"
_DICE = re.compile(f"(?:([0-9]*)(?:d ?|[{OTHER_D}](?!f))|([0-9]+) d ){_SIDES}")
_OWN_FACES = re.compile(r"([0-9]*)d\{([^{}]*)(\}?)")
_DIE = re.compile(f"d{_SIDES}")
_NUMBER = re.compile(NUMBER)
_CALL = re.compile(rf"({FUNCTION}) ?\(")
# A hyphen joins `@magic-user`, but subtracts before a number, dice or a function.
_SHEET_VALUE = re.compile(r"@([^\W\d_]\w*(?:-(?!df\b)[^\W\d_]+\b(?![%({]))*)")
SHEET_VALUES = "@name"  # among the names of a formula, it lets in any value from a sheet
_BARE_NAME = re.compile(r"@?([a-z_]+?)(?=d[0-9%]|[^a-z_]|$)")
_FORGOTTEN_AT = re.compile(rf"[a-z]{{3,}}{ENDING}")
_ADD = re.compile(rf" ?([-+]|(?<= )(?:plus|minus)(?= {OPERAND}))")
_SIGNS = {"+": "+", "-": "-", "plus": "+", "minus": "-"}
_MULTIPLY = re.compile(" ?(//|[*/%])")
_TAG = re.compile(r" ?\[([^\[\]]*)\]")
EDGE = re.compile(
    rf"(?:, | )?(?:(\()?{WITH}?({EDGE_WORD})([1-9]?)(?(1)\)))(?=$|[ ;,#)}}+*/<>=]|-[0-9(@d]|[.:!](?: |$))"
)
_PUNCTUATION = re.compile(r"[.,:!](?= |$)")
TEST = re.compile(rf" ?(?:({COMPARISON})(?![@#:<>]\W|[@#][0-9]|a?:)|(?:{TARGET})(?=[-0-9@(])|(tl?)(?=[0-9]))")
STRAY_MODIFIER = re.compile(rf"(?:{MODIFIER}) ?(?:{COMPARISON})?[0-9]|(?:kh|kl|dh|dl)\b|!|vs ?[0-9]*d[0-9]")
_WORDS_START = re.compile(rf"(?!{MARK}) (?!{OPERAND}|{STRAY_MODIFIER.pattern}|[;)}}\[\],^=>])")
# An amount has no card of its own to show a comment on, so it takes only words that cannot change its meaning.
_DAMAGE_TYPES = re.compile(f"(?: {DAMAGE_TYPE})+")
_CLOSERS = {"(": ")", "{": "}", "[[": "]]"}


@lru_cache(256)
def _die(sides: str) -> tuple[range, str] | None:
    """Its faces and its name."""
    if sides == "f":
        return range(-1, 2), "dF"
    if sides == "%":
        return range(1, 101), "d%"
    return (range(1, int(sides) + 1), f"d{int(sides)}") if 1 <= int(sides) <= errors.MOST_SIDES else None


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
        self.counts_words = False
        self.notation_end = 0
        self.loose_words: list[str] = []  # read, and not yet made a tag or a label
        self.uncounted: list[str] = []
        self.notes: list[str] = []  # how something was read, where the tree does not tell

    def error(self, problem: str, spot: int | None = None) -> DiceError:
        return error_at(self.text, self.at if spot is None else spot, problem)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.folded, self.at):
            self.at = found.end()
        return found

    def peek(self) -> str:
        """Steps over a space to the next character, which is empty at the end."""
        if (ahead := self.folded[self.at : self.at + 1]) != " ":
            return ahead
        self.at += 1
        return self.folded[self.at : self.at + 1]

    def expression(self) -> Node:
        self.peek()
        self.expression_start = self.at
        return self.sum()

    def sum(self, *, suffixes: bool = True) -> Node:
        operands, operators = [self._product()], []
        self.notation_end = self.at
        labelled = self.depth > 0 or self.bare_names is not None
        while self.at < len(self.folded):
            if found := self.take(_ADD):
                self._note_doubled_sign(found.start(1), operands[-1])
                labelled |= self._label(operands)
                operators.append(_SIGNS[found[1]])
                operands.append(self._product())
            elif _MULTIPLY.match(self.folded, self.at):
                labelled |= self._label(operands)
                operands.append(self._product(operands.pop()))
            elif not suffixes:
                break
            elif not self._suffix(operands):
                if self.words(("sum", "edge", "test"), operands):
                    continue
                break
            self.notation_end = self.at
        if labelled and suffixes:
            self._label(operands)
        return Chain(tuple(operands), tuple(operators)) if operators else operands[0]

    def words(self, may_resume: tuple[words.Resume, ...], operands: list[Node]) -> bool:
        """Takes words up to the next notation, unless they themselves start like notation."""
        start = self.at
        if self.bare_names is not None:
            if self.take(_DAMAGE_TYPES):
                self.loose_words.append(self.text[start + 1 : self.at])
            return self.at > start
        if not _WORDS_START.match(self.folded, start) or ("test" in may_resume and TEST.match(self.folded, start)):
            return False
        if not any(map(special.takes_edge, operands)):
            may_resume = tuple(kind for kind in may_resume if kind != "edge")
        found = words.scan(self.text, self.folded, start, may_resume, nested=self.depth > 0)
        if not found.text:
            return False
        self.loose_words.append(found.text.rstrip(",: ") if found.resumes else found.text)
        self.uncounted += found.uncounted
        self.at = start + 1 + len(found.text)
        return True

    def _label(self, operands: list[Node]) -> bool:
        """Hangs the words just read on the term before them."""
        if not self.loose_words:
            return False
        operands[-1] = Tagged(operands[-1], " ".join(self.loose_words))
        self.loose_words.clear()
        return True

    def _note_doubled_sign(self, spot: int, before: Node) -> None:
        """Rollem applies `++` and `--` to each die, and phones turn `--` into a long dash."""
        sign = self.folded[spot]
        if isinstance(before, Dice) and self.folded.startswith(sign, spot + 1):
            self.notes.append(f"{sign * 2} adds to the total once, and changes no die")
        elif isinstance(before, Dice) and before.count != 1 and self.text[spot] == "—":
            self.notes.append("— subtracts from the total once, and changes no die")

    def _suffix(self, operands: list[Node]) -> bool:
        """Takes a word that reaches back to earlier dice, as in `2d20+5 d1` and `1d20+5 adv`."""
        if self.bare_names is None and EDGE.match(self.folded, self.at):
            whole = self.edged(Call("", tuple(operands)))
            assert isinstance(whole, Call)
            operands[:] = whole.operands
            return True
        found, end = self._modifier_apart()
        if not found or modifiers.word_of(found) in ("t", "tl"):
            return False
        for place, operand in reversed(list(enumerate(operands))):
            inner = operand.operand if isinstance(operand, Tagged) else operand
            if isinstance(inner, Dice):
                inner = self._checked(self._modified(inner, found, end))
                operands[place] = Tagged(inner, operand.tag) if isinstance(operand, Tagged) else inner
                return True
            if not isinstance(inner, Number | Name):
                break
        return False

    def edged(self, node: Node) -> Node:
        """The node with the advantage or disadvantage that comes next, if any does."""
        found = self.take(EDGE)
        if not found:
            return node
        if not self.depth:
            self.take(_PUNCTUATION)
        if self.loose_words:
            self.notes.append(f"“{found[2]}” is on this roll")
        return self.with_edge(node, found[2].startswith("adv"), found.start(2), int(found[3] or 1))

    def with_edge(self, node: Node, highest: bool, spot: int, extra: int = 1) -> Node:
        if changed := special.with_more_d20s(node, highest, extra):
            self.dice_counted += extra
            return changed
        if special.has_edge(node, highest, extra):  # `2d20kh1 with advantage` only says what it is
            return node
        if special.has_edge(node, not highest, extra):
            raise self.error("Advantage and disadvantage cancel out; leave both out, and roll a single d20", spot)
        raise self.error(f"Advantage needs a single d20; for other dice write, say, {code('2d8kh1')}", spot)

    def _product(self, first: Node | None = None) -> Node:
        operands, operators = [first or self._signed()], []
        while found := _MULTIPLY.match(self.folded, self.at):
            self.at = found.end()
            operators.append(found[1])
            operands.append(self._signed())
        return Chain(tuple(operands), tuple(operators)) if operators else operands[0]

    def _signed(self) -> Node:
        negative = False
        while (sign := self.peek()) in ("+", "-"):
            negative ^= sign == "-"
            self.at += 1
        node = self._term()
        if "[" in self.folded:
            node = self._tagged(node)
        return Call("-", (node,)) if negative else node

    def _tagged(self, node: Node) -> Node:
        tags = []
        while found := self.take(_TAG):
            tags.append(self.text[found.start(1) : found.end(1)].strip())
            self.uncounted += words.uncounted_in(tags[-1])
        return Tagged(node, ", ".join(tags)) if tags else node

    def _term(self) -> Node:
        start = self.at
        if found := self.take(_DICE):
            if found[3] in special.DIGIT_DICE and (digits := self._digits(found)):
                return digits
            return self._dice(int(found[1] or found[2] or 1), found[3], start)
        if "{" in self.folded and (found := self.take(_OWN_FACES)):
            return self._own_faces(found)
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
        node = self._bracketed(opener) if (opener := self._opener()) else self._name()
        if not isinstance(node, Group) and (found := self.take(_DIE)):
            return self._dice(node, found[1], start)
        return node

    def _digits(self, found: re.Match[str]) -> Node | None:
        """`d66` is a d6 for each digit, and `1d66` is one die."""
        sides = found[3]
        if found[1] or found[2]:
            self.notes.append(f"{found[0]} has {sides} sides (d{sides} alone is a d6 for each digit)")
            return None
        self.notes.append(f"d{sides}, a d6 for each digit (1d{sides} is one die)")
        self._count(len(sides), found.start())
        return special.digit_dice(len(sides))

    def _own_faces(self, found: re.Match[str]) -> Node:
        if not found[3]:
            raise self.error(f"A closing {code('}')} should come here")
        dice = special.faced(int(found[1] or 1), self.text, found.start(2), found.end(2))
        self._count(dice.count, found.start())
        self.counts_words |= dice.has_words
        return dice

    def _count(self, dice: int, spot: int) -> None:
        self.pools += 1
        self.dice_counted += dice
        if self.dice_counted > errors.MOST_DICE:
            raise self.error(errors.TOO_MANY_DICE, spot)

    def _name(self) -> Name:
        start = self.at
        if (self.bare_names is None or SHEET_VALUES in self.bare_names) and (found := self.take(_SHEET_VALUE)):
            key = found[1].lower().replace("-", "")
            self.names.add(key)
            return Name(key, found[1])
        if self.bare_names is None:
            if found := _FORGOTTEN_AT.match(self.folded, start):
                raise self.error(
                    f"A number or dice should come here; a value from your sheet is written {code('@' + found[0])}"
                )
        elif found := self.take(_BARE_NAME):
            for name in self.bare_names:
                if name.lower() == found[1]:
                    return Name(name, "")
            if found[0].startswith("@") and not self.bare_names:
                raise self.error(f"Only /roll, /odds and saved rolls read {code(found[0])}; give the number", start)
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
        if not self.folded.startswith(closer, self.at):
            raise self.error(f"A closing {code(closer)} should come here")
        self.at += len(closer)
        self.depth -= 1
        return tuple(operands)

    def _opener(self) -> str:
        return next((opener for opener in _CLOSERS if self.folded.startswith(opener, self.at)), "")

    def _bracketed(self, opener: str) -> Node:
        self.at += len(opener)
        operands = self._listed(_CLOSERS[opener])
        if opener != "{" and len(operands) == 1:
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

    def _modifier_apart(self) -> tuple[re.Match[str] | None, int]:
        """The modifier that follows a space, and where it ends."""
        if found := modifiers.DETACHED.match(self.folded, self.at):
            return found, found.end()
        return modifiers.in_words(self.folded, self.at) or (None, self.at)

    def _modified(self, dice: Dice, found: re.Match[str], end: int) -> Dice:
        spot, self.at = self.at + self.folded.startswith(" ", self.at), end
        return modifiers.modified(dice, found, self.text, spot)

    def _dice(self, count: int | Node, sides: str, start: int) -> Dice:
        if not (die := _die(sides)):
            raise self.error(f"A die has from 1 to {errors.MOST_SIDES:,} sides", self.at - len(sides))
        dice = Dice(count, *die)
        self._count(count if isinstance(count, int) else 0, start)
        stands_alone = self.depth > 0 or start == self.expression_start
        while self.at < len(self.folded) and self.folded[self.at] not in "+-*/)":
            found = modifiers.ATTACHED.match(self.folded, self.at)
            found, end = (found, found.end()) if found else self._modifier_apart()
            if not found:
                break
            if found[0][0] == " " and not stands_alone and modifiers.word_of(found) in ("t", "tl"):
                break  # `1d20+1d4 t15` tests the total
            dice = self._modified(dice, found, end)
        return self._checked(dice)

    def _checked(self, dice: Dice) -> Dice:
        if dice.modifiers and dice.modifiers.failure and not dice.modifiers.success:
            raise self.error(f"Failures come off a count of successes, as in {code('5d10t7f1')}")
        return dice
