"""Finding a thing by the name that someone typed. Accents are ignored to find a name, never to replace one."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.base.errors import Refusal
from rules.base.text import listed, shortened

T = TypeVar("T")
_IGNORED = frozenset("'’‘`´\"“”-‐‑–—_")
# Letters whose mark Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_BETWEEN_WORDS = re.compile(r"[\s,.;:!?()\[\]/&・\-‐‑–—]+")
_ARTICLE = re.compile(r"(?:the|an?) +", re.IGNORECASE)
_ALIKE = 60  # out of 100
_SMALL_WORDS = frozenset(("a", "an", "the", "of", "to", "and", "in", "on", "it"))


class Unknown(Refusal):
    """Nothing has the name that was typed."""

    def __init__(self, why: str, typed: str) -> None:
        super().__init__(why)
        self.typed = typed


class Ambiguous(Refusal):
    """What was typed fits several names."""

    def __init__(self, typed: str, meant: list[str], advice: str = "Type more of the name.") -> None:
        super().__init__(f"“{shortened(typed, 60)}” could mean {listed(meant, 'or')}. {advice}")
        self.typed, self.meant = typed, meant


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, spacing, accents, hyphens and quotes. Stored keys are made by it."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not (c in _IGNORED or c.isspace() or unicodedata.combining(c)))


@lru_cache(maxsize=8192)
def spelling(name: str) -> str:
    """As `fold`, but with its accents. Two names are one name only if this is the same."""
    letters = "".join(c for c in name if c not in _IGNORED)
    return "".join(unicodedata.normalize("NFKC", letters).casefold().split())


@lru_cache(maxsize=8192)
def _bare(name: str) -> str:
    return fold(name).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """Each without its case and accents."""
    return tuple(filter(None, map(_bare, _BETWEEN_WORDS.split(name))))


def _called(typed: str, named: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """Those with the whole name. Accents decide between several."""
    key = _bare(typed)
    alike = [pair for pair in named if _bare(pair[0]) == key]
    return (alike[1:] and [pair for pair in alike if spelling(pair[0]) == spelling(typed)]) or alike


def _begins(typed: str, name: str) -> bool:
    """`Goblin 1` does not begin `Goblin 12`."""
    key, whole = _bare(typed), _bare(name)
    return bool(key) and whole.startswith(key) and not (key[-1].isdigit() and whole[len(key) :][:1].isdigit())


def _partly_called(typed: str, named: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """One word may be a start or a later word, and neither is preferred. Several are first tried as a start."""
    wanted = set(words(typed))
    begun = [pair for pair in named if _begins(typed, pair[0])]
    telling = any(word not in _SMALL_WORDS and any(map(str.isalpha, word)) for word in wanted)
    if not telling or (begun and len(wanted) > 1):
        return begun
    return [pair for pair in named if _begins(typed, pair[0]) or wanted.issubset(words(pair[0]))]


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The things named so or, failing that, whose name starts so or holds those words. Aliases count once."""
    pairs = list(named)
    found = _called(typed, pairs) or _partly_called(typed, pairs)
    if not found and (rest := without_article(typed)) != typed:
        return matches(rest, pairs)
    distinct: list[tuple[str, T]] = []
    for name, thing in found:
        if all(thing is not other and thing != other for _, other in distinct):
            distinct.append((name, thing))
    return distinct


def without_article(typed: str) -> str:
    return typed[article.end() :] if (article := _ARTICLE.match(typed)) else typed


def exactly(typed: str, named: Iterable[tuple[str, T]]) -> T | None:
    """The first thing with that whole name. None if only an accent that was not typed tells two names apart."""
    called = _called(typed, list(named))
    return called[0][1] if len(called) == 1 or len({spelling(name) for name, _ in called}) == 1 else None


def same(name: str, named: Iterable[tuple[str, T]]) -> T | None:
    """The thing that a new one of this name would replace."""
    key = spelling(name)
    return next((thing for other, thing in named if spelling(other) == key), None)


def nearest(typed: str, names: Iterable[str], most: int = 3, cutoff: int = 65) -> list[str]:
    """Names that look like a misspelling of what was typed, closest first."""
    near = process.extract(
        typed, list(dict.fromkeys(names)), scorer=fuzz.WRatio, processor=fold, score_cutoff=cutoff, limit=most
    )
    return [name for name, _, _ in near]


def is_slip(typed: str, name: str) -> bool:
    """The name, or one slip from it for each six letters."""
    return OSA.distance(_bare(typed), _bare(name)) <= len(_bare(name)) // 6


def find(typed: str, named: Iterable[tuple[str, T]], noun: str) -> T:
    """The one thing meant. A near miss or an ambiguous name is refused with suggestions."""
    pairs, shown = list(named), shortened(typed, 60)
    found = matches(typed, pairs)
    if len(found) == 1:
        return found[0][1]
    if found:
        raise Ambiguous(typed, [name for name, _ in found])
    if near := [name for name in nearest(typed, (name for name, _ in pairs)) if _resembles(typed, name)]:
        raise Unknown(f"There is no {noun} called “{shown}”. Did you mean {listed(near, 'or')}?", typed)
    known = f" Choose from {listed(dict.fromkeys(name for name, _ in pairs), 'or')}." if pairs else ""
    raise Unknown(f"There is no {noun} called “{shown}”.{known}", typed)


def _resembles(typed: str, name: str) -> bool:
    """By more than a shared ending, as `potion` has with Inspiration."""
    key = _bare(typed)
    if key in _bare(name) or len(key) * 2 > len(_bare(name)):
        return True
    starts = ("".join(words(name)[at:])[: len(key) + 1] for at in range(len(words(name))))
    return any(fuzz.ratio(key, piece) >= _ALIKE for piece in (*starts, *words(name)))


def pick(typed: str, names: Iterable[str], noun: str) -> str:
    return find(typed, ((name, name) for name in names), noun)


def suggest(typed: str, names: Iterable[str], most: int = 25) -> list[str]:
    """For autocomplete: names that start with the text, then ones that hold it, then near misses."""
    key, unique = _bare(typed), list(dict.fromkeys(names))
    holding = sorted((name for name in unique if key in _bare(name)), key=lambda name: not _bare(name).startswith(key))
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
