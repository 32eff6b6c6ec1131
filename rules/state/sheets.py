"""The part of a character that belongs to its system."""

from typing import Annotated, Literal

from pydantic import Field

from rules.model import Count, Model, Name, Number
from rules.state.effects import Known

HIGHEST_LEVEL = 500
MOST_ABILITIES = 200


class IntrigueSheet(Model):
    system: Literal["intrigue"] = "intrigue"
    roles: dict[Name, Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]] = Field(min_length=1, max_length=12)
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


Sheet = IntrigueSheet
