"""The GM's passive and cumulative checks."""

from bot.play.core.context import Context
from bot.play.core.results import Result
from rules.base.text import bold
from rules.rolls import projects
from rules.systems.protagonist import plans


def passive(context: Context, using: str, what: str) -> Result:
    context.require_gm("see everyone's passive ratings")
    plans.rate_party(context.world, using, what)
    context.for_gm_only()
    return Result(undo="never")


def start(context: Context, name: str, thresholds: str) -> None:
    context.require_gm("start a cumulative check")
    project = projects.start(context.world, name, projects.read_thresholds(thresholds))
    context.card.say(projects.progress(project))
    context.card.say(*(f"At {bold(step.at)}: {step.text or 'no text'}" for step in project.thresholds))
    context.card.note("Players see each of these only when they reach it.")
    context.for_gm_only(projects.progress(project), f"Add to it with /check project:{project.name}")
