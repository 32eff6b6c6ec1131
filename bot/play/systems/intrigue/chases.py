"""`/scene chase` and its buttons."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.systems.intrigue import steps
from rules.scenes import scenes
from rules.state.scenes import Chase, Scene
from rules.systems.intrigue.scenes import chases


def start(context: Context, distance: int | None, pursuer: int | None, evader: int | None, rolled: str) -> Result:
    context.require_gm("start a chase")
    world, tape = context.world, context.entered(rolled)
    chase = chases.begin(world, distance, pursuer, evader)
    with world.rolling(tape) as cup:
        chases.run(world, chase, len(tape.spare))
    context.card.notes += cup.unused
    return steps.show(context, scenes.keep(world, Scene(chase=chase, by_hand=cup.by_hand)))


def _running(context: Context, id: str, step: str) -> tuple[Scene, Chase]:
    context.require_gm("run a chase")
    scene = steps.find(context, id)
    assert scene.chase
    steps.require_fresh(context, scene, step, fits=not chases.ending(scene.chase))
    return scene, scene.chase


def _run(context: Context, id: str, step: str, rounds: int) -> Result:
    scene, chase = _running(context, id, step)
    chases.run(context.world, chase, rounds)
    return steps.show(context, scene)


@button("chase_next")
def next_round(context: Context, id: str, step: str) -> Result:
    return _run(context, id, step, 1)


@button("chase_run")
def run_to_the_end(context: Context, id: str, step: str) -> Result:
    return _run(context, id, step, chases.LONGEST_RUN)


@button("chase_nudge")
def nudge(context: Context, id: str, step: str, amount: str) -> Result:
    scene, chase = _running(context, id, step)
    chase.nudge = int(amount)
    context.card.summary = f"The GM sets the chase's next roll. {chases.nudge_label(chase.nudge)}"
    return steps.show(context, scene)
