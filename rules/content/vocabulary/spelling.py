"""Word endings and typos."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources

from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer

SHORTEST_REPAIRED = 4
SHORTEST_WITH_ANY_SLIP = 5  # a shorter word may only have two letters swapped, or one left out
SHORTEST_WITH_TWO_SLIPS = 8
_STEMMER = Stemmer("english", maxCacheSize=0)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The stemmer gives "bluf" for "bluffing", but leaves "bluff" whole."""
    root: str = _STEMMER.stemWord(word)
    return root[:-1] if root.endswith("ff") else root


@cache
def _english_stems() -> frozenset[str]:
    listed = resources.files("rules").joinpath("data", "english", "words.txt").read_text("utf-8")
    return frozenset(map(stem.__wrapped__, listed.split()))


class Speller:
    """Repairs typos of some words. An English word is never a typo: "fight" is not "fright"."""

    def __init__(self, words: Iterable[str]) -> None:
        self._english = _english_stems()
        self._stems: set[str] = set()
        # People rarely miss a word's first letter.
        self._by_initial: dict[str, dict[str, str]] = {}  # word: stem
        for word in sorted(words):
            self._stems.add(stem(word))
            if len(word) >= SHORTEST_REPAIRED:
                self._by_initial.setdefault(word[0], {})[word] = stem(word)

    def doubts(self, word: str) -> bool:
        known = stem(word) in self._stems or stem(word) in self._english
        return not known and len(word) >= SHORTEST_REPAIRED and word.isalpha()

    def meant(self, typo: str) -> str | None:
        """The nearest word, unless an unrelated one is as near."""
        if typo.endswith("in") and stem(f"{typo}g") in self._stems:
            return f"{typo}g"
        stems = self._by_initial.get(typo[0], {})
        listed = list(stems)
        near = _within(typo, listed, 1)
        if not near and len(stem(typo)) >= SHORTEST_WITH_ANY_SLIP:
            near = [word for _, _, word in process.extract(stem(typo), stems, scorer=OSA.distance, score_cutoff=1)]
        if not near and len(typo) >= SHORTEST_WITH_TWO_SLIPS:
            near = [word for word in _within(typo, listed, 2) if len(word) >= SHORTEST_WITH_TWO_SLIPS]
        swapped = [word for word in near if sorted(word) == sorted(typo)]
        longer = [word for word in near if len(word) > len(typo)]
        likeliest = swapped or longer or (near if len(typo) >= SHORTEST_WITH_ANY_SLIP else [])
        return likeliest[0] if likeliest and _related(likeliest) else None


def _within(typo: str, listed: list[str], slips: int) -> list[str]:
    return [word for word, _, _ in process.extract(typo, listed, scorer=OSA.distance, score_cutoff=slips)]


def _related(words: list[str]) -> bool:
    root = min(map(stem, words), key=len)
    return all(stem(word).startswith(root) for word in words)
