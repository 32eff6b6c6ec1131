"""A declared game's stats and counters, added or taken away among a roll's words: `mind + craft`, `nerve -@harm`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.content.declared import Counter, Stat
from rules.content.shelves import Content

_PROSE_FOLLOWS = re.compile(r" [^\W\d]")


class Term(NamedTuple):
    start: int
    end: int
    sign: int
    entry: Stat | Counter


@lru_cache(maxsize=64)
def _pattern(content: Content) -> re.Pattern[str]:
    """Any of the game's names, so that a hyphen inside one is passed over."""
    own = sorted({*content.rollable_names, *(name for name, _ in content.counters.named)}, key=len, reverse=True)
    any_name = "|".join(map(re.escape, own))
    return re.compile(rf"(?:(?P<sign>[-+−]) ?@?|(?<!\w))(?P<name>{any_name})(?!\w)", re.IGNORECASE)


def found_in(content: Content, text: str) -> Iterator[Term]:
    """The hyphen of `die-hard` is no minus, nor is the dash of `climb - hard going`."""
    after_name = 0
    for found in _pattern(content).finditer(text) if content.declaring else ():
        sign, name = found["sign"], found["name"]
        joins = found.start() != after_name and text[found.start() - 1].isalpha()
        is_dash = found[0][1:2] == " " and _PROSE_FOLLOWS.match(text, found.end())
        after_name = found.end()
        entry = content.stats.get(name) or content.counters.get(name)
        if entry and sign and (sign == "+" or "@" in found[0] or not (joins or is_dash)):
            yield Term(*found.span(), 1 if sign == "+" else -1, entry)


def replaced(content: Content, text: str, filler: str) -> str:
    """With that character in the place of each term's own."""
    for term in list(found_in(content, text)):
        text = text[: term.start] + filler * (term.end - term.start) + text[term.end :]
    return text
