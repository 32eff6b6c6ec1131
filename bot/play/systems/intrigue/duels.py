"""`/scene duel` and its buttons. The GM starts one, which is the consent that a duel between characters needs."""

from collections.abc import Callable
from functools import partial

from bot.play.core import meeting
from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.systems.intrigue import steps
from rules.base.errors import Refusal
from rules.scenes import scenes
from rules.state.scenes import Duel, Scene, Style
from rules.state.world import World
from rules.systems.intrigue.scenes import duels


def start(context: Context, who: str, against: str, style: Style, rolled: str) -> Result:
    context.require_gm("start a duel")
    world = context.world
    one, other = world.find(who), world.find(against)
    meeting.openly(world, one, other)
    with world.rolling(context.entered(rolled)) as cup:
        duel = duels.begin(world, one, other, style)
    context.card.notes += cup.unused
    context.card.pings |= dict.fromkeys([*one.players, *other.players], "a duel begins")
    context.card.summary = f"{one.name} duels {other.name}: {duels.mover(world, duel).name} wins initiative"
    return steps.show(context, scenes.keep(world, Scene(duel=duel, by_hand=cup.by_hand)))


def _find(context: Context, id: str) -> tuple[Scene, Duel]:
    scene = steps.find(context, id)
    assert scene.duel
    steps.require_fresh(context, scene, str(scene.step), fits=scene.duel.phase != "over")
    if not any(map(context.controls, duels.sides(context.world, scene.duel))):
        raise Refusal("Only the duelists' players, or the GM, can do that.")
    return scene, scene.duel


def _move(context: Context, id: str, step: str, phase: str, move: Callable[[World, Duel], None]) -> Result:
    world, (scene, duel) = context.world, _find(context, id)
    steps.require_fresh(context, scene, step, fits=duel.phase == phase)
    if fallen := next((duelist for duelist in duels.sides(world, duel) if duelist.down), None):
        duels.end(world, duel, fallen)
    else:
        context.control(duels.mover(world, duel))
        move(world, duel)
    scene.by_hand = False
    ending = [duel.ending] if duel.phase == "over" else []
    defeats = [f"{duelist.name} is defeated" for duelist in duels.sides(world, duel) if duelist.down]
    world.card.summary = "; ".join([*(line.removesuffix(".") for line in world.card.lines[:1]), *defeats, *ending])
    if not ending and context.caller.user not in (waited_for := duels.mover(world, duel).players or world.game.gms):
        world.card.pings |= dict.fromkeys(waited_for, "your move in the duel")
    return steps.show(context, scene)


@button("duel_open")
def open_with(context: Context, id: str, step: str, choice: str) -> Result:
    return _move(context, id, step, "opening", duels.attack_first if choice == "attack" else duels.make_speak)


@button("duel_roll")
def roll(context: Context, id: str, step: str) -> Result:
    return _move(context, id, step, "attack", duels.exchange)


@button("duel_outcome")
def pick_outcome(context: Context, id: str, step: str, key: str) -> Result:
    return _move(context, id, step, "outcome", partial(duels.inflict, key=key))


@button("duel_leave")
def withdraw(context: Context, id: str, step: str) -> Result:
    """A player who withdraws loses. Whoever controls both sides calls the duel off."""
    world, (scene, duel) = context.world, _find(context, id)
    steps.require_fresh(context, scene, step)
    own = [duelist for duelist in duels.sides(world, duel) if context.controls(duelist)]
    loser = own[0] if len(own) == 1 else None
    context.card.say(f"{loser.name} withdraws." if loser else "")
    duels.end(world, duel, loser)
    world.card.summary = duel.ending
    return steps.show(context, scene)
