"""The records of the games last played, good for as long as the database gives the same revision."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

MOST_BYTES = 24 << 20
BYTES_A_RECORD = 600  # beside its text: its key, and its line in the index


@dataclass(frozen=True)
class Cached:
    revision: int
    records: dict[str, str]  # never changed
    index: dict[str, Any]
    size: int


class GameCache:
    """Revisions are random, so one that was rolled back never comes again, and an entry need not await its commit."""

    def __init__(self) -> None:
        self._games: dict[int, Cached] = {}  # the least recently used first
        self._size = 0

    def get(self, game: int, revision: int) -> Cached | None:
        cached = self._games.get(game)
        if cached is None or cached.revision != revision:
            return None
        self._games[game] = self._games.pop(game)
        return cached

    def put(self, game: int, revision: int, records: dict[str, str], index: dict[str, Any]) -> Cached:
        size = BYTES_A_RECORD + sum(map(_size, records.values()))
        return self._keep(game, Cached(revision, records, index, size))

    def put_changed(self, game: int, revision: int, before: Cached, changes: Mapping[str, str | None]) -> Cached:
        records, size = dict(before.records), before.size
        for key, text in changes.items():
            size += _size(text) - _size(records.get(key))
            if text is None:
                records.pop(key, None)
            else:
                records[key] = text
        return self._keep(game, Cached(revision, records, before.index, size))

    def _keep(self, game: int, cached: Cached) -> Cached:
        self.drop(game)
        self._games[game] = cached
        self._size += cached.size
        while self._size > MOST_BYTES:
            self.drop(next(iter(self._games)))
        return cached

    def drop(self, game: int) -> None:
        if cached := self._games.pop(game, None):
            self._size -= cached.size


def _size(text: str | None) -> int:
    return 0 if text is None else len(text) + BYTES_A_RECORD
