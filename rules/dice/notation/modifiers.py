"""The spellings of what may follow dice, and the combinations that make no sense."""

import re
from dataclasses import replace
from typing import Any, Literal, cast

from rules.base.text import code
from rules.dice.errors import LARGEST_NUMBER, TOO_LARGE, error_at
from rules.dice.notation.spellings import COMPARING, COMPARISON, DROPPING, ENDING, HIGH, KEEP, KEEPING, LOW, PLAIN
from rules.dice.syntax import Comparison, Dice, Explode, Match, Modifiers, Reroll, Select, kept_ranks

_SELECTS = {  # keeps, highest
    "k": (True, True),
    "kh": (True, True),
    "kl": (True, False),
    "d": (False, False),
    "dl": (False, False),
    "pl": (False, False),
    "dh": (False, True),
    "ph": (False, True),
}
# Each spelling has its own meaning for a number with no comparison.
_EXPLOSIONS: dict[str, tuple[Literal["repeat", "once", "compound", "penetrate"], Comparison]] = {
    "!": ("repeat", ">="),
    "e": ("repeat", ">="),
    "ie": ("repeat", ">="),
    "x": ("repeat", "="),
    "eo": ("once", ">="),
    "xo": ("once", "="),
    "!!": ("compound", ">="),
    "!p": ("penetrate", ">="),
}
_REROLLS: dict[str, tuple[bool, Comparison]] = {
    "r": (False, "<="),
    "ir": (True, "<="),
    "ro": (False, "="),
    "rr": (True, "="),
}
_COUNTS: dict[str, Comparison] = {"t": ">=", ">>": ">=", "cs": "=", "tl": "<=", "<<": "<=", "f": "<="}

# `dis` after dice is disadvantage, and not a drop.
ATTACHED = re.compile(f"(?!dis)(?:({PLAIN})|({COMPARING})(?:({COMPARISON})(?=[0-9]))?)([0-9]*)")
# Away from its dice a modifier needs a number, which keeps `please` and `dex` comments.
DETACHED = re.compile(f" ?(?:((?:{KEEP}|>>|<<) ?|{PLAIN})|({COMPARING})({COMPARISON})?)([0-9]+)")
_COUNT_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_HOW_MANY = rf"(?:[0-9]+|{'|'.join(_COUNT_WORDS)})\b(?! times)"
_LAST = rf"(?:{ENDING}|(?=,? (?:and )?(?:keep|drop|re-?roll|explod)))"
_IN_WORDS = re.compile(
    rf",? (?:and )?(?:(?P<select>keep|drop)(?:p?ing)? (?:the )?"
    rf"(?:(?:(?P<before>{_HOW_MANY}) )?(?P<end>highest|lowest|best|worst)\b(?: (?P<after>{_HOW_MANY}))?"
    rf"|(?P<alone>{_HOW_MANY}){_LAST})(?: dic?e\b)?"
    # These also start prose, as in `take the high road`, and so must end the roll's words.
    rf"|(?:(?:{KEEPING}|(?P<dropping>{DROPPING})) (?:the )?|(?=(?:high|low)e|(?:best|worst|top|bottom) \w))"
    rf"(?:(?P<first>{_HOW_MANY}) )?(?P<which>{HIGH}|{LOW})(?: (?P<last>{_HOW_MANY}))?(?: dic?e| rolls?)?{_LAST}"
    rf"|(?P<reroll>re-?roll(?:ing)? (?:1['’]?s|ones)(?: once)?{_LAST})"
    rf"|(?:i?e|explod(?:es?|ing)){_LAST})"
)
_NONE = Modifiers()


def comparison(spelling: str) -> Comparison:
    return cast(Comparison, {"≥": ">=", "≤": "<=", "==": "="}.get(spelling, spelling))


def word_of(found: re.Match[str]) -> str:
    return (found[1] or found[2]).strip()


def select(found: re.Match[str]) -> Select | None:
    word = word_of(found)
    return Select(*_SELECTS[word], int(found[4] or 1)) if word in _SELECTS else None


