"""Parsed records that an action has finished with, for the next one that finds the same text stored.

A spare has one holder at a time, so an action may change it freely. One that fails simply gives nothing back.
"""

from rules.base.model import Model

MOST_CHARACTERS = 1 << 20  # of their texts; parsed, they take about twelve times as many bytes


class Spares:
    def __init__(self) -> None:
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
        while self._size > MOST_CHARACTERS:
            self.take(next(iter(self._by_text)))


SPARES = Spares()
