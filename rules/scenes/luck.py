"""Rolls that belong to no sheet: chance, percent odds, and the plain die behind chases and tables."""

from collections.abc import Iterable
from typing import Literal

from rules import dice
from rules.base.card_parts import Outcome, heading
from rules.base.text import bold, listed
from rules.rolls import checks, d20
from rules.rolls.mechanic import roll_modifiers
from rules.rolls.modifiers import Stacking
from rules.state.actors import Actor
from rules.state.rolls import Modifier, Roll
from rules.state.world import World

Pick = Literal["highest", "lowest"]
MOST_THROWS = 20
PERCENT_A_FACE = 5


def throw(
    world: World, who: Actor | None = None, bonuses: Iterable[Modifier] = (), *, sides: int = 20, tn: int | None = None
) -> Roll:
    """One die, which no effect touches and on which a 1 or a 20 is nothing special."""
    return throw_dice(world, who, f"1d{sides}", bonuses, tn=tn)


def throw_dice(
    world: World, who: Actor | None, notation: str, bonuses: Iterable[Modifier] = (), *, tn: int | None = None
) -> Roll:
    result = dice.evaluate(dice.formula(notation), world.dice)
    made = Roll(kind="table", character=who.name if who else None, base_tn=tn, modifiers=list(bonuses))
    made.dice, made.sides, made.base, made.detail = result.faces, result.sides, result.total, result.detail
    made.natural = result.natural
    roll_modifiers(world, made)
    d20.recount(made, Stacking())
    return world.log(made)


def chance(world: World, among: list[Actor], pick: Pick) -> None:
    """Everyone rolls, and those who tie for the pick roll again."""
    throws: list[str] = []
    while not throws or (among[1:] and len(throws) < MOST_THROWS):
        faces = [(actor, throw(world, actor).total) for actor in among]
        picked = (max if pick == "highest" else min)(face for _, face in faces)
        shown = ", ".join(f"{actor.name} {bold(face) if face == picked else face}" for actor, face in faces)
        throws.append(f"Tied, so again: {shown}" if throws else shown)
        among = [actor for actor, face in faces if face == picked]
    fate = "Luck favors" if pick == "highest" else "Trouble finds"
    world.card.say(f"{fate} {listed(bold(actor.name) for actor in among)}, with the {pick} roll", *throws)
    world.card.tone = "good" if pick == "highest" else "bad"


def percent(world: World, odds: int) -> None:
    faces = round(odds / PERCENT_A_FACE)
    rounded, needed = faces * PERCENT_A_FACE, 21 - faces
    made = throw(world, tn=needed)
    verdict = "Yes, it happens" if made.succeeded else "No, it does not happen"
    card, working = world.card, f"{made.detail}, needing {needed} or more"
    card.say(f"{bold(verdict)} ({rounded}% chance)", working)
    card.tone = checks.TONES[made.outcome]
    card.outcome = Outcome([*card.lines], f"{rounded}% chance", [heading(card.tone, verdict), working])
    if rounded != odds:
        card.note(f"{odds}% was rounded to {rounded}%: each face of a d20 is worth {PERCENT_A_FACE}%.")
