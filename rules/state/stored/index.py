"""A few fields of each record of one kind, kept from one action to the next so that a list of them loads none."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Generic, TypeVar

from rules.base import names
from rules.state.actors import Listed

L = TypeVar("L", bound=Listed)


class Index(Generic[L]):
    def __init__(self, kind: str, listing: type[L]) -> None:
        self.lines: dict[str, L] = {}  # by key
        self.called: dict[str, set[str]] = {}  # keys, by their names' spelling
        self._prefix = f"{kind}:"
        self._listing = listing
        self._seen: dict[str, str] = {}

    def catch_up(self, texts: Mapping[str, str]) -> None:
        """Only a record whose text has changed since the last look is read again."""
        for key in differing(self._seen, texts):
            self._forget(key)
            if key in texts:
                if key.startswith(self._prefix):
                    line = self.lines[key] = self._listing.model_validate_json(texts[key])
                    self.called.setdefault(names.spelling(line.name), set()).add(key)
                self._seen[key] = texts[key]

    def _forget(self, key: str) -> None:
        self._seen.pop(key, None)
        if line := self.lines.pop(key, None):
            spelt = names.spelling(line.name)
            self.called[spelt].remove(key)
            if not self.called[spelt]:
                del self.called[spelt]


class Keys(dict[str, list[str]]):
    """By kind, each worked out when first asked for. They are shared, and never changed."""

    def __init__(self, stored: list[str]) -> None:
        self.stored = stored
        self._sorted = sorted(stored)

    def __missing__(self, kind: str) -> list[str]:
        # A semicolon sorts right after a colon.
        first, last = bisect_left(self._sorted, f"{kind}:"), bisect_left(self._sorted, f"{kind};")
        return self.setdefault(kind, sorted(self._sorted[first:last], key=len))


def differing(one: Mapping[str, str], other: Mapping[str, str]) -> set[str]:
    """The keys whose texts are not the same."""
    return {key for key, _ in one.items() ^ other.items()}
