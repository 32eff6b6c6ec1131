"""An NPC's moves: `/npc move`, `/use` as an NPC, and a target's answer."""

from collections.abc import Mapping

from pydantic import ValidationError

from bot.play.core.context import BY_GM, Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.rolls import offers, using
from rules import dice
from rules.base import names
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import checked_name
from rules.base.text import agreeing, bold, listed, shortened
from rules.content.moves import MOST_TARGETS, Move
from rules.fights import foes, moves
from rules.state.actors import Npc
from rules.state.requests import Request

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
    if not as_:
        context.world.require(Feature.ABILITIES)
    elif context.is_gm:
        foes.bring_in(context.world, as_)
    return using.use(context, context.roller(as_), request, rolled)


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
