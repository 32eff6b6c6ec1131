"""An NPC's named attacks and powers."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.base.model import Model, Name, Prose
from rules.base.names import fold
from rules.content.parts import Amount

MOST_MOVES = 12
MOST_TARGETS = 150
LONGEST_RECHARGE = 1000

MoveKind = Literal["melee", "ranged", "psychic", "hazard"]
_AS_WORD = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


class Move(Model):
    name: Name
    damage: Amount | None = None  # none: the NPC's own, or no damage at all if it gives a condition
    kind: Annotated[MoveKind | None, _AS_WORD] = None  # none: as the NPC's plain attack
    condition: Prose = ""
    duration: Prose = ""  # of the condition, as typed
    targets: Annotated[Annotated[int, Field(ge=1, le=MOST_TARGETS)] | Literal["all"], _AS_WORD] = 1
    every: Annotated[int, Field(ge=1, le=LONGEST_RECHARGE)] = 1  # usable once in so many rounds


def _distinct(moves: list[Move]) -> list[Move]:
    if len({fold(move.name) for move in moves}) < len(moves):
        raise ValueError("two moves have the same name")
    return moves


Moves = Annotated[list[Move], Field(max_length=MOST_MOVES), AfterValidator(_distinct)]
