"""Words among dice: where they stop, and what in them looks like notation but does not count."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.base.text import code
from rules.dice.notation.spellings import (
    COMPARISON,
    DIE,
    DROPPING,
    EDGE_WORD,
    ENDING,
    FUNCTION,
    HEADING,
    HIGH,
    KEEPING,
    LETTER,
    LOW,
    MARK,
    MODIFIER,
    NUMBER,
    OPERAND,
    OPERATOR,
    OTHER_D,
    TARGET,
    WITH,
    fold,
    without_full_stop,
)

# What may take the roll up again after words.
Resume = Literal["sum", "edge", "test"]

_DICE = rf"(?:[0-9]+ d |[0-9]*(?:d ?|[{OTHER_D}]))(?:[0-9]+|%|f\b|\{{[^{{}}]*\}})(?:[a-z!<>=]{{1,3}}[0-9]+|!+)*"
_TERM = rf"(?:{_DICE}|\d*\.?\d+|@\w+)"
_MORE = rf"(?: ?[-+*/][-+ (]*{_TERM})*"
_SURE_OPERAND = rf"[-+ ]{{0,6}}(?:[({{][-+({{ ]*)?(?:[0-9]*{DIE}|[0-9]+ d [0-9]|@\w|(?:{FUNCTION}) ?\()"
_LAST_NUMBER = rf"[-+ ]{{0,6}}(?:{NUMBER}{ENDING}|\([-+*/0-9. ]+\)(?:{ENDING}|{DIE}))"
_NOT_HAD = r"no|not|without|w/o|takes?|taking|an?"
_MAYBE_HAD = (
    r"the|for|to|of|my|his|her|its|our|their|(?:giv|gain|grant|get|los|creat)\w*"
    r"|(?<!\bi )(?<!\bwe )ha(?:s|ve|d)|(?:is|are)(?: at)?"
)
_SCALING = r"half|halved?|doubled?|tripled?|crit(?:ical)?"
_HITS_ON = r"(?:(?:hit|succe|wound)\w* )?on (?:an? )?\d+(?:\+(?! ?\w)| or (?:more|higher|better|less|lower))"
_ADVICE = {
    r"hal[fv]": f"To halve a roll, write {code('(8d6)/2')}.",
    r"doubl|tripl|crit": f"Write out the extra dice, or multiply, as in {code('(1d8+3)*2')}.",
    _HITS_ON: f"{code('6d6 t5')} counts dice of 5 or more, and {code('2d6 vs 7')} tests the total.",
    r"ea$": f"For the best of three d20s, write {code('adv2')}.",
    r"(?:and|&) \d": f"To add a number, write {code('+3')}.",
}
_TOKENS = {
    "opaque": r"<(?:[@#][!&]?|a?:\w+:)[0-9]+>|https?://[^ ;]+|:\w+:|@(?:everyone|here)\b|['’]d\b",
    "mark": MARK,
    "next": rf";(?= ?(?:$|{OPERAND}|{HEADING})|{MARK})",
    "aside": ";",
    "denied": rf"(?:{_NOT_HAD}) {EDGE_WORD}\b",
    "edge": rf"\({WITH}?{EDGE_WORD}\)|{WITH}{EDGE_WORD}[1-9]?(?=$|[ ;#)+-]|[.,:!](?: |$))|{EDGE_WORD}[1-9]?{ENDING}",
    "opening": r"[(\[{]",
    "closing": r"[)\]}]",
    "comma": ",",
    "test": rf"(?:{COMPARISON}|{TARGET}) ?(?:-?{NUMBER}{ENDING}|@\w+)",
    "sum": rf"{OPERATOR}(?={_SURE_OPERAND}|{_LAST_NUMBER})",
    "dice": _DICE + _MORE,
    "loose": "|".join(
        [
            rf"(?:{OPERATOR}|[±^])[-+ (]{{0,6}}{_TERM}{_MORE}",
            rf"(?:\+ ?|plus |minus )\$?\w+|@\w+|(?:{COMPARISON}|ac|dc|tn) ?-?\d+|(?<= )-[a-z]{{1,4}} {_TERM}",
            rf"(?:{_MAYBE_HAD}) {EDGE_WORD}\b",
            r"(?:(?:dis)?ad?v[ae]n?t?[ae]?ge?|vorteil|nachteil|[пП]реимуществ\w*|[пП]омех\w*)\b",
            rf"\d+(?:[-+*/]{_TERM})+|\d+(?:x\b| times\b| (?:bonus|penalty)\b)",
            r"(?:x|times|add|subtract|bonus|penalty|mod|modifier):? (?:of )?\d+\b(?!d)",
            rf"(?:{MODIFIER}|[a-zа-я]{{1,3}})(?:{COMPARISON})?[0-9]+(?![0-9]*{DIE})",
            rf"(?:{EDGE_WORD}|kh|kl|dh|dl|twice|doubled|halved|re-?roll\w*)\b",
            rf"(?:{KEEPING}|{DROPPING}) (?:the )?(?:\d+ )?(?:highest|lowest|(?:{HIGH}|{LOW})(?: \d+\b|{ENDING}))",
            rf"(?:keep|drop)\w* (?:the )?(?:\d+\b(?!d)|higher|lower)|(?:highest|lowest|(?:best|worst) \d+){ENDING}",
            rf"(?:{_SCALING})(?:{ENDING}|(?=,| (?:damage|dmg|dice|hit|on|if|for)\b))|ea\b",
            rf"{_HITS_ON}|(?:and|&) \d+{ENDING}|diff(?:iculty)?:? ?\d+",
            r"(?:needs?|beat|against|under|over) (?:an? )?\d+(?=\+|,| (?:to|or|for)\b)",
        ]
    ),
    "word": rf"{LETTER}+|\d+",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items()))
_BARE_SUM = re.compile(rf"{OPERATOR}[-+ ({{]*(?:{_TERM}|\w+){_MORE}")
# Other bots' switches and games, which follow the dice as words do. `I` and `a` start sentences.
_SWITCH = re.compile(r" ([b-hj-z]|ie|ul|nr|cpr|gbs?|hs[nkh]|mnm|fitd|ww|(?:i|wit|alien)(?! ?\w))(?= |;|$)")
_LAST_OF_DESCRIPTION = re.compile(
    rf",? ?(?:(?P<bonus>[-+] ?(?:[0-9]*[d{OTHER_D}])?[0-9]+)|(?<![^ ])\(?{WITH}?(?P<edge>{EDGE_WORD})\)?)$"
)
_RANGE = re.compile(r"(?<![-+]) [0-9]+[-+][0-9]+$")  # as in `rounds 1-3`
_NO_EDGE = re.compile(rf"\b(?:{_NOT_HAD}|{_MAYBE_HAD})$")


@dataclass(frozen=True, slots=True)
class Description:
    what: str
    bonus: str  # a space parts two bonuses, and `+1d4-1` is one
    edge: Literal["advantage", "disadvantage"] | None


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    end: int
    resumes: Resume | None
    uncounted: list[str]


def scan(text: str, folded: str, start: int, may_resume: tuple[Resume, ...], *, nested: bool = False) -> Words:
    """The words from `start`, up to more notation, the next roll, a comment mark or the bracket that holds them."""
    switch = _SWITCH.match(folded, start)
    uncounted = [text[switch.start(1) : switch.end(1)]] if switch else []
    at, end, brackets = start, len(text), 0
    resumes: Resume | None = None
    while token := _TOKEN.search(folded, at):
        kind, at = token.lastgroup, token.end()
        resumes = next((each for each in may_resume if each == kind and not brackets), None)
        if resumes or kind in ("mark", "next") or (nested and not brackets and kind in ("closing", "comma")):
            end = token.start()
            break
        if kind == "sum":
            at = (_BARE_SUM.match(folded, token.start()) or token).end()
        if kind in ("sum", "edge", "test", "dice", "loose"):
            uncounted.append(text[token.start() : at])
        if kind in ("dice", "aside"):
            may_resume = ()  # in `1d20 then 1d8 fire +3`, the 3 is not the d20's
        brackets = max(0, brackets + (kind == "opening") - (kind == "closing"))
    return Words(text[start:end].strip(), end, resumes, uncounted)


def advice_for(pieces: Iterable[str]) -> str:
    """How to write the first of these that has a notation of its own."""
    fitting = (advice for piece in pieces for start, advice in _ADVICE.items() if re.match(start, fold(piece)))
    return next(fitting, "What should count goes before the words.")


def described(text: str) -> Description:
    """Words that are no dice, apart from the bonuses and the advantage at their end."""
    folded, end = fold(text), len(without_full_stop(text))
    bonus = ""
    edge: Literal["advantage", "disadvantage"] | None = None
    while found := _LAST_OF_DESCRIPTION.search(folded, 0, end):
        if found["bonus"]:
            if _RANGE.search(folded, 0, end):
                break
            space = " " if bonus and folded[end] in " ," else ""
            bonus = found["bonus"].replace(" ", "") + space + bonus
        elif edge or _NO_EDGE.search(folded, 0, found.start()):
            break
        else:
            edge = "advantage" if found["edge"].startswith("adv") else "disadvantage"
        end = found.start()
    return Description(text[:end] if bonus or edge else text, bonus, edge)


def uncounted_in(text: str) -> list[str]:
    """Whatever looks like notation in words that take no part in a roll."""
    folded, found, at = fold(text), [], 0
    while at < len(text):
        words = scan(text, folded, at, ())
        found += words.uncounted
        at = words.end + 1 if folded.startswith(";", words.end) else len(text)
    return found
