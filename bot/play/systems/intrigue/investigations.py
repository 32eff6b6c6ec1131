"""`/scene investigate`, and the GM's count of the questions."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.systems.intrigue import steps
from rules.base.text import counted
from rules.scenes import scenes
from rules.state.scenes import Investigation, Scene
from rules.systems.intrigue.scenes import investigations


def start(context: Context, subject: str, as_: str, rolled: str) -> Result:
    world, actor = context.world, context.roller(as_)
    with world.rolling(context.entered(rolled)) as cup:
        study = investigations.begin(world, actor, subject)
    context.card.notes += cup.unused
    return steps.show(context, scenes.keep(world, Scene(investigation=study, by_hand=cup.by_hand)))


def _find(context: Context, id: str) -> tuple[Scene, Investigation]:
    scene = steps.find(context, id)
    assert scene.investigation
    return scene, scene.investigation


def _count(context: Context, id: str, step: str, *, answered: bool) -> Result:
    context.require_gm("say whether a question was answered")
    scene, study = _find(context, id)
    steps.require_fresh(context, scene, step, fits=investigations.left(study) > 0)
    (investigations.answer if answered else investigations.give_back)(context.world, study)
    left = counted(investigations.left(study), "question")
    context.card.summary = f"{study.roll.character} gets {'an' if answered else 'no'} answer: {left} left"
    return steps.show(context, scene)


@button("study_answer")
def answer(context: Context, id: str, step: str) -> Result:
    return _count(context, id, step, answered=True)


@button("study_blank")
def no_answer(context: Context, id: str, step: str) -> Result:
    return _count(context, id, step, answered=False)
