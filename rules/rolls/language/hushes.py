"""Words for a secret roll that do not end it: `secret 1d20`, `1d20 secret perception`, `perception to gm`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from rules.base.card import Secrecy
from rules.dice.notation.spellings import EDGE_WORD, MARKED_COMMENT, WITH, fold

_TO_GM = r"(?:whisper(?:ed)? (?:to )?|(?:only |just )?(?:to|for) )(?:the )?[gd]m"
_PLAINLY = (
    r"(?:for |to )?(?:the )?[gd]m(?:['’]s)?(?: eyes)?[ -]only|[gd]m ?roll"
    r"|(?:(?:as )?an? )?(?:secret|blind|hidden|private) roll"
)
_VAGUE = r"secretly|privately|private|hidden|blind(?:ly)?|whisper(?:ed)?"
_WORD = re.compile(
    rf"(?<![\w@+-])(?:(?P<plain>{_PLAINLY})|(?P<to_gm>{_TO_GM})|(?P<gm>[gd]m)|(?P<vague>{_VAGUE})|(?P<other>s[a-z]{{4,8}}))"
    r"(?![\w'’-])(?P<colon>(?::| -)(?= [^\W\d]))?"
)
_ENDS = re.compile(rf" *$|[,;.!)]| [-+(]| {WITH}?{EDGE_WORD}\b| (?:dc|tn|diff|difficulty|vs|rolled)\b")
_QUESTION = re.compile(r" (?:is|are|am|was|do|does|did|can|has|if|whether|who|what|where|how|why)\b")
_APART = re.compile(rf"(?:^|[,;(]|[0-9%!)\]}}]|@\w+|\b(?:[0-9]*df|{EDGE_WORD})) *$")
_ABOUT = re.compile(
    r"(?:\b(?:the|an?|my|your|his|her|its|our|their|this|that|any|some|no|for|of|about|past|through|from"
    r"|find|spot|seek|detect|notice|open|discover|learn)|['’]s) $"
)
_BEFORE, _AFTER = re.compile(r"(\w+) $"), re.compile(r" (\w+)")
_LABEL = re.compile(r"(?:[^\W\d]+ ?){1,6}")
_OPENLY = re.compile(r"(?:, ?| \()(?:public(?:ly)?|openly)\b\)?")
_REPEAT = re.compile(r"(?:[0-9]+ ?#)?")
_OTHER_WORDS = ("secrets", "secrete")


@dataclass(frozen=True)
class Hush:
    start: int
    end: int
    secret: Secrecy | None  # none: it may as well be a label
    vague: bool = False  # an everyday word, such as `hidden`


def found_in(text: str, is_listed: Callable[[str], bool]) -> Iterator[Hush]:
    """`is_listed`: whether a word names a roll. Nothing in a comment or in square brackets counts."""
    text = _without_labels(fold(text))
    for found in filter(_is_one, _WORD.finditer(text)):
        if _is_sure(text, found, is_listed):
            yield Hush(*found.span(), _secrecy(found))
        elif not (_ABOUT.search(text, 0, found.start()) or _OPENLY.search(text)) and _may_be(text, found):
            yield Hush(*found.span(), None, vague=bool(found["vague"]))


def holds_one(text: str) -> bool:
    return any(map(_is_one, _WORD.finditer(fold(text))))


def says_openly(text: str) -> bool:
    return bool(_OPENLY.search(fold(text)))


def without_openly(text: str) -> str:
    found = _OPENLY.search(fold(text))
    return text[: found.start()] + text[found.end() :] if found else text


def label_at(text: str, hush: Hush) -> str:
    label = _LABEL.match(text, hush.start)
    return label[0].strip() if label else text[hush.start : hush.end]


def leading(text: str) -> tuple[Hush, str] | None:
    """The one that the text starts with, and what follows it."""
    folded = fold(text)
    found = _WORD.match(folded)
    if not (found and _is_one(found)):
        return None
    gap = re.compile(r"(?:: ?(?:(me)|gm|(blind))\b)?[,:]? +").match(folded, found.end())
    if not gap:
        return None
    secret: Secrecy = "me" if gap[1] else "blind" if gap[2] else _secrecy(found)
    return Hush(0, gap.end(), secret, vague=bool(found["vague"])), text[gap.end() :]


def _is_one(found: re.Match[str]) -> bool:
    """A slip of one letter counts."""
    word = found["other"]
    return not word or (word not in _OTHER_WORDS and min(OSA.distance(word, w) for w in ("secret", "secretly")) <= 1)


def _is_sure(text: str, found: re.Match[str], is_listed: Callable[[str], bool]) -> bool:
    if found["plain"]:
        return True
    if found["vague"]:
        return False
    apart, ends = _APART.search(text, 0, found.start()), _ENDS.match(text, found.end())
    if found["to_gm"]:
        return bool(apart or ends)
    before, after = _BEFORE.search(text, 0, found.start()), _AFTER.match(text, found.end())
    if not (apart or (before and is_listed(before[1]))):
        return False
    return bool(
        ends or found["colon"] or _QUESTION.match(text, found.end()) or (apart and after and is_listed(after[1]))
    )


def _may_be(text: str, found: re.Match[str]) -> bool:
    """In the midst of other words, only `secret` itself, or what a question follows."""
    if found["other"] or found["to_gm"] or _QUESTION.match(text, found.end()):
        return True
    return bool(_APART.search(text, 0, found.start()) or (found["gm"] and _ENDS.match(text, found.end())))


def _secrecy(found: re.Match[str]) -> Secrecy:
    return "blind" if "blind" in found[0] else "gm"


def _without_labels(text: str) -> str:
    repeat = _REPEAT.match(text)
    mark = MARKED_COMMENT.search(text, repeat.end() if repeat else 0)
    return re.sub(r"\[[^\[\]]*\]", lambda label: "]" * len(label[0]), text[: mark.start() if mark else None])
