"""The foes' turn: one Go from the GM, one Defend from each player."""

from collections import Counter

from rules.actors import effects
from rules.base.text import agreeing, bold, listed
from rules.fights import aims, moves, turns
from rules.fights.order import FOES, order_of
from rules.rolls import checks
from rules.state.actors import Actor, Coming, Npc
from rules.state.effects import Effect
from rules.state.game import Fight
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.intrigue.rolls import actions, defense


def go(world: World, fight: Fight) -> None:
    """Launch every proposed attack. Those who have no choice to make defend at once."""
    world.card.say(bold(f"The foes attack (round {fight.round})"))
    world.card.tone = "bad"
    _launch(world, fight)
    for victim in [world.present(id) for id in fight.owed]:
        if moves.unasked(world, victim):
            defend_owed(world, fight, victim)
        else:
            attackers = _attacks_on(world, fight, victim)
            attack = f"{agreeing(attackers, 'attacks', 'attack')} {victim.name}"
            world.card.say_and_log(f"{listed(attackers, most=6)} → {bold(victim.name)}", attack)
            world.card.pings |= dict.fromkeys(victim.players or world.game.gms, "defend")
    if fight.owed:
        world.card.offer("Defend", "defend", fight.moment, style="main")
    elif len(world.card.lines) == 1:
        world.card.say_and_log("No attack is made.")


def _attacks_on(world: World, fight: Fight, victim: Actor) -> list[str]:
    made = defense.paired([world.present(id) for id in fight.owed[victim.id]], victim.facing)
    return list(dict.fromkeys(defense.called(foe, one.move.name if one else "") for foe, one in made))


def _launch(world: World, fight: Fight) -> None:
    up, plans = aims.ready(world, fight), aims.planned(world, fight)
    for foe in up:
        if not turns.begin_turn(world, fight, foe):
            continue
        if hold := aims.struggle(fight, foe):
            with world.in_passing(foe):
                _struggle(world, foe, hold)
            continue
        for strike in plans[foe.id]:
            moves.spend(world, foe, strike.move)
            for victim in strike.victims:
                fight.owed.setdefault(victim.id, []).append(foe.id)
                victim.facing += [moves.coming(foe, strike.move)] if strike.move else []
                world.report_step("attacked", fight, foe, victim.name)
    together = fight.up == FOES  # or else they keep places of their own, among the party's
    for actor in order_of(world).due(world, fight) if together else up:
        turns.end_turn(world, fight, actor)
    fight.launched |= together


def _struggle(world: World, foe: Npc, hold: Effect) -> None:
    made = checks.roll_and_spend(world, actions.plan(world, foe, Request(kind="check", what=actions.BREAK_FREE)))
    if made.succeeded:
        effects.end(world, foe, hold)
        world.card.say_and_log(f"{foe.name} breaks free.")
    else:
        world.card.say_and_log(f"{foe.name} struggles, and is still {hold.name}.")


def await_defense(world: World, foe: Npc, victim: Actor) -> None:
    """For a move that the GM has made by hand. After the last foe's, the turn waits on its targets."""
    if (fight := world.fight_of(victim)) and foe.id in fight.seats:
        fight.owed.setdefault(victim.id, []).append(foe.id)
        fight.launched |= fight.up == FOES and not aims.ready(world, fight)


def defend_owed(world: World, fight: Fight, victim: Actor) -> None:
    deed = world.deed(owed_request(fight, victim))
    _claim_moves(world, victim, deed.request)
    with world.performing(deed), world.card.headed():
        defense.defend(world, victim, deed.request)


def owed_request(fight: Fight, victim: Actor) -> Request:
    """Takes all the attacks on one victim off the list."""
    return Request(kind="defense", actor=victim.id, opponents=fight.owed.pop(victim.id))


def claim_owed(world: World, victim: Actor, request: Request) -> None:
    """A typed /defend settles the attacks that it names or, naming nothing, all of them.

    One against a hazard settles only moves that are hazards.
    """
    request.moves = []
    fight = world.fight_of(victim)
    owed = fight.owed.get(victim.id, []) if fight else []
    if not (owed or victim.facing) or request.ask or request.extra:
        return
    if not (request.targets or request.opponents or request.damage) and request.diff is None:
        coming = Counter(one.foe for one in _meant(world, victim, request))
        hazard = request.form == "hazard"
        request.opponents = [*coming.elements()] if hazard else [*owed, *(coming - Counter(owed)).elements()]
    for attacker, one in _claim_moves(world, victim, request):
        if attacker.id in owed and (one or request.form != "hazard"):
            owed.remove(attacker.id)
    if fight and not owed:
        fight.owed.pop(victim.id, None)


def _meant(world: World, victim: Actor, request: Request) -> list[Coming]:
    return [one for one in moves.facing(world, victim) if request.form != "hazard" or one.move.kind == "hazard"]


def _claim_moves(world: World, victim: Actor, request: Request) -> list[tuple[Actor, Coming | None]]:
    met = defense.paired(defense.attackers(world, request), _meant(world, victim, request))
    request.moves = [one for _, one in met if one]
    for one in request.moves:
        victim.facing.remove(one)
    return met
