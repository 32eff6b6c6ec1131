"""`/scene duel` and its buttons. The GM starts one, which is the consent that a duel between characters needs."""

from collections.abc import Callable
from functools import partial

from bot.play.marks import button
from bot.play.scenes import cards
from bot.play.sitting import Sitting
from rules.errors import Refusal
from rules.procedures import duels, scenes
from rules.state.scenes import Duel, Scene, Style
from rules.world import World


def start(sitting: Sitting, who: str, against: str, style: Style, rolled: str) -> None:
    sitting.require_gm("start a duel")
    world = sitting.world
    one, other = world.find(who), world.find(against)
    with world.rolling(sitting.entered(rolled)) as cup:
        duel = duels.begin(world, one, other, style)
    sitting.card.pings |= dict.fromkeys([*one.players, *other.players], "a duel begins")
    sitting.summary = f"{one.name} duels {other.name}: {duels.mover(world, duel).name} wins initiative"
    cards.show(sitting, scenes.keep(world, Scene(duel=duel, by_hand=cup.by_hand)))


def _find(sitting: Sitting, id: str) -> tuple[Scene, Duel]:
    scene = cards.find(sitting, id)
    assert scene.duel
    if not any(map(sitting.controls, duels.sides(sitting.world, scene.duel))):
        raise Refusal("Only the duelists' players, or the GM, can do that.")
    return scene, scene.duel


def _move(sitting: Sitting, id: str, step: str, phase: str, move: Callable[[World, Duel], None]) -> None:
    world, (scene, duel) = sitting.world, _find(sitting, id)
    if cards.stale(sitting, scene, step, fits=duel.phase == phase):
        return
    if fallen := next((duelist for duelist in duels.sides(world, duel) if duelist.down), None):
        duels.end(world, duel, fallen)
    else:
        sitting.control(duels.mover(world, duel))
        move(world, duel)
    scene.by_hand = False
    cards.show(sitting, scene)


@button("duel_open")
def open_with(sitting: Sitting, id: str, step: str, choice: str) -> None:
    _move(sitting, id, step, "opening", duels.attack_first if choice == "attack" else duels.make_speak)


@button("duel_roll")
def roll(sitting: Sitting, id: str, step: str) -> None:
    _move(sitting, id, step, "attack", duels.exchange)


@button("duel_outcome")
def pick_outcome(sitting: Sitting, id: str, step: str, key: str) -> None:
    _move(sitting, id, step, "outcome", partial(duels.inflict, key=key))


@button("duel_leave")
def withdraw(sitting: Sitting, id: str, step: str) -> None:
    """A player who withdraws loses. Whoever controls both sides calls the duel off."""
    world, (scene, duel) = sitting.world, _find(sitting, id)
    if cards.stale(sitting, scene, step, fits=duel.phase != "over"):
        return
    own = [duelist for duelist in duels.sides(world, duel) if sitting.controls(duelist)]
    loser = own[0] if len(own) == 1 else None
    sitting.card.say(f"{loser.name} withdraws." if loser else "")
    duels.end(world, duel, loser)
    cards.show(sitting, scene)
