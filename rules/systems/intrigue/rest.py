"""Resting."""

from rules import dice
from rules.actors import health, story_time, trackers
from rules.base.text import agreeing, bold, counted
from rules.content import durations
from rules.state.actors import Actor, Character
from rules.state.world import World
from rules.systems.intrigue.abilities import lapsing
from rules.systems.intrigue.sheets import sheet as sheets

MOST_RELIEF_BUTTONS = 15


def rest(world: World, resting: list[Actor], hours: int, *, passed: bool = False) -> None:
    """`passed`: those hours have gone by already."""
    who = agreeing((bold(actor.name) for actor in resting), "rests", "rest")
    world.card.say(f"{who} for {counted(hours, 'hour')}")
    world.card.tone = "good"
    lapsing.lapse(world, story_time.with_summons(world, resting))
    if not passed:
        story_time.pass_for_some(world, resting, hours * durations.HOUR)
    for actor in resting:
        if world.actor(actor.id):  # a summons may have gone meanwhile
            _recover(world, actor, hours)
    _offer_relief(world, [actor for actor in resting if isinstance(actor, Character)])


def _recover(world: World, actor: Actor, hours: int) -> None:
    """Each hour, a d6 of hit points and then a d6 of role points."""
    if actor.dead:
        world.card.say(f"{actor.name} is dead, and does not recover.")
        return
    each_hour = 2 if isinstance(actor, Character) else 1
    faces = world.log_dice("rest", actor, dice.evaluate(dice.formula(f"{hours * each_hour}d6"), world.dice)).dice
    health.heal(actor, sum(faces[::each_hour]))
    line = f"{actor.name}: {health.state(world, actor)} ({_shown(faces[::each_hour])})"
    if isinstance(actor, Character):
        sheet = sheets.sheet_of(actor)
        sheet.rp, sheet.rested = min(sheet.rp + sum(faces[1::2]), sheet.level), True
        line += f", {sheet.rp}/{sheet.level} role points ({_shown(faces[1::2])})"
    world.card.say(line)


def _shown(faces: list[int]) -> str:
    return f"rolled {' + '.join(map(str, faces)) if len(faces) <= 4 else sum(faces)}"


def _offer_relief(world: World, resting: list[Character]) -> None:
    labels = {}
    for character in resting:
        for tracker, value in trackers.marked(world, character):
            whose = "" if trackers.shared(world, tracker) else f" for {character.name}"
            labels[f"−1 {tracker.name}{whose}"] = (tracker.id, character.id, value)
    for label, args in list(labels.items())[:MOST_RELIEF_BUTTONS]:
        world.card.offer(label, "relieve", *args, world.action)
