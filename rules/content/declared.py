"""The sections with which a pack declares a whole game. `rules.systems.custom` checks and plays them.

The descriptions are what an editor shows, by way of the published schema.
"""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from rules.base.model import Model, Name, Number, Prose
from rules.content.entry import Entry
from rules.content.parts import NUMBER_AS_TEXT, Names

LARGEST_STAT = 1000
MOST_BANDS = 12

Formula = Annotated[str, Field(min_length=1, max_length=200), NUMBER_AS_TEXT]
Small = Annotated[int, Field(ge=-LARGEST_STAT, le=LARGEST_STAT)]
Marks = Annotated[dict[Name, Small], Field(max_length=8)]
BandKind = Literal["fumble", "failure", "partial", "success", "critical"]  # worst first


class Example(Model):
    """The character that anyone can borrow."""

    name: Name = "Alex"
    stats: dict[Name, Small] = Field({}, description="Those left out take their defaults")


class GameRules(Model):
    """With this section, a pack declares a whole game, and /game start file: takes it."""

    roll: Name = Field(description="The roll that /check makes")
    save: Name | None = Field(None, description="The roll, move or stat of /save. Default: as /check")
    attack: Name | None = Field(None, description="The roll, move or stat of /attack. Default: as /check")
    initiative: Name | None = Field(None, description="The roll, move or stat that orders a fight, highest first")
    hp: Formula | None = Field(None, description='A character\'s hit points, such as "10+@might". Default: none')
    example: Example = Example()


class Declared(Entry):
    """An entry that only a declared game has."""


class Stat(Declared):
    """A number on every sheet, which is rolled."""

    min: Small = 0
    max: Small = 100
    default: Small | None = Field(None, description="What a new character has. Default: 0, or the nearest to it")

    @property
    def usual(self) -> int:
        return min(max(0, self.min), self.max) if self.default is None else self.default

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"min is {self.min}, which is more than max, {self.max}")
        if not self.min <= self.usual <= self.max:
            raise ValueError(f"default is {self.default}, and should be from min to max, {self.min} to {self.max}")
        return self


class Counter(Declared):
    """A number on every sheet, which is spent or marked with /tracker."""

    min: Number = 0
    max: Formula | None = Field(None, description='A number, or a formula of stats such as "6+@cool". Default: none')
    start: Formula | None = Field(None, description='A number, a formula of stats, or "max". Default: 0')
    penalty_at: Number | None = Field(None, description="From this number up, penalty counts on rolls")
    penalty: Small = Field(-1, description="What it adds to STAT from penalty_at")
    topics: Names = Field([], description="The stats, moves, rolls or topics that penalty is on. Default: all")
    full: Prose = Field("", description="Said when it reaches max")

    @model_validator(mode="after")
    def _penalty_has_a_start(self) -> Self:
        if self.penalty_at is None and (self.penalty != -1 or self.topics):
            raise ValueError("a penalty needs penalty_at, the number from which it counts")
        return self


class Faces(Model):
    """At least `count` of all the dice thrown show `of`."""

    of: Small
    count: Annotated[int, Field(ge=1, le=20)] = 1


class Band(Model):
    """An outcome. It fits when all its conditions hold."""

    model_config = ConfigDict(serialize_by_alias=True)

    name: Name
    kind: BandKind = Field(alias="is", description="A partial counts as a success, where only that matters")
    up_to: Formula | None = Field(None, description='The highest total: a number, or a formula such as "TN-1"')
    faces: Faces | None = None
    beats: Annotated[int, Field(ge=1, le=10)] | None = Field(
        None, description="The total is higher than at least so many of the roll's `against` dice"
    )
    matched: bool = Field(False, description="The roll's `against` dice all show the same")
    text: Prose = ""
    marks: Marks = Field({}, description="What it adds to the roller's counters or trackers")

    @property
    def looks_at_dice(self) -> bool:
        return bool(self.faces or self.beats or self.matched)


class Push(Model):
    """A button that throws some of the dice again, once."""

    keep: list[Small] = Field([], max_length=20, description="Dice that show one of these faces stay")
    marks: Marks = Field({}, description="What pushing adds to the roller's counters or trackers")
    for_each: Small | None = Field(None, description="Make the marks once for each die that ends on this face")


class DeclaredRoll(Declared):
    """Dice, and what their result means."""

    dice: Formula = Field(description='Such as "2d6+STAT". STAT is BASE, the stat alone, plus BONUS, all the rest')
    at_zero: Formula | None = Field(None, description="The dice for a STAT of 0 or less")
    against: Formula | None = Field(None, description='Dice such as "2d10", each of which the total may beat')
    tn: Number | None = Field(None, description="TN, where the tn option is left out")
    stat: Name | None = Field(None, description="The stat, where none is named")
    push: Push | None = None
    outcomes: list[Band] = Field([], max_length=MOST_BANDS, description="The first that fits. The last has no bound")


class DeclaredMove(Declared):
    """A named roll for /check what:, with its own words for each outcome."""

    stat: Name | None = Field(None, description="Default: the roll's, or the player names one")
    roll: Name | None = Field(None, description="Default: the game's")
    results: dict[Name, Prose] = Field({}, max_length=MOST_BANDS, description="Words for outcomes, by their names")
