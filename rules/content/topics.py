"""Reading free text for what a roll is about."""

import re
from collections.abc import Iterable, Iterator

from rules.base.names import fold

LONGEST_PHRASE = 5


def words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+(?:['’][^\W_]+)?", text)]


def _inflections(word: str) -> Iterator[str]:
    yield from (word, word + "s", word + "ly")
    if len(word) < 3:
        return
    if word.endswith("e"):
        yield from (word + "d", word[:-1] + "ing")
    elif word.endswith("y") and word[-2] not in "aeiou":
        yield from (word[:-1] + "ies", word[:-1] + "ied", word + "ing")
    else:
        yield from (word + "es", word + "ed", word + "ing", word + word[-1] + "ed", word + word[-1] + "ing")
    if word.endswith("ie"):
        yield word[:-2] + "ying"


class Vocabulary:
    """Phrases and what each stands for, found by whole word with plain inflections."""

    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        exact: dict[tuple[str, ...], dict[str, None]] = {}
        inflected: dict[tuple[str, ...], dict[str, None]] = {}
        for phrase, meaning in phrases:
            base = words(phrase)
            exact.setdefault(tuple(base), {})[meaning] = None
            for place in {0, len(base) - 1} if base else ():
                for form in _inflections(base[place]):
                    inflected.setdefault((*base[:place], form, *base[place + 1 :]), {})[meaning] = None
        # A listed word keeps its own meaning: "charming" is no form of "charm".
        self._meanings = inflected | exact

    def read(self, text: str) -> list[str]:
        """The longest phrase at each place wins, so "falling rocks" is not read as a fall."""
        typed, at = words(text), 0
        found: dict[str, None] = {}
        while at < len(typed):
            size = next((n for n in range(LONGEST_PHRASE, 0, -1) if tuple(typed[at : at + n]) in self._meanings), 1)
            found |= self._meanings.get(tuple(typed[at : at + size]), {})
            at += size
        return list(found)
