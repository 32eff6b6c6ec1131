"""The procedures' numbers, read from their data file."""

import tomllib
from collections.abc import Sequence
from importlib import resources
from typing import TypeVar

from rules.base.model import Model
from rules.content.parts import Form, Span
from rules.state.scenes import Style


class Band(Model):
    to: int


class Budget(Band):
    questions: int
    each: Span = Span()


class Pace(Band):
    text: str
    evader: float = 0
    pursuer: float = 0


class Hit(Model):
    """One thing that a hit in a duel may do."""

    label: str
    text: str
    damage: int = 0
    leaves: str = ""
    disarms: bool = False
    ends: bool = False


class Investigations(Model):
    topic: str
    bands: list[Budget]
    prompts: dict[str, str]


class Chases(Model):
    speed: int
    start: float
    escape: int
    nudges: list[int]
    bands: list[Pace]


class Duels(Model):
    styles: dict[Style, Form]
    outcomes: dict[str, Hit]


class Book(Model):
    investigation: Investigations
    chase: Chases
    duel: Duels


BOOK = Book.model_validate(tomllib.loads(resources.files("rules").joinpath("data/procedures.toml").read_text("utf-8")))

B = TypeVar("B", bound=Band)


def band_of(total: int, bands: Sequence[B]) -> B:
    """A total past either end counts as that end."""
    return next((band for band in bands if total <= band.to), bands[-1])
