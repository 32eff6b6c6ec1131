"""Opposed rolls: each side makes a check, and the higher total wins."""

import re
from dataclasses import dataclass

from rules import checks, effects, modifiers, names
from rules.checks import Plan
from rules.cup import Tape
from rules.model import Model
from rules.modifiers import Stacking
from rules.requests import Request
from rules.state.actors import Actor, Npc
from rules.state.rolls import Roll
from rules.text import bold
from rules.world import World

REROLLS_TIES = frozenset({"afg"})  # in the other systems a tie stands
MOST_THROWS = 20
TIES_SHOWN = 3
_FLAT_BONUS = re.compile(r"[+−-]? ?[0-9]{1,4}")


class Challenge(Model):
    """A contest that waits for the other side's press."""

    request: Request
    answer: Request
    tape: Tape


@dataclass
class Side:
    actor: Actor | None  # None: an opponent who is only the request's bonus
    request: Request
    tape: Tape | None = None  # faces of its own, where the sides do not share them


def is_flat_bonus(typed: str) -> bool:
    return bool(_FLAT_BONUS.fullmatch(typed))


def answering(world: World, opponent: Actor, request: Request, versus: str) -> Request:
    """The other side's check: the one described or, where they can make it, the same as the challenger's."""
    answer = Request(kind="check", actor=opponent.id, what=versus or request.what, secret=request.secret)
    held = [(choice.value, choice) for choice in world.system.words(world, opponent, "using", "contest")]
    if not versus and names.matches(request.using, held):
        answer.using = request.using
    return answer


def plan(world: World, side: Side) -> Plan:
    if side.actor is None:
        bonus = modifiers.amount("bonus", side.request.bonus)
        return Plan("check", Npc(name="The opponent"), [bonus], Stacking())
    planned = world.system.plan(world, side.actor, side.request)
    planned.kind, planned.tn, planned.hidden_tn, planned.naturals = "check", None, False, False
    planned.veiled = world.hides(side.actor) and not (side.request.secret and side.request.by_gm)
    return planned


def _roll(world: World, side: Side) -> Roll:
    if side.tape is None:
        return checks.roll(world, plan(world, side))
    with world.rolling(side.tape) as cup:
        made = checks.roll(world, plan(world, side))
    side.tape = Tape(spare=cup.tape.spare)
    return made


def _throw(world: World, first: Side, second: Side) -> tuple[Roll, Roll]:
    mine, theirs = _roll(world, first), _roll(world, second)
    for made, other in ((mine, theirs), (theirs, mine)):
        made.outcome = "tie" if made.total == other.total else "success" if made.total > other.total else "failure"
    return mine, theirs


def settle(world: World, first: Side, second: Side) -> None:
    """One-shots such as aid last through every reroll."""
    throws = [_throw(world, first, second)]
    while throws[-1][0].outcome == "tie" and world.game.system in REROLLS_TIES and len(throws) < MOST_THROWS:
        throws.append(_throw(world, first, second))
    for made in throws[-1]:
        effects.use_up(world, made.modifiers)
    _tell(world, throws, first.request.what)


def _tell(world: World, throws: list[tuple[Roll, Roll]], what: str) -> None:
    mine, theirs = throws[-1]
    winner, loser = (theirs, mine) if theirs.succeeded else (mine, theirs)
    veiled, tied = mine.veiled or theirs.veiled, mine.outcome == "tie"
    about = f" ({what})" if what else ""
    score = "" if veiled else f": {bold(winner.total)} to {loser.total}"
    verb = "ties with" if tied else "wins against"
    world.card.say(f"{bold(winner.character)} {verb} {bold(loser.character)}{about}{score}")
    for made in (mine, theirs):
        if lines := checks.explain(made):
            world.card.say(f"{made.character}: {lines[0]} = {made.total}", *lines[1:])
    if ties := throws[:-1]:
        totals = "" if veiled else " at " + ", ".join(str(tie.total) for tie, _ in ties[:TIES_SHOWN])
        world.card.note(f"Rolled again after {'ties' if ties[1:] else 'a tie'}{totals}.")
    if tied:
        world.card.note("Things stay as they were.")
    world.card.tone = checks.TONES[mine.outcome]
