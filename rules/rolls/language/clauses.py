"""Where some words stand in a roll's text. That decides whether they are an option, or part of what is done."""

import re
from collections.abc import Callable

from rules.dice.notation.spellings import EDGE_WORD, MARKED_COMMENT, WITH

_COMMENT = r" #(?![0-9])"  # after words, where `door #3` has none
# What shows that a number counts nothing, as it does in `against 3 guards`.
ENDS = rf"(?=$|[,;.)]| [-+(]|{_COMMENT}| {WITH}?{EDGE_WORD}\b| (?:dc|tn|diff|difficulty|vs|rolled|secret)\b)"
_ENDS = re.compile(ENDS)
_REPEAT = re.compile(r"(?:[0-9]+ ?#)?")
_AFTER_ACTION = re.compile(rf"^# |{_COMMENT}")
_LAST_WORD, _NEXT_WORD = re.compile(r"\b(\w+) $"), re.compile(r" (\w+)")


def word_before(text: str, start: int) -> str:
    found = _LAST_WORD.search(text, 0, start)
    return found[1] if found else ""


def word_after(text: str, end: int) -> str:
    found = _NEXT_WORD.match(text, end)
    return found[1] if found else ""


def starts_at(text: str, start: int) -> bool:
    return text[:start].rstrip()[-1:] in ("", ",", ";", "(")


def ends_at(text: str, end: int) -> bool:
    return bool(_ENDS.match(text, end))


def stands_apart(text: str, start: int, end: int) -> bool:
    return starts_at(text, start) and ends_at(text, end)


def qualifies_roll(text: str, start: int, end: int, is_listed: Callable[[str], bool]) -> bool:
    """`secret perception`, `perception secret` and `look about, secret`, but not `find the secret door`."""
    if starts_at(text, start):
        return ends_at(text, end) or is_listed(word_after(text, end))
    before = word_before(text, start)
    return ends_at(text, end) and (before.isdecimal() or is_listed(before))


def comment_start(text: str) -> int:
    """The text's length, if it has none. The `#` of `3#1d20` starts no comment."""
    repeat = _REPEAT.match(text)
    mark = MARKED_COMMENT.search(text, repeat.end() if repeat else 0)
    return mark.start() if mark else len(text)


def without_comment(action: str) -> tuple[str, str]:
    """The words of an action, and its comment."""
    words, *comment = _AFTER_ACTION.split(action, maxsplit=1)
    return words, "".join(comment).strip()
