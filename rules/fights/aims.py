"""What each foe will do, and to whom: the bot's proposal, and the GM's changes to it."""

from dataclasses import dataclass
from itertools import cycle

from rules.actors import effects
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import agreeing, counted
from rules.content.moves import Move
from rules.content.parts import Extra, State
from rules.fights import moves, order_lists, turns
from rules.fights.order import FOES, in_sight, order_of, seated
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect
from rules.state.game import Fight
from rules.state.world import World


@dataclass(frozen=True)
class Strike:
    """One of a foe's attacks."""

    move: Move | None  # none: a plain one
    victims: list[Actor]  # none: it is held back


def read(world: World, fight: Fight, typed: str) -> None:
    """`Dragon: Fire Breath > party, Ogre > Robin Hood + Wren`. A foe may be listed once for each of its attacks."""
    up, idle = ready(world, fight), []
    for foe, listed in order_lists.read(world, fight, typed):
        give(world, fight, foe, [Strike(move, victims) for move, victims in listed])
        if foe not in up and foe.known and any(victims for _, victims in listed):
            idle.append(foe.name)
    if idle:
        world.card.note(f"{agreeing(idle, 'has', 'have')} no turn now, and so no attack.")


def give(world: World, fight: Fight, foe: Npc, orders: list[Strike]) -> None:
    """Each order takes one attack, or as many as it needs to reach its targets."""
    left = max(attacks_left(fight, foe), 1)
    for move, victims in ((order.move, order.victims) for order in orders):
        moves.check_targets(foe, victims)
        if move and victims:
            moves.check_ready(world, foe, move)
            moves.check_reach(foe, move, victims, left if moves.repeats(move) else 1)
            if move.every > 1 and sum(order.move is move for order in orders) > 1:
                raise Refusal(f"{foe.name} can use {move.name} once in {move.every} rounds, and it is listed twice.")
        elif victims and not world.has(Feature.ATTACKS):
            raise Refusal(f"{world.system.title} has no plain attack. Name a move, like {foe.name}: Roar > party.")
    needed = sum(-(-len(order.victims) // moves.reach(order.move)) or 1 for order in orders)
    if needed > left and (orders[1:] or orders[0].move):
        made = counted(attacks_left(fight, foe), "attack")
        raise Refusal(f"{foe.name} has {made} to make, and is listed {needed} times.")
    blows = [(order.move, id) for order in orders for id in [victim.id for victim in order.victims] or [""]]
    fight.aims[foe.id], *fight.further_aims[foe.id] = (id for _, id in blows)
    fight.aimed_moves.pop(foe.id, None)
    if any(move for move, _ in blows):
        fight.aimed_moves[foe.id] = [move.name if move else "" for move, _ in blows]


def attacks_left(fight: Fight, foe: Actor) -> int:
    """Any that the GM has made for it by hand this round are spent."""
    round, made = fight.seats[foe.id].acts
    extra = sum(part.attacks + part.actions for _, part in effects.parts(foe, Extra))
    return max((foe.attacks if isinstance(foe, Npc) else 1) + extra - (made if round == fight.round else 0), 0)


def ready(world: World, fight: Fight) -> list[Npc]:
    """The foes who are up and have a turn left. With none, those whose group turn is still to come."""
    order = order_of(world)
    up = _able(fight, order.due(world, fight))
    return up if up or fight.up == FOES else _able(fight, order.groups(world, fight).get(FOES, []))


def _able(fight: Fight, among: list[Actor]) -> list[Npc]:
    opposition = [actor for actor in among if isinstance(actor, Npc) and actor.foe]
    return [foe for foe in opposition if fight.seats[foe.id].done != fight.round and turns.able(foe)]


def struggle(fight: Fight, foe: Npc) -> Effect | None:
    """A foe that is held fast spends its action on getting loose, unless the GM has other plans for it."""
    if foe.id in fight.aims or not effects.flagged(foe, "cannot_dodge"):
        return None
    return effects.flagged(foe, "held")


def proposed(world: World, fight: Fight) -> dict[str, Actor]:
    """By foe, its first target. That is all that the board tells."""
    return {id: strikes[0].victims[0] for id, strikes in planned(world, fight).items() if strikes}


def planned(world: World, fight: Fight) -> dict[str, list[Strike]]:
    """By foe, every attack that Go would make."""
    plans = {}
    for foe, prey in _rota(world, fight):
        if foe.id in fight.aims:
            orders = _given(world, fight, foe)
        else:
            orders = [] if struggle(fight, foe) else _proposal(world, fight, foe, prey)
        plans[foe.id] = _volley(orders, attacks_left(fight, foe))
    return plans


def likely(world: World, fight: Fight, foe: Npc, move: Move | None) -> list[Actor]:
    """Whom the bot would pick for that move."""
    prey = next((prey for other, prey in _rota(world, fight) if other is foe), moves.opponents(world, foe))
    return _reached(world, foe, move, prey)


def _rota(world: World, fight: Fight) -> list[tuple[Npc, list[Actor]]]:
    """Each foe with those whom it would attack, from the next of the party in turn."""
    standing = [actor for actor in in_sight(seated(world, fight)) if not (actor.foe or actor.down or actor.absent)]
    party = [actor for actor in standing if not isinstance(actor, Npc)] or standing
    shift = (fight.round - 1) % len(party) if party else 0
    in_turn = cycle(party[shift:] + party[:shift])
    found = []
    for foe in sorted(ready(world, fight), key=lambda foe: foe.hidden):  # so that it moves no target on the board
        friends = _friends(foe)
        # Every foe takes its place in the rota, so that changing one target moves no other.
        first = next((one for one in (next(in_turn) for _ in party) if one.id not in friends), None)
        start = next((place for place, one in enumerate(party) if one is first), 0)
        found.append((foe, [one for one in party[start:] + party[:start] if one.id not in friends]))
    return found


def _friends(foe: Npc) -> set[str | None]:
    return {effect.source for effect, state in effects.parts(foe, State) if "friendly" in state.flags}


def _reached(world: World, foe: Npc, move: Move | None, prey: list[Actor]) -> list[Actor]:
    """Allies and summons come after the characters."""
    if moves.reach(move) <= len(prey):
        return prey[: moves.reach(move)]
    passed = _friends(foe) | {one.id for one in prey}
    return [*prey, *(one for one in moves.opponents(world, foe) if one.id not in passed)][: moves.reach(move)]


def _proposal(world: World, fight: Fight, foe: Npc, prey: list[Actor]) -> list[Strike]:
    """The ready move with the longest recharge or else, round by round, each of the others. Failing that, a blow."""
    strikes = [Strike(move, _reached(world, foe, move, prey)) for move in foe.moves if moves.is_ready(foe, move)]
    if useful := [strike for strike in strikes if _would_tell(strike)]:
        longest = max(strike.move.every for strike in useful if strike.move)
        best = [strike for strike in useful if strike.move and strike.move.every == longest]
        return [best[(fight.round - 1) % len(best)]]
    return [Strike(None, prey[:1])] if world.has(Feature.ATTACKS) else []


def _would_tell(strike: Strike) -> bool:
    """Not so a move that only gives a condition which its targets all have."""
    move = strike.move
    only_gives = [move.condition] if move and move.condition and not move.damage else []
    return any(not effects.has_condition(victim, only_gives) for victim in strike.victims)


def _given(world: World, fight: Fight, foe: Npc) -> list[Strike]:
    """The GM's orders, less any move that has since been spent or taken away, and any target who has left."""
    ids = [fight.aims[foe.id], *fight.further_aims.get(foe.id, [])]
    strikes: list[Strike] = []
    for id, name in zip(ids, fight.aimed_moves.get(foe.id) or [""] * len(ids), strict=False):
        move, last = moves.named(foe, name) if name else None, strikes[-1] if strikes else None
        victim = world.actor(id) if id in fight.seats else None
        if name and not (move and moves.is_ready(foe, move)):
            continue
        has_room = last and last.move is move and 0 < len(last.victims) < moves.reach(move)
        if last and victim and has_room and victim not in last.victims:
            last.victims.append(victim)
        elif victim or not id:
            strikes.append(Strike(move, [victim] if victim else []))
    return strikes


def _volley(orders: list[Strike], attacks: int) -> list[Strike]:
    """Attacks beyond the list repeat its last, unless that is a move with a recharge or several targets."""
    further = orders[-1:] * (attacks - len(orders)) if orders and moves.repeats(orders[-1].move) else []
    return [strike for strike in orders + further if strike.victims and attacks]


def follow(world: World, fight: Fight) -> None:
    """In a turn list: each foe who is up makes its attacks, and is done."""
    plans = planned(world, fight)
    for foe in ready(world, fight):
        world.report_step("acted", fight, foe)
        if turns.begin_turn(world, fight, foe):
            for strike in plans[foe.id]:
                if standing := [victim for victim in strike.victims if not victim.down]:
                    moves.make(world, foe, strike.move, standing)
            turns.end_turn(world, fight, foe)
    if not world.card.lines:
        world.card.say("No attack is made.")
