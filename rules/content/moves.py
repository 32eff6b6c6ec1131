"""An NPC's named attacks and powers."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules import dice
from rules.base.errors import Refusal
from rules.base.model import Model, Name, Prose
from rules.base.names import fold
from rules.base.text import plain
from rules.content.parts import Amount

MOST_MOVES = 12
MOST_TARGETS = 150
LONGEST_RECHARGE = 1000

MoveKind = Literal["melee", "ranged", "psychic", "hazard"]
_AS_WORD = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


def _plain_dice(text: str) -> str:
    """A move has no LVL or DIFF."""
    try:
        dice.formula(text)
    except Refusal as refusal:
        raise ValueError(plain(str(refusal))) from None
    return text


class Move(Model):
    name: Name
    damage: Annotated[Amount, AfterValidator(_plain_dice)] | None = None
    kind: Annotated[MoveKind | None, _AS_WORD] = None  # none: as the NPC's plain attack
    condition: Prose = ""
    duration: Prose = ""  # of the condition, as typed
    targets: Annotated[Annotated[int, Field(ge=1, le=MOST_TARGETS)] | Literal["all"], _AS_WORD] = 1
    every: Annotated[int, Field(ge=1, le=LONGEST_RECHARGE)] = 1  # usable once in so many rounds

    def harm(self, usual: str) -> str:
        """Its own damage or else the NPC's usual one, unless it is there to give a condition."""
        return self.damage or ("" if self.condition else usual)


def _distinct(moves: list[Move]) -> list[Move]:
    if len({fold(move.name) for move in moves}) < len(moves):
        raise ValueError("two moves have the same name")
    return moves


Moves = Annotated[list[Move], Field(max_length=MOST_MOVES), AfterValidator(_distinct)]
