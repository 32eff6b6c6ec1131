"""The seam between a game's dice and everything else: how a roll is thrown, judged and priced."""

import random
from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from rules import dice
from rules.base.model import Model
from rules.dice.chances.odds import Odds
from rules.rolls.modifiers import Stacking
from rules.state.rolls import Modifier, Result, Roll
from rules.state.world import World


class Wager(Model):
    """What the odds need of a plan, in a form that can be sent to another process."""

    modifiers: list[Modifier]
    stacking: Stacking
    tn: int | None = None
    naturals: bool = False
    fixed: int | None = None  # counts in place of the d20


@dataclass(frozen=True)
class Prospects:
    """The chance of each named outcome."""

    chances: list[tuple[str, Result, Fraction]]
    remarks: list[str]


class Mechanic(Model):
    """A model, so that it can go to the process that works out odds."""

    rethrows: ClassVar[bool] = False  # an edge throws all its dice again, and not one more d20

    @abstractmethod
    def throw(self, world: World, made: Roll, stacking: Stacking) -> None:
        """Draw the dice of a roll that has its modifiers, and fill in its faces, base and detail."""

    @abstractmethod
    def judge(self, made: Roll, stacking: Stacking) -> None:
        """Give the modifiers their verdicts, and the roll its total and outcome."""

    @abstractmethod
    def notation(self, counted: list[Modifier], stacking: Stacking) -> str:
        """The dice that it would throw, such as `2d20`."""

    @abstractmethod
    def odds(self, wager: Wager, rng: random.Random) -> Odds: ...

    def names_outcomes(self, wager: Wager) -> bool:
        """Whether `prospects` takes the place of `odds`."""
        return False

    def prospects(self, wager: Wager) -> Prospects:
        """It runs in the bot's own process, so it is quick or refuses."""
        raise NotImplementedError

    def marks(self, made: Roll) -> dict[str, int]:
        """What its outcome adds to the roller's counters, by name. A contest makes none, and says so."""
        return {}

    def standing(self, made: Roll) -> tuple[int, ...]:
        """The higher wins a contest."""
        return (made.total,)


def roll_modifiers(world: World, made: Roll, *, maximize: bool = False) -> None:
    """Roll the dice of modifiers such as +1d4."""
    for modifier in made.modifiers:
        if modifier.unrolled:
            with world.dice.apart(f"{made.kind} {modifier.kind} {modifier.id}"):
                result = dice.evaluate(dice.formula(modifier.formula), world.dice, maximize=maximize)
            modifier.value = result.total
            made.dice, made.sides = [*made.dice, *result.faces], [*made.sides, *result.sides]
