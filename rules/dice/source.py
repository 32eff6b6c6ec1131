"""Where faces come from."""

import random
from functools import cache
from typing import Protocol

_BYTE = 256


class Source(Protocol):
    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        """`count` faces, each from `lowest` to `lowest + sides - 1`."""


@cache
def _byte_tables(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the top bytes to throw away because they would favor the low faces."""
    return bytes(byte % sides for byte in range(_BYTE)), bytes(range(_BYTE - _BYTE % sides, _BYTE))


class RandomSource:
    """Fair dice. It asks for a whole pool's bytes at once, since each request to `SystemRandom` is a system call."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if sides > _BYTE:
            return [self._rng.randrange(sides) + lowest for _ in range(count)]
        faces, biased = _byte_tables(sides)
        drawn = b""
        while len(drawn) < count:
            drawn += self._rng.randbytes(count - len(drawn)).translate(faces, biased)
        return [face + lowest for face in drawn]
