"""Characters and NPCs."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from rules.base.model import HIGHEST_DIFF, Count, Link, Model, Name, Number, Prose, Purse, Sparse
from rules.content.moves import MOST_MOVES, Move, Moves
from rules.content.parts import Amount, Names
from rules.state.effects import Effect, Item, Rider
from rules.state.rolls import Exchange
from rules.state.sheets import IntrigueSheet, Sheet, Stat

MOST_LOANS = 10
MOST_EFFECTS = 60
MOST_GEAR = 100


class Recent(Model):
    """Conveniences. A change here never stands in the way of an undo."""

    weapon: str = ""
    target: str | None = None
    scores: dict[str, Stat] = Field(default_factory=dict)  # by skill
    exchanges: dict[str, Exchange] = Field(default_factory=dict)


class Coming(Model):
    """An NPC's move, on its way to one target."""

    foe: str
    move: Move

    @property
    def rider(self) -> Rider | None:
        move = self.move
        return Rider(condition=move.condition, duration=move.duration, source=self.foe) if move.condition else None


class Figure(Model):
    """What a list shows of anyone."""

    id: str = ""
    name: Name
    owner: int | None = None
    hp: Count = 0
    max_hp: Count = 0  # 0: hit points are not kept
    dead: bool = False

    @property
    def down(self) -> bool:
        return self.dead or (self.max_hp > 0 and self.hp == 0)

    @property
    def foe(self) -> bool:
        return False

    @property
    def known(self) -> bool:
        """Whether players' lists and suggestions hold this one."""
        return True

    @property
    def concealed(self) -> bool:
        """Whether, for players, this one does not exist."""
        return False

    @property
    def players(self) -> list[int]:
        return [] if self.owner is None else [self.owner]


class Actor(Figure):
    note: Prose = ""
    effects: dict[str, Effect] = Field(default_factory=dict, max_length=MOST_EFFECTS)
    gear: dict[str, Item] = Field(default_factory=dict, max_length=MOST_GEAR)
    facing: Sparse[list[Coming]] = Field(default_factory=list)  # moves that wait on its roll
    money: Sparse[Purse] = Field(default_factory=dict)
    recent: Recent = Field(default_factory=Recent)
    portrait: Sparse[Link] = ""

    @property
    def absent(self) -> bool:
        return False


class Character(Actor):
    sheet: Sheet
    trackers: dict[str, Count] = Field(default_factory=dict)
    lent_to: list[int] = Field(default_factory=list, max_length=MOST_LOANS)
    retired: bool = False
    levels_granted: Count = 0
    away: Sparse[bool] = False

    @property
    def absent(self) -> bool:
        return self.away

    @property
    def players(self) -> list[int]:
        return [*super().players, *self.lent_to]

    @property
    def ability_ids(self) -> list[str]:
        return [known.id for known in self.sheet.abilities] if isinstance(self.sheet, IntrigueSheet) else []


class Prepared(Figure):
    """Someone whom the GM can have ready before the table knows of them."""

    unmet: Sparse[bool] = False  # it has been in no fight and on no public card
    hidden: Sparse[bool] = False

    @property
    def known(self) -> bool:
        return not (self.unmet or self.hidden)

    @property
    def concealed(self) -> bool:
        return self.hidden


class Npc(Prepared, Actor):
    diff: Annotated[int, Field(ge=0, le=HIGHEST_DIFF)] = 1
    damage: Amount | None = None  # these two override what Diff gives
    tn: Number | None = None  # in the other systems, AC
    attacks: Annotated[int, Field(ge=0, le=10)] = 1
    bonus: Number = 0  # in the other systems: on its own rolls
    initiative: Number = 0
    speed: Count | None = None
    traits: Names = Field(default_factory=list)
    moves: Sparse[Moves] = Field(default_factory=list)
    recharging: Sparse[dict[Name, Count]] = Field(default_factory=dict, max_length=MOST_MOVES)  # move: rounds left
    ally: bool = False
    summoner: str | None = None
    spawned: bool = False  # made for one fight, so a later one may take its name
    notes: Sparse[Prose] = ""  # the GM's alone

    @property
    def foe(self) -> bool:
        return not self.ally


class Stash(Model):
    """The party's common purse and pack."""

    name: ClassVar[str] = "The stash"

    money: Purse = Field(default_factory=dict)
    gear: dict[str, Item] = Field(default_factory=dict, max_length=MOST_GEAR)


Holder = Actor | Stash


class Listed(Figure):
    """Someone's line in the index, which actions share and so never change."""

    model_config = ConfigDict(extra="ignore", frozen=True)
    __setattr__ = BaseModel.__setattr__


class _ListedAbility(BaseModel, frozen=True):
    id: str = ""


class _ListedSheet(BaseModel, frozen=True):
    abilities: list[_ListedAbility] = Field(default_factory=list)


class ListedCharacter(Listed):
    sheet: _ListedSheet
    lent_to: list[int] = Field(default_factory=list)
    retired: bool = False
    levels_granted: int = 0
    facing: list[Coming] = Field(default_factory=list)

    @property
    def players(self) -> list[int]:
        return [*super().players, *self.lent_to]

    @property
    def ability_ids(self) -> list[str]:
        return [known.id for known in self.sheet.abilities]


class ListedNpc(Prepared, Listed):
    ally: bool = False
    summoner: str | None = None

    @property
    def foe(self) -> bool:
        return not self.ally
