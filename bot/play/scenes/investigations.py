"""`/scene investigate`, and the GM's count of the questions."""

from bot.play.marks import button
from bot.play.scenes import cards
from bot.play.sitting import Sitting
from rules.procedures import investigations, scenes
from rules.state.scenes import Investigation, Scene
from rules.text import counted


def start(sitting: Sitting, subject: str, as_: str, rolled: str) -> None:
    world, actor = sitting.world, sitting.roller(as_)
    with world.rolling(sitting.entered(rolled)) as cup:
        study = investigations.begin(world, actor, subject)
    cards.show(sitting, scenes.keep(world, Scene(investigation=study, by_hand=cup.by_hand)))


def _find(sitting: Sitting, id: str) -> tuple[Scene, Investigation]:
    scene = cards.find(sitting, id)
    assert scene.investigation
    return scene, scene.investigation


def _count(sitting: Sitting, id: str, step: str, *, answered: bool) -> None:
    sitting.require_gm("say whether a question was answered")
    scene, study = _find(sitting, id)
    if cards.stale(sitting, scene, step, fits=investigations.left(study) > 0):
        return
    (investigations.answer if answered else investigations.give_back)(sitting.world, study)
    left = counted(investigations.left(study), "question")
    sitting.summary = f"{study.roll.character} gets {'an' if answered else 'no'} answer: {left} left"
    cards.show(sitting, scene)


@button("study_answer")
def answer(sitting: Sitting, id: str, step: str) -> None:
    _count(sitting, id, step, answered=True)


@button("study_blank")
def no_answer(sitting: Sitting, id: str, step: str) -> None:
    _count(sitting, id, step, answered=False)


@button("study_topic")
def add_topic(sitting: Sitting, id: str, step: str, topic: str) -> None:
    scene, study = _find(sitting, id)
    sitting.control(sitting.world.present(study.actor))
    if not cards.stale(sitting, scene, step, fits=any(m.why == topic for m in investigations.waiting(study))):
        investigations.add_topic(sitting.world, study, topic)
        cards.show(sitting, scene)
