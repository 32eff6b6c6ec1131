"""Telling the table what a change to the past has come to, and putting a reaction behind its roll."""

from collections.abc import Callable, Container
from dataclasses import replace

from bot.play.core.calls import Call
from bot.play.core.context import Context
from bot.play.core.journal import Rewind
from bot.play.core.results import USUAL, Result
from bot.play.core.timeline import Depends, Snapshot, Step, Timeline
from bot.store.transaction import REWINDS_KEPT
from rules.actors import health, trackers
from rules.base.audience import Fact
from rules.base.errors import Refusal
from rules.fights import turns
from rules.rolls.together import projects
from rules.state.actors import Character
from rules.state.events import TURN_STEPS
from rules.state.projects import Project
from rules.state.stored import patches
from rules.state.stored.records import differences
from rules.state.world import World

MOST_REPORTED = 6


def moments(world: World) -> list[str]:
    return [fight.moment for fight in world.fights]


def adopt(context: Context, timeline: Timeline, step: Step, were: list[str]) -> None:
    """Make a replayed step's card and rolls the context's own. `were`: the fights' moments before the press."""
    assert step.replay
    world, then = context.world, step.replay.world
    world.card, world.rolls, world.events = then.card, [*then.rolls], then.events
    if moments(then) != moments(world) or moments(world) == were:
        world.card.elsewhere = {}
    if moments(then) != moments(world):  # whom it said to be up is no longer so
        world.card.news, world.card.pings = [], {}
        world.card.offers = [offer for offer in world.card.offers if offer.verb not in ("go", "targets")]
        announce(context, timeline, were)
    elif moments(world) == were:
        world.card.pings = {}
    if not world.card.secret:
        report_changes(world, then.records.snapshot(), changed_by(step))
        report_thresholds(world, timeline.before)


def changed_by(step: Step) -> set[str]:
    return {path[0] for patch in step.rewind.steps for path, _, _ in patch if not patches.is_soft(path)}


def announce(context: Context, timeline: Timeline, were: list[str]) -> None:
    world = context.world
    world.rolls += [roll for step in timeline.steps if step.role == "same" for roll in step.fresh_rolls]
    if timeline.passed_for:
        world.card.note("The fight has gone on since, so that turn is not given back. It can be taken out of turn.")
    for fight in world.fights:
        if fight.moment not in were and context.onlookers.may_see(Fact(room=context.caller.layout.room(fight.channel))):
            turns.announce(world, fight)


def report_changes(world: World, read: Snapshot, only: Container[str] | None = None) -> None:
    """How things stand where they are not as the table last read: hit points, trackers and cumulative checks."""
    now = []
    for (key, *field), before, after in differences(read, world.records.snapshot()):
        if only is not None and key not in only:
            continue
        actor = world.actor(key.partition(":")[2])
        if actor and actor.known and field == ["hp"]:
            now.append(health.report(world, actor))
        elif field[:1] == ["trackers"] and field[1:] and (tracker := world.content.trackers.get(field[1])):
            character = actor if isinstance(actor, Character) else None
            trackers.tell(world, character, tracker, before or 0, after or 0)
        elif field == ["total"] and (project := world.records.get(key, Project)):
            world.card.say(projects.progress(project))
    if now:
        world.card.note("Now: " + " ".join(now[:MOST_REPORTED]))


def report_thresholds(world: World, read: Snapshot) -> None:
    """Those that a later roll now reaches, and did not when it was made."""
    for (key, *field), before, after in differences(read, world.records.snapshot()):
        if field == ["reached"] and (project := world.records.get(key, Project)):
            projects.tell_reached(world, project.thresholds[before:after])


async def follow_on(
    context: Context, action: int, rule: Callable[..., Result | None], *args: object, round_over: bool = False
) -> Result:
    """Do it as if it had come right after that action, before the fight moved on.

    Where later actions stand on how things were, it is done now instead.
    """
    parent = await context.earlier(action) if action else None
    if parent and parent.rewind and context.number - Rewind.of(parent).place[0] <= REWINDS_KEPT:
        root = Rewind.of(parent).place[0]
        timeline = await Timeline.since(context, [root])
        later = [step.rewind for step in timeline.steps if step.rewind.place[0] > root]
        later = [rewind for rewind in later if not rewind.unattended]  # orders leave no time to react
        if not (round_over and any(event.kind in TURN_STEPS for rewind in later for event in rewind.settled)):
            call = Call.of(rule, context.caller, *args)
            step = Step(None, Rewind(place=[root, context.number], follows=action, call=call), "changed")
            were = moments(context.world)
            try:
                await timeline.rewrite(adding=[step])
            except Depends:
                pass
            else:
                await timeline.save()
                adopt(context, timeline, step, were)
                return replace(step.result, rewind=step.rewind)
    if round_over:
        raise Refusal("That moment has passed: its round is over. Nothing was spent.")
    return replace(context.do(rule, *args) or USUAL, follows=action)
