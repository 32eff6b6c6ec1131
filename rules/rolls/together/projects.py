"""Cumulative checks: totals add up, and each threshold is told when it is reached."""

import re
from itertools import takewhile

from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import checked_name
from rules.base.text import bold, shortened
from rules.state.projects import MOST_THRESHOLDS, Project, Threshold
from rules.state.world import World

KIND = "project"
MOST_KEPT = 25
# A semicolon that no number follows belongs to the text.
_BETWEEN = re.compile(r";\s*(?=-?\d+\s*(?:[:;,]|$))|,\s*(?=\d+\s*:)")
_THRESHOLD = re.compile(r"([0-9]{1,6})\s*(?::\s*(.*))?")


def each(world: World) -> list[Project]:
    return world.records.each(KIND, Project)


def find(world: World, typed: str) -> Project:
    if not each(world):
        raise Refusal("No cumulative check is under way. The GM starts one with /scene project.")
    return names.find(typed, ((project.name, project) for project in each(world)), "project")


def read_thresholds(typed: str) -> list[Threshold]:
    """`20: first secret; 35: second secret`. The text may be left out."""
    pieces = re.split(r"[,; ]+", typed.strip(",; ")) if ":" not in typed else _BETWEEN.split(typed.strip("; "))
    found = []
    for piece in pieces:
        match = _THRESHOLD.fullmatch(piece.strip())
        if not match or not int(match[1]):
            raise Refusal(f"“{shortened(piece, 40)}” is not a threshold. Write 20: first secret; 35: second secret.")
        found.append(Threshold(at=int(match[1]), text=match[2] or ""))
    if len(found) > MOST_THRESHOLDS:
        raise Refusal(f"A project has at most {MOST_THRESHOLDS} thresholds.")
    return sorted(found, key=lambda threshold: threshold.at)


def start(world: World, name: str, thresholds: list[Threshold]) -> Project:
    """The name of one that is under way gives it these thresholds, and keeps its total."""
    earlier = names.same(name, ((project.name, project) for project in each(world)))
    if earlier and not earlier.complete:
        told = earlier.thresholds[: earlier.reached]
        earlier.thresholds, earlier.reached = thresholds, len(list(takewhile(told.__contains__, thresholds)))
        return earlier
    if earlier or len(each(world)) >= MOST_KEPT:
        spare = earlier or next((project for project in each(world) if project.complete), None)
        if spare is None:
            raise Refusal(f"{MOST_KEPT} projects are under way. End one with /scene projects, or use its name again.")
        world.records.drop(f"{KIND}:{spare.id}")
    project = Project(id=world.new_id(), name=checked_name(name), thresholds=thresholds)
    world.records.put(f"{KIND}:{project.id}", project)
    return project


def progress(project: Project) -> str:
    """The bar counts thresholds: one drawn to scale would give their numbers away."""
    bar = "▰" * project.reached + "▱" * (len(project.thresholds) - project.reached)
    total = bold(project.total - (project.unseen or 0))
    secret = "" if project.unseen is None else " + secret rolls"
    return f"{bold(project.name)} {bar} total {total}{secret}{', complete' if project.complete else ''}"


def advance(world: World, project: Project, total: int) -> None:
    project.total += total
    reached = [threshold for threshold in project.thresholds[project.reached :] if project.total >= threshold.at]
    project.reached += len(reached)
    world.report("progressed", amount=project.total - (project.unseen or 0), what=project.name)
    world.card.say(progress(project))
    tell_reached(world, reached)


def advance_unseen(world: World, project: Project, total: int, *, for_gm: bool) -> None:
    """The bar stays as it is: the table hears of these thresholds with the next open roll."""
    before = project.total
    project.total += total
    project.unseen = (project.unseen or 0) + total
    world.report("contributed", amount=total, what=project.name)
    world.card.say(progress(project), f"With the secret rolls: {bold(project.total)}" if for_gm else "")
    tell_reached(world, [step for step in project.thresholds[project.reached :] if before < step.at <= project.total])


def tell_reached(world: World, reached: list[Threshold]) -> None:
    for threshold in reached:
        line = bold(f"Reached {threshold.at}") + (f": {threshold.text}" if threshold.text else "")
        if line not in world.card.lines:
            world.card.say_and_log(line)
        world.card.tone = "great"


def kept(world: World, id: str) -> Project:
    if project := world.records.get(f"{KIND}:{id}", Project):
        return project
    raise Refusal("That cumulative check has ended. /scene projects lists the others.")


def end(world: World, project: Project) -> None:
    world.records.drop(f"{KIND}:{project.id}")
