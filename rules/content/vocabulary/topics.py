"""Finding listed phrases in free text, whatever their endings and through a typo."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from rules.base.names import fold
from rules.content.vocabulary.spelling import Speller, stem

M = TypeVar("M")

LONGEST_GAP = 4
MOST_REPAIRS = 6  # in one text, since each is a search
GAP = "..."
DETERMINERS = frozenset({"a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "some", "any"})
_SKIPPED = DETERMINERS | {"this", "that", "these", "those", "it", "me", "him", "them", "us", "myself", "own", "s"}
_JOINING = frozenset({"and", "then", "or", "but", "plus"})
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_WORD_OR_STOP = re.compile(rf"{_WORD.pattern}|[,;:.!?/&+(]")
# "I'll" must not become "ill".
_SHORTENED = re.compile(r"['’](s|ll|d|ve|m|re)\b", re.IGNORECASE)


def words(text: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(text)]


class Token(NamedTuple):
    word: str
    stem: str
    clause: int
    capital: bool  # past the first word, that marks a name


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    clause = 0
    for typed in _WORD_OR_STOP.findall(_SHORTENED.sub(r" \1", text)):
        word = typed.lower() if typed.isascii() and typed.isalnum() else fold(typed)
        clause += word in _JOINING or not typed[0].isalnum()
        if typed[0].isalnum():
            found.append(Token(word, stem(word), clause, bool(found) and typed.istitle()))
    return found


def respelt(typed: list[Token], *spellers: Speller) -> list[Token]:
    """With its typos repaired, each by the first speller that can."""
    repaired = list(typed)
    strange = (
        (place, token)
        for place, token in enumerate(typed)
        if not token.capital and all(speller.doubts(token.word) for speller in spellers)
    )
    for place, token in islice(strange, MOST_REPAIRS):
        if word := next(filter(None, (speller.meant(token.word) for speller in spellers)), None):
            repaired[place] = token._replace(word=word, stem=stem(word))
    return repaired


@lru_cache(maxsize=256)
def speller_of(names: tuple[str, ...]) -> Speller:
    return Speller(word for name in names for word in words(name))


class _Slot(NamedTuple):
    """One place in a phrase, and the words that may fill it."""

    words: dict[str, list[str]]  # by stem
    after_gap: bool

    def distance(self, token: Token) -> int:
        return min(OSA.distance(token.word, word) for word in self.words[token.stem])


@lru_cache(maxsize=1024)
def _slots(phrase: str) -> tuple[_Slot, ...]:
    slots = []
    for number, stretch in enumerate(phrase.split(GAP)):
        places: list[list[str]] = []
        for piece in stretch.split():
            if "|" in piece:
                places.append([fold(choice) for choice in piece.split("|") if fold(choice)])
            else:
                places += [[token.word] for token in tokens(piece)]
        for place, choices in enumerate(places):
            slots.append(_Slot({}, after_gap=number > 0 and place == 0))
            for choice in choices:
                slots[-1].words.setdefault(stem(choice), []).append(choice)
    return tuple(slots)


@dataclass(frozen=True)
class Match(Generic[M]):
    places: tuple[int, ...]  # of the tokens that it takes
    distance: int  # in letters, from the words as listed
    meaning: M

    @property
    def rank(self) -> tuple[int, int, int]:
        """The longest first, so "falling rocks" is no fall; then the tightest; then "charms" as "charm"."""
        return -len(self.places), self.places[-1] - self.places[0], self.distance


class Phrases(Generic[M]):
    """In a phrase, `a|b` is either word and `...` is a few others. Words such as "the" may come between any two."""

    def __init__(self, phrases: Iterable[tuple[str, M]]) -> None:
        self._by_first_stem: dict[str, list[tuple[tuple[_Slot, ...], M]]] = {}
        listed: set[str] = set()
        for phrase, meaning in phrases:
            slots = _slots(phrase)
            listed.update(*(forms for slot in slots for forms in slot.words.values()))
            for first in slots[0].words if slots else ():
                self._by_first_stem.setdefault(first, []).append((slots, meaning))
        self.speller = Speller(listed)

    def find(self, typed: list[Token]) -> list[list[Match[M]]]:
        """In the order typed. A word serves one phrase, or several that fit the same words equally well."""
        chosen: dict[tuple[int, ...], list[Match[M]]] = {}
        taken: set[int] = set()
        for match in sorted(self._matches(typed), key=lambda match: match.rank):
            if taken.isdisjoint(match.places):
                chosen[match.places] = [match]
                taken.update(match.places)
            elif match.places in chosen and chosen[match.places][0].rank == match.rank:
                chosen[match.places].append(match)
        return [chosen[places] for places in sorted(chosen)]

    def _matches(self, typed: list[Token]) -> Iterator[Match[M]]:
        stems = {token.stem for token in typed}
        for start, token in enumerate(typed):
            for slots, meaning in self._by_first_stem.get(token.stem, ()):
                if not stems.isdisjoint(slots[-1].words) and (places := _fill(slots, typed, start)):
                    distance = sum(slot.distance(typed[place]) for place, slot in zip(places, slots, strict=True))
                    yield Match(places, distance, meaning)


def _fill(slots: tuple[_Slot, ...], typed: list[Token], start: int) -> tuple[int, ...]:
    """The place of the token in each slot, or nothing."""
    places = [start]
    for slot in slots[1:]:
        place = _next_place(slot, typed, places[-1])
        if place is None:
            return ()
        places.append(place)
    return tuple(places)


def _next_place(slot: _Slot, typed: list[Token], last: int) -> int | None:
    for place in range(last + 1, min(last + 2 + LONGEST_GAP, len(typed))):
        token = typed[place]
        if token.stem in slot.words:
            return place
        if token.clause != typed[last].clause or not (slot.after_gap or token.word in _SKIPPED):
            break
    return None


class Vocabulary:
    """Phrases and what each stands for."""

    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        self._phrases = Phrases(phrases)

    def read(self, text: str) -> list[str]:
        found = self._phrases.find(respelt(tokens(text), self._phrases.speller))
        return list(dict.fromkeys(match.meaning for alike in found for match in alike))
