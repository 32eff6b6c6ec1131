"""The dice of one action."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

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
    # Dice with a purpose of their own, by purpose and size. Version 1 had none: it kept all its dice in `faces`.
    apart: dict[str, dict[int, list[int]]] | None = None
    entered: dict[str, int] = Field(default_factory=dict)  # how many of a row's first faces came by hand

    @property
    def drew(self) -> bool:
        return bool(self.faces or self.apart)


_BLANK = Tape()


def read_faces(rolled: str) -> list[int]:
    words = re.split(r"[\s,;]+", rolled.replace("−", "-").strip(" ,;"))
    for word in words:
        if not re.fullmatch(r"[+-]?\d{1,7}", word):
            raise Refusal(f"“{shortened(word, 20)}” is not a face. Give rolled as numbers with spaces, such as 12 4.")
    return [int(word) for word in words]


def not_needed(faces: Sequence[int]) -> list[str]:
    return [f"Not needed: {shortened(' '.join(map(str, faces)), 40)}"] if faces else []


class Cup:
    """Gives faces from an earlier tape first, then those entered by hand, then the bot's own."""

    def __init__(self, source: Source, earlier: Tape | None = None) -> None:
        earlier = earlier or _BLANK
        self._source = source
        self._in_one_row = earlier.apart is None and bool(earlier.faces)
        self._faces: dict[str, dict[int, list[int]]] = {"": {}}
        if earlier.drew:
            for purpose, held in {"": earlier.faces, **(earlier.apart or {})}.items():
                self._faces[purpose] = {sides: list(row) for sides, row in held.items()}
        self._by_hand = dict(earlier.entered)
        self._drawn: dict[str, int] = {}
        self._entered = deque(earlier.spare)
        self._purpose = ""
        self._unlogged = 0
        self.by_hand = earlier.by_hand

    @contextmanager
    def apart(self, purpose: str) -> Iterator[None]:
        """So that a Fix which adds or drops these dice moves no face to another die."""
        outer = self._purpose
        self._purpose = outer if self._in_one_row else f"{outer}/{purpose}"
        try:
            yield
        finally:
            self._purpose = outer

    def draw(self, count: int, sides: int, lowest: int = 1, *, by_hand: bool = True) -> list[int]:
        row = f"{self._purpose} d{sides}"
        start, known = self._drawn.get(row, 0), self._faces.setdefault(self._purpose, {}).setdefault(sides, [])
        faces = [face + lowest - 1 for face in known[start : start + count]]
        replayed = len(faces)
        were_entered = len(known) * self.by_hand if self._in_one_row else self._by_hand.get(row, 0)
        self._unlogged += min(max(were_entered - start, 0), replayed)
        while by_hand and self._entered and len(faces) < count:
            faces.append(self._take_entered(sides, lowest))
            self._by_hand[row] = start + len(faces)
        if len(faces) < count:
            faces += self._source.draw(count - len(faces), sides, lowest)
        known += [face - lowest + 1 for face in faces[replayed:]]
        self._drawn[row] = start + count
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
    def unused(self) -> list[str]:
        """A remark on the entered faces that no die took, if there are any."""
        return not_needed(self._entered)

    @property
    def drew(self) -> bool:
        """As its `tape` would say."""
        return any(self._faces.values())

    @property
    def tape(self) -> Tape:
        apart = None if self._in_one_row else {purpose: held for purpose, held in self._faces.items() if purpose}
        spare = list(self._entered)
        return Tape(faces=self._faces[""], spare=spare, by_hand=self.by_hand, apart=apart, entered=self._by_hand)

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
