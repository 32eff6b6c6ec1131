"""Telling the table what a change to the past has come to, and putting a reaction behind its roll."""

from collections.abc import Callable
from dataclasses import replace

from bot.play.core.calls import Call
from bot.play.core.context import Context
from bot.play.core.journal import Rewind
from bot.play.core.results import USUAL, Result
from bot.play.core.timeline import Depends, Step, Timeline
from bot.store.transaction import REWINDS_KEPT
from rules.actors import health
from rules.base.audience import Fact
from rules.base.errors import Refusal
from rules.fights import turns
from rules.state.actors import Actor
from rules.state.events import TURN_STEPS
from rules.state.world import World

MOST_REPORTED = 6


def moments(world: World) -> list[str]:
    return [fight.moment for fight in world.fights]


def hit_points(world: World) -> dict[str, int]:
    return {actor.id: actor.hp for actor in world.listed}


def adopt(context: Context, timeline: Timeline, step: Step, were: list[str]) -> None:
    """Make a replayed step's card and rolls the context's own. `were`: the fights' moments before the press."""
    assert step.replay
    world, then = context.world, step.replay.world
    world.card, world.rolls, world.events = then.card, [*then.rolls], then.events
    if moments(then) != moments(world):  # whom it said to be up is no longer so
        world.card.news, world.card.pings = [], {}
        world.card.offers = [offer for offer in world.card.offers if offer.verb not in ("go", "targets")]
        announce(context, timeline, were)
    elif moments(world) == were:
        world.card.pings = {}
    if not world.card.secret:
        named = {event.who for event in then.events}
        report_changes(world, {actor.id: actor.hp for actor in then.records.touched(Actor) if actor.name in named})


def announce(context: Context, timeline: Timeline, were: list[str]) -> None:
    world = context.world
    world.rolls += [roll for step in timeline.steps if step.role == "same" for roll in step.fresh_rolls]
    if timeline.passed_for:
        world.card.note("The fight has gone on since, so that turn is not given back. It can be taken out of turn.")
    for fight in world.fights:
        if fight.moment not in were and context.onlookers.may_see(Fact(room=context.caller.layout.room(fight.channel))):
            turns.announce(world, fight)


def report_changes(world: World, before: dict[str, int]) -> None:
    """How those stand now whose hit points are not what the table last read."""
    changed = [actor for id, hp in before.items() if (actor := world.actor(id)) and actor.known and actor.hp != hp]
    if changed:
        world.card.note("Now: " + " ".join(health.report(world, actor) for actor in changed[:MOST_REPORTED]))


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
