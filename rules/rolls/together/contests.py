"""Opposed rolls: each side makes a check, and the better one wins."""

import re

from pydantic import Field

from rules.actors import effects, endings
from rules.base.card_parts import Outcome
from rules.base.model import Model
from rules.base.text import bold, large, listed, plain, signed
from rules.dice.cup import Tape
from rules.rolls import checks, outcomes
from rules.rolls.checks import Plan
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor, Character, Npc
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.trace import Deed
from rules.state.world import World

MOST_THROWS = 20
TIES_SHOWN = 3
_FLAT_BONUS = re.compile(r"[+−-]? ?[0-9]{1,4}")


class Challenge(Model):
    """A contest that waits for the other side's press."""

    request: Request
    answer: Request
    tape: Tape
    action: int = 0  # the one that made it


class Side(Model):
    request: Request  # with no actor: an opponent who is only its bonus
    tapes: list[Tape] = Field(default_factory=list)  # of each throw, in a contest stored by version 1


class Contest(Model):
    sides: tuple[Side, Side]  # the challenger first
    entered: list[int] = Field(default_factory=list)  # faces by hand that are not yet used
    answered: bool = False  # by another player, for whom the challenger's own dice never stand


def is_flat_bonus(typed: str) -> bool:
    return bool(_FLAT_BONUS.fullmatch(typed))


def answering(world: World, opponent: Actor, request: Request, versus: str) -> Request:
    """The other side's check: the one described or, where they can make it, the same as the challenger's."""
    answer = Request(kind="check", actor=opponent.id, what=versus or request.what, secret=request.secret)
    if not versus and Rolls.of(world).can_use(world, opponent, request.using):
        answer.using = request.using
    return answer


def plan(world: World, request: Request) -> Plan:
    if not request.actor:
        return Rolls.of(world).plan_for_nobody(world, Npc(name="The opponent"), request)
    actor = world.present(request.actor)
    planned = Rolls.of(world).plan(world, actor, request)
    planned.kind, planned.tn, planned.hidden_tn, planned.naturals = "check", None, False, False
    planned.veiled = world.hides(actor) and not (request.secret and request.by_gm)
    return planned


def _roll(world: World, contest: Contest, side: Side, deed: Deed, throw: int) -> tuple[Roll, tuple[int, ...]]:
    """With how good it is."""
    takes_entered = side is contest.sides[0] or not contest.answered
    tape = side.tapes[throw] if throw < len(side.tapes) else Tape()
    with world.performing(deed, tape.model_copy(update={"spare": contest.entered if takes_entered else []})) as cup:
        planned = plan(world, deed.request)
        made = checks.roll(world, planned)
    if takes_entered:
        contest.entered = cup.tape.spare
    if isinstance(planned.actor, Character) and (marks := planned.mechanic.marks(made)):
        unmade = listed(f"{signed(amount)} {name}" for name, amount in marks.items())
        world.card.note(f"Not marked in a contest: {made.character}'s {unmade}. /tracker does that.")
    return made, planned.mechanic.standing(made)


def _throw(world: World, contest: Contest, deeds: list[Deed], number: int) -> tuple[Roll, Roll]:
    mine, theirs = (_roll(world, contest, *pair, number) for pair in zip(contest.sides, deeds, strict=True))
    for (made, own), (_, other) in ((mine, theirs), (theirs, mine)):
        made.outcome = "tie" if own == other else "success" if own > other else "failure"
    return mine[0], theirs[0]


def settle(world: World, contest: Contest) -> tuple[Roll, Roll]:
    """Gives the last throw. One-shots such as aid last through every reroll."""
    deeds = [world.deed(side.request, "using", "what", "bonus") for side in contest.sides]
    for request in (deed.request for deed in deeds if deed.request.actor):
        Rolls.of(world).prepare(world, world.present(request.actor), request)
    throws = [_throw(world, contest, deeds, 0)]
    while throws[-1][0].outcome == "tie" and Rolls.of(world).rerolls_ties and len(throws) < MOST_THROWS:
        throws.append(_throw(world, contest, deeds, len(throws)))
    for made, deed in zip(throws[-1], deeds, strict=True):
        effects.use_up(world, made.modifiers)
        endings.after_roll(world, world.actor(deed.request.actor), made.kind)
    _tell(world, throws, deeds[0].request.what)
    return throws[-1]


def _tell(world: World, throws: list[tuple[Roll, Roll]], what: str) -> None:
    mine, theirs = throws[-1]
    winner, loser = (theirs, mine) if theirs.succeeded else (mine, theirs)
    veiled, tied = mine.veiled or theirs.veiled, mine.outcome == "tie"
    about = f" ({what})" if what else ""
    score = "" if veiled else f": {bold(winner.total)} to {loser.total}"
    verb = "ties with" if tied else "wins against"
    card, alone = world.card, not world.card.lines
    caption = f"{bold(winner.character)} {verb} {bold(loser.character)}{about}"
    card.say(caption + score)
    for made in (mine, theirs):
        if lines := checks.explain(made):
            card.say(f"{made.character}: {lines[0]} = {made.total}{f', {made.band}' * bool(made.band)}", *lines[1:])
    if ties := throws[:-1]:
        totals = "" if veiled else " at " + ", ".join(str(tie.total) for tie, _ in ties[:TIES_SHOWN])
        card.note(f"Rolled again after {'ties' if ties[1:] else 'a tie'}{totals}.")
    if tied:
        card.note("Things stay as they were.")
    card.tone = checks.TONES[mine.outcome]
    if alone:
        result = large(f"{'🤝 Tie' if tied else '🏆 Winner'}{plain(score)}")
        shown = [result, *card.lines[1:]]
        card.outcome = Outcome([*card.lines], caption, shown, outcomes.portrait_of(world, winner.character))
