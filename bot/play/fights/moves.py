"""An NPC's moves: `/npc move`, `/use` as an NPC, and a target's answer."""

from collections.abc import Mapping

from pydantic import ValidationError

from bot.play.core.context import BY_GM, BY_HAND, Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.rolls import acting, offers
from rules import dice
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import checked_name
from rules.base.text import agreeing, bold, listed, shortened
from rules.content.moves import MOST_TARGETS, Move
from rules.dice.cup import Tape
from rules.fights import aims, foes, moves, turns
from rules.state.actors import Actor, Npc
from rules.state.requests import Cost, Request
from rules.state.world import World

_NOTHING = "none"  # as a value, it clears that part of a move


def teach(context: Context, /, name: str, move: str, remove: bool, **given: str | int | None) -> None:
    context.require_gm("give NPCs moves")
    world = context.world
    foes.bring_in(world, name)
    npcs = foes.named(name, world.npcs, "NPC")
    changes = {key: value for key, value in given.items() if value not in (None, "")}
    if not npcs:
        raise Refusal("Name an NPC.")
    if remove and changes:
        raise Refusal(f"remove takes the whole move away, so it cannot go with {listed(changes)}.")
    for npc in npcs:
        if remove:
            made = moves.find(npc, move)
            moves.forget(npc, made)
        else:
            made = _changed(moves.named(npc, move) or Move(name=checked_name(move)), changes)
            moves.teach(world, npc, made)
    have = agreeing((bold(npc.name) for npc in npcs), "has", "have")
    context.card.say(f"{have} {'lost ' if remove else ''}the move {bold(made.name)}", *moves.describe(world, npcs[0]))
    context.for_gm_only()


def _changed(move: Move, changes: Mapping[str, object]) -> Move:
    fields = {**move.model_dump(), **changes}
    cleared = {key for key in ("damage", "condition", "duration") if names.fold(str(changes.get(key, ""))) == _NOTHING}
    if "condition" in cleared and "duration" not in changes:
        cleared.add("duration")
    if "damage" in changes.keys() - cleared:
        dice.formula(str(changes["damage"]))
    try:
        return Move.model_validate({key: value for key, value in fields.items() if key not in cleared})
    except ValidationError as error:
        if error.errors()[0]["loc"][0] != "targets":
            raise
        typed = shortened(str(changes["targets"]), 30)
        raise Refusal(f"“{typed}” is no number of targets. Give 1 to {MOST_TARGETS}, or all.") from None


def known(context: Context) -> list[Choice]:
    """For `move`: those of the NPC named so far."""
    typed = context.caller.options.get("name", "")
    found = names.matches(typed, ((npc.name, npc) for npc in context.world.npcs)) if context.is_gm else []
    return offered(context, found[0][1]) if found else []


def offered(context: Context, npc: Npc) -> list[Choice]:
    return [Choice(f"{move.name}: {moves.gist(context.world, npc, move)}", move.name) for move in npc.moves]


def use(context: Context, request: Request, as_: str = "", rolled: str = "") -> Result | None:
    """`/use`: an NPC's move, or else an ability or an item."""
    world = context.world
    if as_ and context.is_gm:
        foes.bring_in(world, as_)
    user = context.roller(as_) if as_ else None
    if isinstance(user, Npc) and not _means_an_item(world, user, request.ability):
        _make(context, user, request, rolled)
        return None
    world.require(Feature.ABILITIES)
    return acting.act(context, request, as_, rolled)


def _means_an_item(world: World, npc: Npc, typed: str) -> bool:
    carried = names.matches(typed, ((item.name, item) for item in npc.gear.values()))
    return world.has(Feature.ABILITIES) and bool(carried) and not moves.named(npc, typed)


def _make(context: Context, npc: Npc, request: Request, rolled: str) -> None:
    world, card = context.world, context.card
    move = moves.find(npc, request.ability)
    if request.option or request.diff is not None or request.level:
        raise Refusal(f"A move takes no option, diff or level. /npc move changes {move.name}.")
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


@button("meet")
def meet(context: Context, foe_id: str) -> None:
    """One player's rolls against a foe's moves. A GM who has none to make rolls for everyone who is left."""
    world = context.world
    waiting = [(victim, one) for victim in world.actors for one in moves.facing(world, victim) if one.foe == foe_id]
    own = [(victim, one) for victim, one in waiting if context.caller.user in victim.players]
    if not (own or (waiting and context.is_gm)):
        raise Refusal("That move is not waiting on you.")
    for victim, one in own or waiting:
        moves.meet(world, victim, one)
    context.card.offers += offers.for_moves(world)
    if not own:
        context.card.footer.append(BY_GM)
