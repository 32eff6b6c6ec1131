"""`/scene chase` and its buttons."""

from bot.play.marks import button
from bot.play.scenes import cards
from bot.play.sitting import Sitting
from rules.procedures import chases, scenes
from rules.state.scenes import Chase, Scene
from rules.text import signed


def start(sitting: Sitting, distance: int | None, pursuer: int | None, evader: int | None, rolled: str) -> None:
    sitting.require_gm("start a chase")
    world, tape = sitting.world, sitting.entered(rolled)
    chase = chases.begin(world, distance, pursuer, evader)
    with world.rolling(tape) as cup:
        chases.run(world, chase, len(tape.spare))
    cards.show(sitting, scenes.keep(world, Scene(chase=chase, by_hand=cup.by_hand)))


def _running(sitting: Sitting, id: str, step: str) -> tuple[Scene, Chase | None]:
    """No chase where the press is stale."""
    sitting.require_gm("run a chase")
    scene = cards.find(sitting, id)
    assert scene.chase
    return scene, None if cards.stale(sitting, scene, step, fits=not chases.ending(scene.chase)) else scene.chase


def _run(sitting: Sitting, id: str, step: str, rounds: int) -> None:
    scene, chase = _running(sitting, id, step)
    if chase:
        chases.run(sitting.world, chase, rounds)
        cards.show(sitting, scene)


@button("chase_next")
def next_round(sitting: Sitting, id: str, step: str) -> None:
    _run(sitting, id, step, 1)


@button("chase_run")
def run_to_the_end(sitting: Sitting, id: str, step: str) -> None:
    _run(sitting, id, step, chases.LONGEST_RUN)


@button("chase_nudge")
def nudge(sitting: Sitting, id: str, step: str, amount: str) -> None:
    scene, chase = _running(sitting, id, step)
    if chase:
        chase.nudge = int(amount)
        sitting.summary = f"The GM nudges the chase: {signed(chase.nudge)} on the next roll"
        cards.show(sitting, scene)
