"""The list of cumulative checks, and the GM's buttons on it."""

from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from rules.base.audience import GM_ONLY
from rules.base.card import Blank, Choice, Form
from rules.base.text import bold
from rules.content import amounts
from rules.rolls.together import projects

MOST_WITH_BUTTONS = 10


@reads
def show(context: Context) -> None:
    card, running = context.card, projects.each(context.world)
    card.title = "Cumulative checks"
    if not running:
        card.say("None is under way. The GM starts one with /scene project.")
    elif not context.shows(GM_ONLY):
        card.say(*map(projects.progress, running))
    else:
        for project in running:
            secret = "" if project.unseen is None else f", {bold(project.total)} in all"
            ahead = "".join(f"; next at {step.at}" for step in project.thresholds[project.reached :][:1])
            card.say(projects.progress(project) + secret + ahead)
        if running[MOST_WITH_BUTTONS:]:
            choices = [Choice(project.name, project.id) for project in running]
            card.paged_menu("Set the total of…", "project_total", (), choices)
            card.paged_menu("End…", "project_end", (), choices)
        else:
            for project in running:
                card.offer(f"Set total: {project.name}", "project_total", project.id)
                card.offer(f"End {project.name}", "project_end", project.id, style="danger")


@button("project_total")
@reads
def ask_total(context: Context, *picked: str) -> Result:
    context.require_gm("set that total")
    project = projects.kept(context.world, picked[-1])  # a menu sends its page first
    total = Blank("total", "Total", str(project.total), "25 sets it; +5 and -5 change it", required=True)
    return Result(form=Form(project.name, "project_set", (project.id,), [total]))


@button("project_set")
def set_total(context: Context, id: str, total: str = "") -> None:
    """Where secret rolls are in it, the total is the GM's secret, and so is the change."""
    context.require_gm("set that total")
    world, project = context.world, projects.kept(context.world, id)
    wanted, result = amounts.changed(f"={total}" if total[:1].isdigit() else total, project.total, world.dice)
    if result.faces:
        world.card.note(f"Rolled {world.log_dice('dice', None, result).detail}.")
    change = max(wanted, 0) - project.total
    if project.unseen is None:
        projects.advance(world, project, change)
    else:
        projects.advance_unseen(world, project, change, for_gm=True)
        context.for_gm_only()


@button("project_end")
def end(context: Context, *picked: str) -> None:
    context.require_gm("end a cumulative check")
    project = projects.kept(context.world, picked[-1])
    projects.end(context.world, project)
    context.card.say(f"Ended: {projects.progress(project)}")
