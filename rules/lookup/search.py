"""Finding an entry of any kind: by name, by the start of one, by words in its text, or through a typo."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.base import names
from rules.content.declared import DeclaredMove, DeclaredRoll
from rules.content.packs import Ability, Creature, Entry, Table, Topic, Tracker
from rules.content.shelves import Content, Shelf
from rules.content.vocabulary import topics

LETTERS_PER_SLIP = 4
SHARED_ROOT = 5  # letters, as in invisible and invisibility
LEAST_LIKENESS = 70  # percent
_ENDINGS = ("ing", "ed", "es", "s", "e")
_FILLER = frozenset(("a", "an", "the", "of", "to", "how", "do", "does", "i", "is", "what", "work", "works"))


def shelves(content: Content) -> dict[str, Shelf[Any]]:
    """By heading, in the order in which namesakes are shown."""
    return {
        "Rules": content.rules,
        "Stats": content.stats,
        "Counters": content.counters,
        "Moves": content.moves,
        "Rolls": content.rolls,
        "Roles": content.roles,
        "Abilities": content.abilities,
        "Conditions": content.conditions,
        "Trackers": content.trackers,
        "Weapons": content.weapons,
        "Armor": content.armor,
        "Ranges": content.ranges,
        "Tables": content.tables,
        "Creatures": content.creatures,
        "Topics": content.topics,
    }


@dataclass(frozen=True, eq=False)
class Page:
    kind: str
    entry: Entry
    title: str  # the name, with what tells it from its namesakes

    @cached_property
    def names(self) -> list[str]:
        """A topic's aliases are everyday words, so they count as its text."""
        return [self.entry.name, self.title, *([] if isinstance(self.entry, Topic) else self.entry.aliases)]

    @cached_property
    def passages(self) -> list[str]:
        entry = self.entry
        passages = [entry.text, entry.ruling, entry.house_rule]
        if isinstance(entry, Table):
            passages += [f"{row.name}: {row.text}" if row.name else row.text for row in entry.rows]
        elif isinstance(entry, Tracker):
            passages += [entry.crisis, entry.relief]
        elif isinstance(entry, Ability):
            passages.append(entry.gm)
        elif isinstance(entry, DeclaredRoll):
            passages += [f"{band.name}: {band.text}" if band.text else band.name for band in entry.outcomes]
        elif isinstance(entry, DeclaredMove):
            passages += entry.results.values()
        elif isinstance(entry, Topic):
            passages.append(", ".join(entry.aliases))
        return [passage for passage in passages if passage]

    @cached_property
    def name_stems(self) -> set[str]:
        return stems(" ".join([self.entry.name, *self.names[2:]]))

    @cached_property
    def stems(self) -> set[str]:
        return self.name_stems | stems(" ".join(self.passages))


def stems(text: str) -> set[str]:
    return set(map(_stem, topics.words(text)))


def _stem(word: str) -> str:
    ending = next((end for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), "")
    if word.endswith("ss"):
        return word
    stem = word.removesuffix(ending)
    return stem[:-1] if ending in ("ing", "ed") and stem[-1] == stem[-2] and stem[-1] not in "lsfz" else stem


def sought(typed: str) -> set[str]:
    return {_stem(word) for word in topics.words(typed) if word not in _FILLER}


@lru_cache(maxsize=64)
def pages_of(content: Content) -> list[Page]:
    entries = [(shelf.noun, entry) for shelf in shelves(content).values() for entry in shelf]
    shared = Counter(names.fold(entry.name) for _, entry in entries)
    shared_in_kind = Counter((kind, names.fold(entry.name)) for kind, entry in entries)
    pages = []
    for kind, entry in entries:
        name, mark = names.fold(entry.name), kind
        if shared_in_kind[kind, name] > 1:
            mark = entry.roles[0].split("/")[-1] if isinstance(entry, Ability) and entry.roles else entry.id
        pages.append(Page(kind, entry, f"{entry.name} ({mark})" if shared[name] > 1 else entry.name))
    return pages


def named(typed: str, pages: Iterable[Page]) -> list[Page]:
    key = names.fold(typed)
    alike = [page for page in pages if key in map(names.fold, page.names)]
    return [page for page in alike if names.spelling(typed) in map(names.spelling, page.names)] or alike


def closest(typed: str, pages: list[Page]) -> tuple[list[Page], list[Page]]:
    """With no exact name: the pages that fit best, and the others that are near or that mention the words."""
    wanted = sought(typed)
    mentioning, resembling = _mentioning(wanted, pages), _resembling(typed, pages)
    of_that_stem = [page for page in mentioning if stems(page.entry.name) == wanted]
    best = (
        _nearest(typed, of_that_stem)
        # An example creature's name is a description: "undead" does not mean the Undead Archmage.
        or [page for page in pages if not isinstance(page.entry, Creature) and _starts(typed, [page.entry.name])]
        or ([] if any(wanted <= page.name_stems for page in mentioning) else _nearest(typed, resembling))
        or mentioning
        or [page for page in pages if _starts(typed, page.names)]
        or _misspelt(typed, pages)
        or _mentioning(_respelt(wanted, pages), pages)
    )
    return best, [page for page in dict.fromkeys([*of_that_stem, *resembling, *mentioning]) if page not in best]


def _slips(typed: str, page: Page) -> int:
    return min(OSA.distance(names.fold(typed), names.fold(name)) for name in page.names)


def _nearest(typed: str, pages: list[Page]) -> list[Page]:
    fewest = min((_slips(typed, page) for page in pages), default=0)
    return [page for page in dict.fromkeys(pages) if _slips(typed, page) == fewest]


def _resembling(typed: str, pages: list[Page]) -> list[Page]:
    """Those with a name of the same root, the nearest first."""
    key = names.fold(typed)

    def resembles(name: str) -> bool:
        return name[:SHARED_ROOT] == key[:SHARED_ROOT] and fuzz.ratio(key, name) >= LEAST_LIKENESS

    found = [page for page in pages if any(map(resembles, map(names.fold, page.names)))]
    return sorted(found, key=lambda page: _slips(typed, page))


def _starts(typed: str, titles: list[str]) -> bool:
    key = names.fold(typed)
    return bool(key) and any(names.fold(title).startswith(key) for title in titles)


def _mentioning(wanted: set[str], pages: list[Page]) -> list[Page]:
    """Those that hold every word, and first the ones that hold them in a name."""
    found = [page for page in pages if wanted and wanted <= page.stems]
    return sorted(found, key=lambda page: not wanted <= page.name_stems)


def _misspelt(typed: str, pages: list[Page]) -> list[Page]:
    """Those whose name is the fewest slips away, if that is few enough."""
    slips = {page: _slips(typed, page) for page in pages}
    allowed = min([len(names.fold(typed)) // LETTERS_PER_SLIP, *slips.values()])
    return [page for page, count in slips.items() if count <= allowed]


def _respelt(wanted: set[str], pages: list[Page]) -> set[str]:
    """Each long word, as one in the text that is a single slip from it."""
    known = sorted({stem for page in pages for stem in page.stems})
    respelt = set()
    for word in wanted:
        near = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1)
        respelt.add(near[0] if near and len(word) > LETTERS_PER_SLIP else word)
    return respelt
