"""The GM's passive and cumulative checks."""

from bot.play.sitting import Sitting
from rules import checks, projects
from rules.errors import Refusal
from rules.requests import Request
from rules.systems.scored import rolls
from rules.text import bold


def passive(sitting: Sitting, using: str, what: str) -> None:
    sitting.require_gm("see everyone's passive ratings")
    world, card = sitting.world, sitting.card
    request = Request(kind="check", using=using, what=what, mode="passive")
    if not (using or what):
        request.what = "Wis Perception"
    if not world.party:
        raise Refusal("Nobody has a character yet. Players make one with /character new.")
    ratings = [checks.roll(world, world.system.plan(world, member, request)) for member in world.party]
    card.say(f"Passive ratings: {bold(' '.join(filter(None, [request.using, request.what])))}")
    for made in sorted(ratings, key=lambda made: -made.total):
        card.say(f"{made.character}: {bold(made.total)} ({checks.working(made)})")
    if not rolls.stat_for(request):
        card.note("No ability score was named, so none was added. Name one with using.")
    sitting.undoable = False
    sitting.for_gm_only()


def start(sitting: Sitting, name: str, thresholds: str) -> None:
    sitting.require_gm("start a cumulative check")
    project = projects.start(sitting.world, name, projects.read_thresholds(thresholds))
    sitting.card.say(projects.progress(project))
    sitting.card.say(*(f"At {bold(step.at)}: {step.text or 'no text'}" for step in project.thresholds))
    sitting.card.note("Players see each of these only when they reach it.")
    sitting.for_gm_only(projects.progress(project), f"Add to it with /check project:{project.name}")
