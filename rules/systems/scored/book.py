"""Races, classes and named DCs, read from their data file."""

import tomllib
from importlib import resources

from pydantic import Field

from rules.base import names
from rules.base.model import Model, checked_name
from rules.state.sheets import Stat
from rules.state.world import World

USUAL_CALLING = "Adventurer"


class Calling(Model):
    best: list[Stat]
    proficiencies: list[str]
    casting: Stat | None = None


class Difficulty(Model):
    dc: int
    name: str


class AfgLists(Model):
    races: dict[str, list[str]]
    race_spellings: dict[str, str]
    callings: dict[str, Calling]


class ProtagonistLists(Model):
    ranged_endings: tuple[str, ...] = ()  # for released callers; data/arms.toml has the names of weapons
    difficulties: list[Difficulty]
    callings: dict[str, Calling]


class Book(Model):
    afg: AfgLists
    protagonist: ProtagonistLists
    customary: dict[Stat, list[str]] = Field(default_factory=dict)


BOOK = Book.model_validate(tomllib.loads(resources.files("rules").joinpath("data/scored.toml").read_text("utf-8")))


def calling_named(world: World, typed: str, callings: dict[str, Calling]) -> tuple[str, Calling]:
    """Any name is a class. One that is not listed gets the usual picks."""
    if known := names.exactly(typed, ((name, name) for name in callings)):
        return known, callings[known]
    name = checked_name(typed[:1].upper() + typed[1:])
    world.card.note(f"{name} starts with an adventurer's picks. /character edit changes them.")
    return name, callings[USUAL_CALLING]
