"""Parsed records that an action has finished with, for the next one that finds the same text stored.

A spare has one holder at a time, so an action may change it freely. One that fails simply gives nothing back.
"""

from rules.base.model import Model

# Sizes are in characters of the records' texts. Parsed, they take about twelve times as many bytes.
CROWD = 1 << 18  # in one action, such as one in a huge fight


class Spares:
    def __init__(self, room: int) -> None:
        self._room = room
        self._by_text: dict[str, Model] = {}  # the oldest first
        self._size = 0

    def take(self, text: str) -> Model | None:
        if spare := self._by_text.pop(text, None):
            self._size -= len(text)
        return spare

    def give(self, text: str, record: Model) -> None:
        """It must be just what the text would be read as, and share no part with another."""
        if self._by_text.pop(text, None) is None:
            self._size += len(text)
        self._by_text[text] = record
        while self._size > self._room:
            self.take(next(iter(self._by_text)))


_OF_PLAY = Spares(1 << 20)
_OF_CROWDS = Spares(4 << 20)  # apart, so that they push out no other game's


def take(text: str) -> Model | None:
    return _OF_PLAY.take(text) or _OF_CROWDS.take(text)


def give(records: dict[str, Model]) -> None:
    """All of one action's, by text."""
    spares = _OF_CROWDS if sum(map(len, records)) > CROWD else _OF_PLAY
    for text, record in records.items():
        spares.give(text, record)
