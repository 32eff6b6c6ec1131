"""Dice that show the faces a test chose."""

from rules import dice

VALUES = {"attack": 5, "level": 3, "str": -1, "magicuser": 4}


class OutOfFaces(Exception):
    def __init__(self, faces):
        self.faces = faces


class Scripted:
    def __init__(self, faces):
        self.left = list(faces)

    def draw(self, count, sides, lowest=1):
        possible = range(lowest, lowest + sides)
        if count > len(self.left):
            raise OutOfFaces(possible)
        drawn, self.left = self.left[:count], self.left[count:]
        assert all(face in possible for face in drawn)
        return drawn


def rolled(text, *faces):
    """The results of a roll that must draw exactly these faces."""
    source = Scripted(faces)
    results = dice.roll(dice.parse(text), source, VALUES)
    assert not source.left
    return results
