"""The foes' turn: one Go from the GM, one Defend from each player."""

from rules.actors import effects
from rules.base.text import agreeing, bold, listed
from rules.fights import aims, turns
from rules.fights.order import seated
from rules.rolls import checks
from rules.state.actors import Actor, Npc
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
        unasked = isinstance(victim, Npc) or not turns.able(victim)
        if unasked or world.game.settings.auto_defend == "on":
            defend_owed(world, fight, victim)
        else:
            attackers = dict.fromkeys(world.present(id).name for id in fight.owed[victim.id])
            attack = f"{agreeing(attackers, 'attacks', 'attack')} {victim.name}"
            world.card.say_and_log(f"{listed(attackers, most=6)} → {bold(victim.name)}", attack)
            world.card.pings |= dict.fromkeys(victim.players or world.game.gms, "defend")
    if fight.owed:
        world.card.offer("Defend", "defend", fight.moment, style="main")
    elif len(world.card.lines) == 1:
        world.card.say_and_log("No attack is made.")


def _launch(world: World, fight: Fight) -> None:
    victims = aims.proposed(world, fight)
    for foe in aims.ready(world, fight):
        if not turns.begin_turn(world, fight, foe):
            continue
        if hold := aims.struggle(fight, foe):
            with world.in_passing(foe):
                _struggle(world, foe, hold)
            continue
        for victim in aims.volley(world, fight, foe, victims.get(foe.id)):
            fight.owed.setdefault(victim.id, []).append(foe.id)
            world.report_step("attacked", fight, foe, victim.name)
    for actor in seated(world, fight):
        if actor.foe:
            turns.end_turn(world, fight, actor)
    fight.launched = True


def _struggle(world: World, foe: Npc, hold: Effect) -> None:
    made = checks.roll_and_spend(world, actions.plan(world, foe, Request(kind="check", what=actions.BREAK_FREE)))
    if made.succeeded:
        effects.end(world, foe, hold)
        world.card.say_and_log(f"{foe.name} breaks free.")
    else:
        world.card.say_and_log(f"{foe.name} struggles, and is still {hold.name}.")


def defend_owed(world: World, fight: Fight, victim: Actor) -> None:
    deed = world.deed(owed_request(fight, victim))
    with world.performing(deed):
        defense.defend(world, victim, deed.request)


def owed_request(fight: Fight, victim: Actor) -> Request:
    """Takes all the attacks on one victim off the list."""
    return Request(kind="defense", actor=victim.id, opponents=fight.owed.pop(victim.id))


def claim_owed(world: World, victim: Actor, request: Request) -> None:
    """A typed /defend settles the attacks that it names or, naming nothing, all of them. A hazard settles none."""
    fight = world.fight_of(victim)
    if not fight or victim.id not in fight.owed or request.ask or request.extra or request.form == "hazard":
        return
    if not (request.targets or request.opponents or request.damage) and request.diff is None:
        request.opponents = list(fight.owed[victim.id])
    for attacker in defense.attackers(world, request):
        if attacker.id in fight.owed[victim.id]:
            fight.owed[victim.id].remove(attacker.id)
    if not fight.owed[victim.id]:
        del fight.owed[victim.id]
