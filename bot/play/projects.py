"""The GM's passive and cumulative checks."""

from bot.play.sitting import Sitting
from rules import projects
from rules.systems.protagonist import plans
from rules.text import bold


def passive(sitting: Sitting, using: str, what: str) -> None:
    sitting.require_gm("see everyone's passive ratings")
    plans.rate_party(sitting.world, using, what)
    sitting.undoable = False
    sitting.for_gm_only()


def start(sitting: Sitting, name: str, thresholds: str) -> None:
    sitting.require_gm("start a cumulative check")
    project = projects.start(sitting.world, name, projects.read_thresholds(thresholds))
    sitting.card.say(projects.progress(project))
    sitting.card.say(*(f"At {bold(step.at)}: {step.text or 'no text'}" for step in project.thresholds))
    sitting.card.note("Players see each of these only when they reach it.")
    sitting.for_gm_only(projects.progress(project), f"Add to it with /check project:{project.name}")
