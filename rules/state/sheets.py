"""The part of a character that belongs to its system."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from rules.base.model import HIGHEST_LEVEL, Count, Model, Name, Number
from rules.state.effects import Known

MOST_ROLES = 12
MOST_ABILITIES = 200
MOST_NUMBERS = 200
HIGHEST_SCORE = 30
USUAL_BASE_AC = "10 + Dex"

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fortitude", "reflex", "will"]


class IntrigueSheet(Model):
    system: Literal["intrigue"] = "intrigue"
    roles: dict[Name, Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]] = Field(min_length=1, max_length=MOST_ROLES)
    role_hp: dict[Name, Count]  # per level, kept here so that a role outlives its pack
    attack: Number
    defense: Number
    abilities: list[Known] = Field(default_factory=list, max_length=MOST_ABILITIES)
    rp: Count = 0
    rested: bool = False  # and no song has followed it yet

    @property
    def level(self) -> int:
        return sum(self.roles.values())

    def clamp(self) -> None:
        self.rp = min(self.rp, self.level)


def _all_six(scores: dict[Stat, int]) -> dict[Stat, int]:
    if missing := [stat for stat in get_args(Stat) if stat not in scores]:
        raise ValueError(f"it needs {', '.join(missing)} too")
    return {stat: scores[stat] for stat in get_args(Stat)}


class ScoredSheet(Model):
    """What the systems with six ability scores share."""

    scores: Annotated[dict[Stat, Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]], AfterValidator(_all_six)]
    proficiencies: list[Name] = Field(default_factory=list, max_length=40)

    def clamp(self) -> None:
        """Nothing here is spent or regained."""


class AfgSheet(ScoredSheet):
    system: Literal["afg"] = "afg"
    race: Name
    calling: Name
    class_stats: list[Stat] = Field(default_factory=list, max_length=6)
    resists: list[Name] = Field(default_factory=list, max_length=6)  # for a race that the book does not list


class ProtagonistSheet(ScoredSheet):
    system: Literal["protagonist"] = "protagonist"
    level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] = 1
    proficiency_bonus: Annotated[int, Field(ge=0, le=200)] | None = None  # overrides what the level gives
    saves: list[Save] = Field(default_factory=list, max_length=3)
    casting: Stat | None = None
    base_ac: Name = USUAL_BASE_AC


class CustomSheet(Model):
    """Of a game that a pack declares. It keeps numbers that the pack no longer has."""

    system: Literal["custom"] = "custom"
    stats: dict[Name, Number] = Field(default_factory=dict, max_length=MOST_NUMBERS)
    counters: dict[Name, Number] = Field(default_factory=dict, max_length=MOST_NUMBERS)

    def clamp(self) -> None:
        """A counter stays as it is when its limit falls."""


Sheet = Annotated[IntrigueSheet | AfgSheet | ProtagonistSheet | CustomSheet, Field(discriminator="system")]
