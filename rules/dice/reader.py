"""Reads a whole line: what surrounds the expressions (repeats, tests, the comment), and whether it is dice at all."""

import re
from functools import lru_cache

from rules.base.text import clean, code
from rules.dice import errors, modifiers
from rules.dice.errors import DiceError, NotDice
from rules.dice.parser import EDGE, FUNCTION, Parser
from rules.dice.reading import reading
from rules.dice.syntax import Formula, Part, Script, Test

_CACHED = 2048
_ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_FUDGE = f"df(?:{modifiers.WORD}){{0,4}}(?![a-z])"
_OPERAND = rf"[-+({{ ]*(?:(?!{_ORDINAL})\.?[0-9]|d ?[0-9]|d%|{_FUDGE}|@\w|(?:{FUNCTION}) ?\()"
_STARTS_AS_DICE = re.compile(_OPERAND)
_HOLDS_DICE = re.compile(r"(?<![a-z0-9])(?:[0-9]*d[0-9%]|[0-9]+df)")
_NUMBER_THEN_WORD = re.compile(r"[0-9]+[- ]?(?!vs\b|df)[^\W\d_]{2,}(?![\w(])")
_LETTER = re.compile(r"[^\W\d_]")

_REPEAT = re.compile(f"([0-9]+)(?: ?[#x] ?| (?![-+]|d ))(?={_OPERAND})")
_LEADING_EDGE = re.compile("([-+])(?=d20(?![0-9]))")
_TEST = re.compile(
    f" ?(?:({modifiers.COMPARISON})(?![@#:<>]\\W|[@#][0-9]|a?:)|vs\\.? ?(?:(?:ac|dc|tn) ?)?(?=[-0-9@(])|(tl?)(?=[0-9]))"
)
_MARKED_COMMENT = re.compile(r" ?#| !(?: |(?!p\b)(?=[^\W\d]))")
_STRAY_MODIFIER = re.compile(
    rf"(?:{modifiers.WORD}) ?(?:{modifiers.COMPARISON})?[0-9]|(?:kh|kl|dh|dl)\b|!|vs ?[0-9]*d[0-9]"
)
_STRAY_SYMBOL = re.compile(r"[)}\[\],^=>]")


def _parser(text: str, bare_names: tuple[str, ...] | None = None) -> Parser:
    if len(text) > errors.LONGEST_TEXT:
        raise DiceError(f"A roll has at most {errors.LONGEST_TEXT} characters, and this has {len(text):,}.")
    return Parser(clean(text), bare_names)


@lru_cache(_CACHED)
def formula(text: str, names: tuple[str, ...] = ()) -> Formula:
    """One expression with no comment, test or repeat, in which `names` may be written bare."""
    parser = _parser(text, names)
    expression = parser.expression()
    if parser.peek():
        raise parser.error(f"An amount is one expression, such as {code('1d6+2')}, with nothing after it")
    return Formula(expression, parser.pools > 0)


@lru_cache(_CACHED)
def parse(text: str) -> Script:
    parser = _parser(text)
    _require_dice(parser)
    parts = [_part(parser, errors.MOST_ROLLS)]
    end = parser.at
    while parser.peek() == ";":
        parser.at += 1
        end = parser.at
        if not parser.peek() or _MARKED_COMMENT.match(parser.folded, end):
            break
        parts.append(_part(parser, errors.MOST_ROLLS - sum(part.repeats for part in parts)))
        end = parser.at
    parser.at = end
    comment = _comment(parser)
    return Script(parser.text[:end], tuple(parts), comment, reading(parts), frozenset(parser.names))


def _require_dice(parser: Parser) -> None:
    text = parser.folded
    if _STARTS_AS_DICE.match(text) and not _NUMBER_THEN_WORD.match(text):
        return
    if found := _HOLDS_DICE.search(text):
        raise parser.error(f"Put the dice first and the words after, as in {code('1d20+5 stealth')}", found.start())
    if _LETTER.search(text) or not text.startswith(tuple("({+-*/")):
        raise NotDice(f"That does not look like dice. Try {code('1d20+5')} or {code('4d6kh3')}.")


def _part(parser: Parser, rolls_left: int) -> Part:
    parser.peek()
    start, pools, counted = parser.at, parser.pools, parser.dice_counted
    repeat = parser.take(_REPEAT)
    repeats = int(repeat[1]) if repeat else 1
    if not 1 <= repeats <= rolls_left:
        raise parser.error(f"One command makes from 1 to {errors.MOST_ROLLS} rolls", start)
    sign = parser.take(_LEADING_EDGE)
    expression = parser.expression()
    if repeat and parser.pools == pools:
        raise parser.error(f"Only dice can be repeated; to multiply, write {code('*')}", repeat.end(1))
    if sign:
        expression = parser.with_edge(expression, sign[1] == "+", sign.start())
    test = _test(parser)
    if edge := parser.take(EDGE):
        expression = parser.with_edge(expression, edge[1].startswith("adv"), edge.start(1))
    parser.dice_counted += (parser.dice_counted - counted) * (repeats - 1)
    if parser.dice_counted > errors.MOST_DICE:
        raise parser.error(errors.TOO_MANY_DICE, start)
    return Part(expression, test, repeats)


def _test(parser: Parser) -> Test | None:
    found = parser.take(_TEST)
    if not found:
        return None
    pools = parser.pools
    target = parser.sum(suffixes=False)
    if parser.pools != pools:
        raise parser.error(f"A target is a number; to roll both sides, put {code(';')} between them", found.end())
    return Test(modifiers.comparison(found[1] or ("<=" if found[2] == "tl" else ">=")), target)


def _comment(parser: Parser) -> str:
    """The rest of the line, unless it starts like more notation."""
    if parser.at == len(parser.text) or parser.take(_MARKED_COMMENT):
        return parser.text[parser.at :].strip()
    spaced = parser.folded[parser.at] == " "
    parser.peek()
    as_comment = f"a comment can follow {code('#')}"
    if _STRAY_MODIFIER.match(parser.folded, parser.at) and not _HOLDS_DICE.match(parser.folded, parser.at):
        raise parser.error(f"A modifier goes right after its dice, as in {code('5d10t7f1')}; {as_comment}")
    if _STARTS_AS_DICE.match(parser.folded, parser.at):
        raise parser.error(f"Join these with a sign such as {code('+')}, or part them with a semicolon; {as_comment}")
    if not spaced or _STRAY_SYMBOL.match(parser.folded, parser.at):
        raise parser.error(f"This is not dice notation; {as_comment}")
    return parser.text[parser.at :]
