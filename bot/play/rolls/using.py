"""Using something: an NPC's move, an ability or an item."""

from bot.play.core.context import BY_HAND, Context
from bot.play.core.results import Result
from bot.play.rolls import acting, offers
from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import agreeing, bold, listed
from rules.content.moves import Move
from rules.dice.cup import Tape
from rules.fights import aims, moves, turns
from rules.state.actors import Actor, Npc
from rules.state.requests import Cost, Request
from rules.state.world import World


def use(context: Context, user: Actor, request: Request, rolled: str) -> Result | None:
    world = context.world
    if isinstance(user, Npc) and not _means_an_item(world, user, request.ability):
        _make(context, user, request, rolled)
        return None
    world.require(Feature.ABILITIES)
    return acting.act_as(context, user, request, rolled)


def _means_an_item(world: World, npc: Npc, typed: str) -> bool:
    carried = names.matches(typed, ((item.name, item) for item in npc.gear.values()))
    return world.has(Feature.ABILITIES) and bool(carried) and not moves.named(npc, typed)


def _make(context: Context, npc: Npc, request: Request, rolled: str) -> None:
    world, card = context.world, context.card
    move = moves.find(npc, request.ability)
    if request.option or request.diff is not None or request.level:
        raise Refusal(f"A move takes no option, diff or level. /npc move changes {move.name}.")
    if request.tn or request.bonus or request.edge or request.secret:
        raise Refusal(f"{move.name} is met by its targets' rolls, so it takes no number, bonus, edge or secret.")
    if npc.down:
        raise Refusal(f"{npc.name} is down, and cannot use {move.name}.")
    moves.check_ready(world, npc, move)
    request.actor, request.by_gm = npc.id, context.is_gm
    request = world.deed(request, "targets").request
    victims = _victims(world, npc, move, request.targets)
    request.targets = ", ".join(victim.name for victim in victims)
    world.reveal(npc)
    if fight := world.fight_of(npc):
        if not turns.begin_turn(world, fight, npc):
            card.say(f"{bold(npc.name)} loses the turn before acting")
            return
        turns.take_action(world, fight, npc, Cost(action=True, forms=(move.kind or "melee",)))
    moves.make(world, npc, move, victims, _dealt(context, rolled, victims))
    card.footer += [BY_HAND] * bool(rolled)
    card.apart = bool(rolled) and any(roll.veiled for roll in world.rolls)
    card.offers += offers.for_moves(world)


def _dealt(context: Context, rolled: str, victims: list[Actor]) -> dict[str, Tape]:
    """A lone target has all the faces. Several have a d20 each."""
    faces = context.entered(rolled).spare
    if not (faces and victims[1:]):
        return {victims[0].id: Tape(spare=faces)} if faces else {}
    if len(faces) != len(victims):
        order = listed(victim.name for victim in victims)
        raise Refusal(f"With several targets, give rolled as one d20 for each, in this order: {order}.")
    return {victim.id: Tape(spare=[face]) for victim, face in zip(victims, faces, strict=True)}


def _victims(world: World, npc: Npc, move: Move, typed: str) -> list[Actor]:
    if typed:
        victims = world.find_all(typed)
    elif fight := world.fight_of(npc):
        victims = aims.likely(world, fight, npc, move)
    else:
        victims = moves.opponents(world, npc) if move.targets == "all" else []
    moves.check_targets(npc, victims)
    if fallen := [victim.name for victim in victims if victim.down]:
        world.card.note(f"{agreeing(fallen, 'is', 'are')} down, and so left out.")
    standing = [victim for victim in victims if not victim.down]
    if not standing:
        raise Refusal(f"Say with targets whom {move.name} is used on: someone who is standing.")
    moves.check_reach(npc, move, standing)
    return standing
