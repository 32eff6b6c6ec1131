"""Finding a thing by the name that someone typed."""

import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.base.errors import Refusal
from rules.base.text import listed, shortened

T = TypeVar("T")
_IGNORED = frozenset("'’‘`´\"“”-‐‑–—_")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, spacing, accents, hyphens and quotes."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not (c in _IGNORED or c.isspace() or unicodedata.combining(c)))


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The things named exactly so or, failing that, whose name starts so. Aliases of one thing count once."""
    key, pairs = fold(typed), list(named)
    exact = [pair for pair in pairs if fold(pair[0]) == key]
    distinct: list[tuple[str, T]] = []
    for name, thing in exact or [pair for pair in pairs if key and fold(pair[0]).startswith(key)]:
        if all(thing is not other and thing != other for _, other in distinct):
            distinct.append((name, thing))
    return distinct


def exactly(typed: str, named: Iterable[tuple[str, T]]) -> T | None:
    key = fold(typed)
    return next((thing for name, thing in named if fold(name) == key), None)


def nearest(typed: str, names: Iterable[str], most: int = 3, cutoff: int = 65) -> list[str]:
    """Names that look like a misspelling of what was typed, closest first."""
    near = process.extract(
        typed, list(dict.fromkeys(names)), scorer=fuzz.WRatio, processor=fold, score_cutoff=cutoff, limit=most
    )
    return [name for name, _, _ in near]


def find(typed: str, named: Iterable[tuple[str, T]], noun: str) -> T:
    """The one thing meant. A near miss or an ambiguous name is refused with suggestions."""
    pairs, shown = list(named), shortened(typed, 60)
    found = matches(typed, pairs)
    if len(found) == 1:
        return found[0][1]
    if found:
        raise Refusal(f"“{shown}” could mean {listed((name for name, _ in found), 'or')}. Type more of the name.")
    if near := nearest(typed, (name for name, _ in pairs)):
        raise Refusal(f"There is no {noun} called “{shown}”. Did you mean {listed(near, 'or')}?")
    known = f" Choose from {listed(dict.fromkeys(name for name, _ in pairs), 'or')}." if pairs else ""
    raise Refusal(f"There is no {noun} called “{shown}”.{known}")


def pick(typed: str, names: Iterable[str], noun: str) -> str:
    return find(typed, ((name, name) for name in names), noun)


def suggest(typed: str, names: Iterable[str], most: int = 25) -> list[str]:
    """For autocomplete: names that start with the text, then ones that hold it, then near misses."""
    key, unique = fold(typed), list(dict.fromkeys(names))
    holding = sorted((name for name in unique if key in fold(name)), key=lambda name: not fold(name).startswith(key))
    return holding[:most] or nearest(typed, unique, most)


def split(typed: str) -> list[str]:
    """The names in a comma-separated list."""
    return [name.strip() for name in typed.split(",") if name.strip()]


def split_known(typed: str, known: Container[str]) -> list[str]:
    """As `split`, but a name that itself holds commas stays whole. `known` holds folded names."""
    pieces, found = split(typed), []
    while pieces:
        size = next((n for n in (4, 3, 2) if fold(",".join(pieces[:n])) in known), 1)
        found.append(",".join(pieces[:size]))
        pieces = pieces[size:]
    return found
