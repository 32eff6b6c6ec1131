"""Reads a whole line: what surrounds the expressions (repeats, tests, the comment), and whether it is dice at all."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.base.text import clean, code
from rules.dice import errors
from rules.dice.errors import DiceError, NotDice
from rules.dice.notation import modifiers, special, words
from rules.dice.notation.parser import STRAY_MODIFIER, TEST, Parser
from rules.dice.notation.spellings import (
    DAMAGE_TYPE,
    DIE,
    HEADING,
    LETTER,
    MARKED_COMMENT,
    OPERAND,
    OTHER_D,
    STARTS_AS_DICE,
    without_full_stop,
)
from rules.dice.reading import reading
from rules.dice.syntax import Formula, Node, Part, Places, Script, Test

_CACHED = 2048
_COMMAND = re.compile(rf"(?:[/!.](?:roll|rr?)|roll|r) (?=[-+({{\[ 0-9#x]*{DIE}|{HEADING})")
_HEADING = re.compile(HEADING)
_HOLDS_DICE = re.compile(rf"(?<![^\W_])(?:[0-9]*d[0-9%{{]|[0-9]+(?:df|[{OTHER_D}][0-9]))")
_NUMBER_THEN_WORD = re.compile(
    rf"[0-9]+(?:[- ]?(?!vs\b|df){LETTER}{{2,}}(?![\w(])|(?:# ?| ?x ?| )(?!{OPERAND}|vs|dc|x ?{OPERAND}){LETTER})"
)
_FLAT_DAMAGE = re.compile(rf"[0-9]+(?: {DAMAGE_TYPE})+ ?\+")
_MISTAKEN_D = re.compile("([0-9]+)[knt]([0-9]+)")
_LETTER = re.compile(LETTER)
_LABEL = re.compile(rf"{LETTER}{{2}}(?:{LETTER}|[ ']){{0,38}}")

_REPEAT = re.compile(f"([0-9]+)(?: ?[#x] ?| (?![-+]|d ))(?={OPERAND})")
_SAID_COMPARISONS = {"tl": "<=", "under": "<", "below": "<", "over": ">", "above": ">"}
_LEADING_SIGN = re.compile("([-+])(?=d([0-9]+|%))")


def _parser(text: str, bare_names: tuple[str, ...] | None = None) -> Parser:
    if len(text) > errors.LONGEST_TEXT:
        raise DiceError(f"A roll has at most {errors.LONGEST_TEXT} characters, and this has {len(text):,}.")
    return Parser(clean(text), bare_names)


@lru_cache(_CACHED)
def formula(text: str, names: tuple[str, ...] = (), lead: str = "") -> Formula:
    """One expression with no comment, test or repeat, in which `names` may be written bare.

    `lead`: what was typed before it, which advice must keep.
    """
    parser = _parser(text, names)
    expression = parser.expression()
    if parser.peek():
        amount, rest = parser.text[: parser.at].strip(), parser.text[parser.at :]
        if _LABEL.fullmatch(rest) and not amount.endswith("]"):
            raise DiceError(
                f"An amount is one expression, with any words in square brackets. "
                f"If “{rest}” is only a label, write {code(f'{lead}{amount}[{rest}]')}."
            )
        raise parser.error(
            f"An amount is one expression, such as {code('1d6+2')}, with nothing after it; "
            f"words go in square brackets, as in {code('1d6[bless]')}"
        )
    if parser.uncounted:
        raise DiceError(f"{code(parser.uncounted[0])} would not count inside square brackets. Put it outside them.")
    if parser.counts_words:
        raise DiceError(f"An amount is a number, so its dice need numbers for faces, as in {code('d{0,0,1,2}')}.")
    return Formula(expression, parser.pools > 0)


@lru_cache(_CACHED)
def parse(text: str) -> Script:
    parser = _parser(text)
    whole = parser.text
    parser.text = without_full_stop(whole)
    parser.folded = parser.folded[: len(parser.text)]
    _require_dice(parser)
    start = parser.at
    parts = [_part(parser, errors.MOST_ROLLS)]
    while parser.folded.startswith((";", " ;"), parser.at):
        parser.at = parser.folded.index(";", parser.at) + 1
        if parser.at == len(parser.text) or MARKED_COMMENT.match(parser.folded, parser.at):
            break
        parts.append(_part(parser, errors.MOST_ROLLS - sum(part.repeats for part in parts)))
    label, end = "", parts[-1].places.end
    if len(parts) == 1 and parts[0].label:
        label, end = parts[0].label, parts[0].places.notation_end
        parts = [replace(parts[0], label="")]
    comment = _comment(parser, label)
    if comment and parser.text.endswith(comment):
        comment += whole[len(parser.text) :]
    return Script(
        parser.text[start:end],
        tuple(parts),
        comment,
        reading(parts, parser.notes),
        frozenset(parser.names),
        tuple(dict.fromkeys(parser.uncounted)),
    )


def _require_dice(parser: Parser) -> None:
    """Steps over another bot's command, as in `!roll 1d20`."""
    text = parser.folded
    if found := _MISTAKEN_D.match(text):
        raise parser.error(f"Dice are written with a d, as in {code(f'{found[1]}d{found[2]}')}", found.end(1))
    if STARTS_AS_DICE.match(text) and not _NUMBER_THEN_WORD.match(text):
        return
    if parser.take(_COMMAND) or _HEADING.match(text) or _FLAT_DAMAGE.match(text):
        return
    if found := _HOLDS_DICE.search(text):
        raise parser.error(f"Put the dice first and the words after, as in {code('1d20+5 stealth')}", found.start())
    if _LETTER.search(text) or not text.startswith(tuple("({+-*/")):
        raise NotDice(f"That does not look like dice. Try {code('1d20+5')} or {code('4d6kh3')}.")


