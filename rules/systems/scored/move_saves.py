"""A save against an NPC's move. Its number to reach is 10 + the NPC's bonus, and only a failure costs anything."""

from collections.abc import Mapping

from rules.actors import health, riders
from rules.base import names
from rules.base.text import bold
from rules.fights import moves
from rules.rolls import checks
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Stacking
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World

BASE_TN = 10


def claim(world: World, victim: Actor, request: Request, saves: Mapping[str, str]) -> None:
    """A save that names a waiting move, or names nothing, meets it. `saves` says what each kind is met with."""
    if request.kind != "save":
        return
    request.moves = []
    if request.ask or request.hope or (request.tn and not request.opponents):
        return
    about = names.fold(request.what)
    for one in moves.facing(world, victim):
        usual = saves.get(one.move.kind or "melee", "")
        is_meant = about in ("", names.fold(one.move.name), names.fold(usual))
        if (one.foe in request.opponents) if request.opponents else is_meant:
            victim.facing.remove(one)
            request.moves, request.opponents = [one], [one.foe]
            request.what = one.move.name
            request.using = request.using or usual
            return


def aim(world: World, request: Request, plan: Plan) -> Plan:
    if request.kind == "save" and request.moves and not request.tn:
        foe = moves.maker(world, request.moves[0])
        plan.tn, plan.hidden_tn, plan.unread = BASE_TN + foe.bonus, world.hides(foe), False
    return plan


def suffer(world: World, victim: Actor, request: Request, made: Roll) -> None:
    for one in [] if made.succeeded else request.moves:
        foe, move = moves.maker(world, one), one.move
        if formula := move.harm(foe.damage or ""):
            harm = checks.roll_damage(world, foe, formula, [], Stacking())
            harm.veiled = world.hides(foe)
            if harm.dice:
                world.log(harm)
            health.hurt(world, victim, harm.total, foe)
            world.card.say(f"{bold(f'{harm.total} damage')}. {health.report(world, victim)}".rstrip())
        riders.land(world, one.rider, victim)
