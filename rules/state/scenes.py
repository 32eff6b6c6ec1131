"""The GM's procedures while they run. Each is a record `scene:<id>`."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.card import Offer
from rules.base.model import Count, Model, Name, Number, Prose
from rules.content.packs import Row
from rules.state.rolls import Roll

Speed = Annotated[int, Field(ge=1, le=100_000)]
Style = Literal["swords", "archery", "words", "poetry", "tea ceremony", "law", "silence"]


class Investigation(Model):
    actor: str
    subject: Prose = ""
    roll: Roll
    answered: Count = 0
    unanswered: Count = 0


class Leg(Model):
    """One round of a chase."""

    round: Count
    die: int = Field(ge=1, le=20)
    nudge: Number = 0
    gap: Count  # after it


class Chase(Model):
    """Meters, and meters a round."""

    gap: Count
    pursuer: Speed
    evader: Speed
    nudge: Number = 0  # on the next roll
    legs: list[Leg] = Field(default_factory=list)  # the latest


class Duel(Model):
    attacker: str  # at the opening, whoever won initiative
    defender: str
    style: Style = "swords"
    phase: Literal["opening", "attack", "outcome", "over"] = "opening"
    suffered: dict[str, list[str]] = Field(default_factory=dict)  # duelist: the outcomes that stay with them
    ending: Prose = ""


class Drawn(Model):
    """A table's row whose effects wait for the GM's word."""

    table: Name
    row: Row
    applied: bool = False


class Scene(Model):
    """Holds one of the four procedures."""

    id: str = ""
    step: int = 0  # the journal number of its latest action
    told: list[str] = Field(default_factory=list)  # what that action said
    by_hand: bool = False
    fixes: list[Offer] = Field(default_factory=list)  # the buttons that change its latest roll
    investigation: Investigation | None = None
    chase: Chase | None = None
    duel: Duel | None = None
    drawn: Drawn | None = None
