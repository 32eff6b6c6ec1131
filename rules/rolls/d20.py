"""A d20 and its modifiers against a number: the mechanic of all three books."""

import random

from rules.base.text import strike
from rules.dice.chances.odds import Odds
from rules.rolls import modifiers
from rules.rolls.mechanic import Mechanic, Wager, roll_modifiers
from rules.rolls.modifiers import Stacking
from rules.rolls.sheet_odds import sheet_odds
from rules.state.rolls import Modifier, Result, Roll
from rules.state.world import World


class D20(Mechanic):
    def throw(self, world: World, made: Roll, stacking: Stacking) -> None:
        throw(world, made, stacking)
        roll_modifiers(world, made)

    def judge(self, made: Roll, stacking: Stacking) -> None:
        recount(made, stacking)

    def notation(self, counted: list[Modifier], stacking: Stacking) -> str:
        extra = abs(modifiers.extra_dice(counted, stacking))
        return f"{1 + extra}d20" if extra else "d20"

    def odds(self, wager: Wager, rng: random.Random) -> Odds:
        return sheet_odds(wager, rng)


def throw(world: World, made: Roll, stacking: Stacking) -> None:
    extra = modifiers.extra_dice(made.modifiers, stacking)
    faces = world.dice.draw(1 + abs(extra), 20)
    made.dice, made.sides = faces, [20] * len(faces)
    made.base = made.natural = min(faces) if extra < 0 else max(faces)
    kept = faces.index(made.natural)
    shown = ", ".join(str(face) if place == kept else strike(face) for place, face in enumerate(faces))
    made.detail = f"{len(faces) if extra else ''}d20 ({shown})"


def recount(made: Roll, stacking: Stacking) -> None:
    """Stack the modifiers, and judge the total."""
    modifiers.stack(made.modifiers, stacking)
    made.total = made.base + modifiers.added(made.modifiers)
    if made.kind == "damage":
        made.total = max(made.total, 0)
    if made.base_tn is not None:
        made.tn = made.base_tn + modifiers.added(made.modifiers, on_tn=True)
    made.outcome = judge(made, made.tn)


def judge(made: Roll, tn: int | None) -> Result | None:
    if made.naturals and made.natural in (1, 20):
        return "critical" if made.natural == 20 else "fumble"
    return None if tn is None else "success" if made.total >= tn else "failure"
