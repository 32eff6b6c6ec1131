"""Dice that a test can load."""

import random
from collections import deque


class ScriptedDice:
    """A `rules.dice.Source`: scripted faces first, then seeded random ones."""

    def __init__(self, complain):
        self.waiting = deque()
        self._complain = complain
        self._random = random.Random(0)
        self._d20 = None

    def script(self, *faces):
        self.waiting.extend(faces)

    def always(self, face):
        """Make every d20 that is not scripted show this face; None makes it random again."""
        self._d20 = face

    def draw(self, count, sides, lowest=1):
        return [self._face(range(lowest, lowest + sides)) for _ in range(count)]

    def _face(self, faces):
        if self.waiting:
            face = self.waiting.popleft()
            if face in faces:
                return face
            self._complain(f"the scripted face {face} came up on a d{len(faces)}")
        if self._d20 is not None and len(faces) == 20:
            return self._d20
        return self._random.choice(faces)