def _part(parser: Parser, rolls_left: int) -> Part:
    heading = "" if parser.peek().isdigit() else _heading(parser)
    start, pools, counted = parser.at, parser.pools, parser.dice_counted
    repeat = parser.take(_REPEAT)
    repeats = int(repeat[1]) if repeat else 1
    if not 1 <= repeats <= rolls_left:
        raise parser.error(f"One command makes from 1 to {errors.MOST_ROLLS} rolls", start)
    expression_start = parser.at
    expression = _signed_expression(parser)
    expression_end = parser.notation_end
    if parser.pools == pools:
        if repeat:
            raise parser.error(f"Only dice can be repeated; to multiply, write {code('*')}", repeat.end(1))
        parser.notes.append(_without_dice(parser.folded[expression_start:expression_end]))
    test = None
    if parser.at < len(parser.text):
        test = _test(parser)
        expression = _after_test(parser, expression) if test else expression
    if parser.counts_words and (problem := special.misused_words(expression, tested=bool(test))):
        raise parser.error(problem, expression_start)
    parser.dice_counted += (parser.dice_counted - counted) * (repeats - 1)
    if parser.dice_counted > errors.MOST_DICE:
        raise parser.error(errors.TOO_MANY_DICE, start)
    label = " ".join([heading, *parser.loose_words]).strip()
    parser.loose_words.clear()
    places = Places(expression_start, expression_end, parser.notation_end, parser.at)
    return Part(expression, test, repeats, label, places)


def _heading(parser: Parser) -> str:
    found = parser.take(_HEADING)
    if not found:
        return ""
    heading = parser.text[slice(*found.span(1 if found[1] else 2))].strip()
    parser.uncounted += words.uncounted_in(heading)
    return heading


def _signed_expression(parser: Parser) -> Node:
    """Dice Maiden takes a sign before any die as advantage. Here only a d20 does."""
    sign = _LEADING_SIGN.match(parser.folded, parser.at)
    if sign and sign[2] == "20":
        parser.at = sign.end()
        return parser.with_edge(parser.expression(), sign[1] == "+", sign.start())
    if sign:
        twice = f"2d{sign[2]}kh1 or 2d{sign[2]}kl1"
        parser.notes.append(f"{sign[1]}d{sign[2]} is one die with a sign, not advantage (for that, write {twice})")
    return parser.expression()


def _without_dice(typed: str) -> str:
    if typed.isdigit() and int(typed) > 1:
        return f"the number {typed}, with no dice (a die is written d{typed})"
    return "numbers only, with no dice"


def _after_test(parser: Parser, expression: Node) -> Node:
    """Advantage may still follow, but nothing more is added: it could belong to the roll or to the target."""
    while True:
        before = parser.at
        expression = parser.edged(expression)
        if parser.at > before:
            parser.notation_end = parser.at
        elif not parser.words(("edge",), [expression]):
            return expression


def _test(parser: Parser) -> Test | None:
    found = parser.take(TEST)
    if not found:
        return None
    pools = parser.pools
    label, parser.loose_words = parser.loose_words, []
    target = parser.sum(suffixes=False)
    parser.loose_words = label
    if parser.pools != pools:
        raise parser.error(f"A target is a number; to roll both sides, put {code(';')} between them", found.end())
    return Test(modifiers.comparison(found[1] or _SAID_COMPARISONS.get(found[0].split()[0], ">=")), target)


def _comment(parser: Parser, label: str) -> str:
    """The roll's words, and whatever follows a comment mark. Anything else that is left is refused."""
    if parser.at == len(parser.text):
        return label
    rest = parser.text[parser.at :]
    if parser.take(MARKED_COMMENT):
        marked = parser.text[parser.at :].strip()
        if label and not rest.startswith((" # ", " ! ")):
            return label + rest  # `attack #2`
        return " · ".join(filter(None, [label, marked]))
    parser.peek()
    as_comment = f"a comment can follow {code('#')}"
    if STRAY_MODIFIER.match(parser.folded, parser.at) and not _HOLDS_DICE.match(parser.folded, parser.at):
        raise parser.error(f"A modifier goes right after plain dice, as in {code('5d10t7f1')}; {as_comment}")
    if STARTS_AS_DICE.match(parser.folded[parser.at :].removeprefix(",")):
        raise parser.error(f"Join these with a sign such as {code('+')}, or part them with a semicolon; {as_comment}")
    raise parser.error(f"This is not dice notation; {as_comment}")
