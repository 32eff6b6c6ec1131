"""What a character or an NPC carries: effects and gear. Each holds its own numbers, so no pack is needed to read it."""

from functools import partial
from operator import eq
from typing import Annotated, Literal

from pydantic import Field

from rules.base.model import LARGEST_NUMBER, Count, Model, Name, Number, Prose, Sparse
from rules.content.durations import LONGEST
from rules.content.packs import Mode
from rules.content.parts import Amount, Form, LastingParts

DOSE = "item"  # in place of a role: the effect is a dose on a weapon
Rounds = Annotated[int, Field(ge=0, le=LONGEST)]


class Known(Model):
    """An ability on a sheet. With no id it is the player's own, and `text` describes it."""

    name: Name
    id: str = Field("", max_length=60)
    role: Name
    text: Prose = ""
    level: Count | None = None  # an item's; otherwise the role's


class Spell(Model):
    """One use of an ability, with everything decided."""

    known: Known
    level: Count
    mode: Mode
    magic: bool = False
    choice: Prose = ""
    targets: list[str] = Field(default_factory=list)
    doubled: Prose = ""  # the property that a boost doubles
    diff: Count | None = None  # of a target that the bot does not track, or of a summoned creature

    def values(self, purpose: str = "", diff: int = 0) -> dict[str, int]:
        return {"LVL": self.level * (2 if purpose and purpose == self.doubled else 1), "DIFF": diff}


class Hope(Model):
    """A save that may be repeated, as it was last made."""

    attempts: Count
    save: Prose = ""
    tn: Prose = ""
    source_level: Number | None = None


class Until(Model):
    """What ends an effect, in place of a length of time."""

    event: Literal["scene", "roll", "attack", "defense", "turn"]
    who: str = Field("", max_length=20)  # the id of the one whose turn it is; none yet: the bearer
    name: Prose = ""  # theirs, for people to read
    round: Count = 0  # the first in which that turn counts


class Effect(Model):
    name: Name
    id: str = ""
    condition: bool = False
    parts: LastingParts = Field(default_factory=list)
    rounds: Rounds | None = None  # left
    until: Sparse[Until | None] = None
    fresh: bool = False  # the bearer's turn was over, so the present round does not count
    age: Annotated[int, Field(ge=0)] = 0
    uses: Count | None = None
    level: Count = 0  # its source's LVL or Diff
    diff: Count = 0
    source: str | None = None
    ability: str = Field("", max_length=60)
    role: Prose = ""
    cause: Sparse[Prose] = ""  # the name of the ability that gave a condition
    unpaid: Sparse[bool] = False  # it came from an item, for no role point
    magic: bool = False
    bound: str | None = None  # the one opponent against whom it counts
    only: bool = False  # ends on attacking anyone else
    escape: Count | None = None
    summoned: bool = False  # the bearer goes when it ends
    work: Spell | None = None  # what happens when it runs out
    hope: Hope | None = None
    note: Prose = ""

    @property
    def values(self) -> dict[str, int]:
        return {"LVL": self.level, "DIFF": self.diff}

    @property
    def for_one_roll(self) -> bool:
        """A bonus that goes with the first roll on which it counts."""
        return self.until is not None and self.until.event == "roll" and bool(self.parts) and not self.condition


class Item(Model):
    name: Name
    id: str = ""
    count: Annotated[int, Field(ge=1, le=LARGEST_NUMBER, exclude_if=partial(eq, 1))] = 1
    note: Prose = ""
    damage: Amount | None = None
    form: Form = "melee"
    range: Name | None = None
    type: Name | None = None
    armor: Count | None = None
    shield: bool = False
    worn: bool = False
    plus: Number = 0
    gives: LastingParts = Field(default_factory=list)  # while worn or, with charges, for one hit
    level: Count = 0
    holds: Known | None = None
    charges: Count | None = None
    most_charges: Count | None = None  # none: used up when empty


class Rider(Model):
    """A condition that a roll gives if it goes its maker's way."""

    condition: Prose
    duration: Prose = ""  # as typed
    source: str | None = None
    unconfirmed: bool = False  # it is a player's, and so waits for the GM