def in_words(folded: str, at: int) -> tuple[re.Match[str], int] | None:
    """A modifier such as `drop lowest` or a lone `e`, as the match of its usual spelling, and where it ends."""
    said = _IN_WORDS.match(folded, at)
    if not said:
        return None
    spelling = "r1" if said["reroll"] else "e"
    end = said["end"] or said["which"]
    if end or said["select"]:
        many = next(filter(None, said.group("before", "after", "alone", "first", "last")), "1")
        keeps = said["select"] != "drop" and not said["dropping"]
        highest = bool(re.fullmatch(HIGH, end)) if end else keeps
        spelling = ("k" if keeps else "d") + ("h" if highest else "l") + _COUNT_WORDS.get(many, many)
    found = ATTACHED.match(spelling)
    assert found
    return found, said.end()


def modified(dice: Dice, found: re.Match[str], text: str, spot: int | None = None) -> Dice:
    """The dice with one more modifier, a match of `ATTACHED` or `DETACHED`, which stands at `spot` in `text`."""
    word = word_of(found)
    if spot is None:
        spot = found.end() - len(found[0].lstrip())
    number = int(found[4]) if found[4] else None
    if number is not None and number > LARGEST_NUMBER:
        raise error_at(text, spot, TOO_LARGE)
    old = dice.modifiers or _NONE

    def match(default: Comparison, number: int) -> Match:
        return Match(comparison(found[3]) if found[3] else default, number)

    value: Any
    if word in _EXPLOSIONS:
        style, default = _EXPLOSIONS[word]
        on = Match("=", dice.faces[-1]) if number is None else match(default, number)
        kind, value = "explode", Explode(on, style)
    elif (selection := select(found)) and (number is not None or word != "d"):
        kind, value = "selects", (*old.selects, selection)
    elif number is None:
        raise error_at(text, spot, f"{code(word)} needs a number, as in {code(word + '2')}; a comment needs a space")
    elif word in _REROLLS:
        repeats, default = _REROLLS[word]
        kind, value = "reroll", Reroll(match(default, number), repeats)
    elif word in _COUNTS:
        kind, value = "failure" if word == "f" else "success", match(_COUNTS[word], number)
    else:
        kind, value = "at_least" if word.startswith("mi") else "at_most", number
    if kind != "selects" and getattr(old, kind) is not None:
        raise error_at(text, spot, "These dice already have a modifier of that kind; give each kind once")
    changes = {kind: value, "spelling": old.spelling + found[0].replace(" ", "")}
    new = replace(old, **changes) if dice.modifiers else Modifiers(**changes)
    if problem := _problem(dice, new, word, number):
        raise error_at(text, spot, problem)
    return Dice(dice.count, dice.faces, dice.die, new)


def _problem(dice: Dice, modifiers: Modifiers, word: str, number: int | None) -> str:
    if isinstance(dice.count, int) and dice.count and not kept_ranks(modifiers.selects, dice.count):
        return "That drops every die" + (f"; to add a die, write {code(f'+d{number}')}" if word == "d" else "")
    reroll = modifiers.reroll
    barred = reroll.on.among(dice.faces) if reroll and reroll.repeats else range(0)
    if len(barred) == len(dice.faces):
        return f"Every face of a {dice.die} would be rerolled, without end"
    if modifiers.explode:
        exploding = modifiers.explode.on.among(dice.faces)
        if not exploding:
            hint = f"; to multiply, write {code(f'*{number}')}" if word == "x" else ""
            return f"No face of a {dice.die} would explode{hint}"
        both = range(max(barred.start, exploding.start), min(barred.stop, exploding.stop))
        if len(barred) + len(exploding) - len(both) == len(dice.faces):
            return f"Every face of a {dice.die} would explode"
    if modifiers.at_least is not None and modifiers.at_most is not None and modifiers.at_least > modifiers.at_most:
        return "The minimum is above the maximum"
    return ""
