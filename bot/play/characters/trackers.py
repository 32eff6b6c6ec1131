"""Marking trackers and counters by hand."""

from bot.play.characters import conditions, stray_names
from bot.play.core.context import Context
from rules.actors import trackers
from rules.actors.protocol import Counters
from rules.base import names
from rules.base.errors import Refusal
from rules.content import amounts
from rules.content.declared import Counter
from rules.content.packs import Tracker
from rules.state.actors import Actor, Character
from rules.state.world import World


def _find(world: World, name: str) -> Tracker | Counter:
    content = world.content
    named: list[tuple[str, Tracker | Counter]] = [*content.counters.named, *content.trackers.named]
    if stat := content.stats.get(name):
        raise Refusal(f"{stat.name} is a stat. /character edit changes it.")
    if not named and not content.trackers.get(name):
        raise Refusal(f"{world.system.title} has no counters or trackers. Use /effect add, or /clock.")
    noun = "counter or tracker" if content.counters.named else "tracker"
    return content.counters.get(name) or content.trackers.get(name) or names.find(name, named, noun)


def mark_tracker(context: Context, name: str, change: str, who: str) -> None:
    world, found = context.world, _find(context.world, name)
    stray_names.check_change(context, f"/tracker name:{found.name}", change)
    is_the_crews = isinstance(found, Tracker) and trackers.shared(world, found)
    marked: list[Actor | None] = [None] if is_the_crews else [*context.subjects(who)]
    if is_the_crews:
        if who and names.fold(who) != "party":
            world.find_all(who)
        if not context.is_gm:
            context.me()
    for actor in marked:
        if not isinstance(actor, Character | None):
            raise Refusal(f"{actor.name} is an NPC, and has no trackers.")
        if isinstance(found, Tracker):
            wanted, result = amounts.changed(change, trackers.points(world, actor, found), world.dice)
            trackers.mark(world, actor, found, wanted)
        else:
            assert actor
            wanted, result = amounts.changed(change, Counters.of(world).points(world, actor, found), world.dice)
            Counters.of(world).mark(world, actor, found, wanted)
        world.card.lines[-1] += conditions.shown_dice(world, actor, result)
    world.card.log_every_line()
