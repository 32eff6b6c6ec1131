"""The dice of one action."""

import re
from collections import deque

from pydantic import Field

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import shortened
from rules.dice import Source


class Tape(Model):
    """The faces that an action drew, by size of die, so that Fix can draw them again."""

    faces: dict[int, list[int]] = Field(default_factory=dict)
    spare: list[int] = Field(default_factory=list)
    by_hand: bool = False


def read_faces(rolled: str) -> list[int]:
    words = re.split(r"[\s,;]+", rolled.replace("−", "-").strip(" ,;"))
    for word in words:
        if not re.fullmatch(r"[+-]?\d{1,7}", word):
            raise Refusal(f"“{shortened(word, 20)}” is not a face. Give rolled as numbers with spaces, such as 12 4.")
    return [int(word) for word in words]


class Cup:
    """Gives faces from an earlier tape first, then those entered by hand, then the bot's own."""

    def __init__(self, source: Source, earlier: Tape | None = None) -> None:
        self._source = source
        self._earlier = earlier or Tape()
        self._faces = {sides: list(faces) for sides, faces in self._earlier.faces.items()}
        self._drawn: dict[int, int] = {}
        self._entered = deque(self._earlier.spare)
        self._unlogged = 0
        self.by_hand = self._earlier.by_hand

    def draw(self, count: int, sides: int, lowest: int = 1, *, by_hand: bool = True) -> list[int]:
        start, known = self._drawn.get(sides, 0), self._faces.setdefault(sides, [])
        faces = [face + lowest - 1 for face in known[start : start + count]]
        replayed = len(faces)
        self._unlogged += replayed if self._earlier.by_hand else 0
        while by_hand and self._entered and len(faces) < count:
            faces.append(self._take_entered(sides, lowest))
        if len(faces) < count:
            faces += self._source.draw(count - len(faces), sides, lowest)
        known += [face - lowest + 1 for face in faces[replayed:]]
        self._drawn[sides] = start + count
        return faces

    def one(self, sides: int) -> int:
        return self.draw(1, sides)[0]

    def claim_entered(self, most: int) -> int:
        """How many of the next `most` faces to be logged were entered by hand."""
        claimed = min(most, self._unlogged)
        self._unlogged -= claimed
        return claimed

    def go_on_from(self, other: "Cup") -> None:
        """After another has had the use of the entered faces."""
        self._entered = other._entered
        self.by_hand |= other.by_hand

    @property
    def tape(self) -> Tape:
        return Tape(faces=self._faces, spare=list(self._entered), by_hand=self.by_hand)

    def _take_entered(self, sides: int, lowest: int) -> int:
        face = self._entered.popleft()
        if not lowest <= face < lowest + sides:
            raise Refusal(
                f"A d{sides} cannot show {face}: it runs from {lowest} to {lowest + sides - 1}. "
                "Give the faces in the order needed, every d20 first."
            )
        self.by_hand = True
        self._unlogged += 1
        return face
