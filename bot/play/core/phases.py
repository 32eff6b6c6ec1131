"""The two phases of an action, the same at its first making and in a replay: its own changes, and the fight's."""

from bot.play.core import meeting
from bot.play.core.context import Context
from bot.play.core.journal import Rewind, shown
from rules.actors import health
from rules.base.card import Card
from rules.fights import turns
from rules.state.actors import Actor, Character
from rules.state.events import SETTLED
from rules.state.rolls import Roll
from rules.state.stored.patches import Patch
from rules.state.world import World


def close(context: Context, rewind: Rewind) -> None:
    """Note what the use case did."""
    world = context.world
    _keep_in_bounds(world)
    _welcome_back(context)
    meeting.settle(context, backstage=rewind.backstage)
    patch = world.records.checkpoint()
    rewind.moment = world.moment
    _report_healing(world, patch)
    world.card.summarised = len(world.events) if world.card.summary else 0
    rewind.steps = [patch]
    rewind.phased, rewind.passing = True, 0
    rewind.call = context.call
    rewind.trace = world.trace
    others = set(map(id, world.of_the_fight))
    rewind.results = shown([roll for roll in world.rolls if id(roll) not in others])
    rewind.settled = [event for event in world.events if event.kind in SETTLED and id(event) not in others]
    rewind.flow_results = shown(fight_rolls(world))


def flow(context: Context, rewind: Rewind) -> None:
    """Let each fight move on. What that brings is told in the fight's own channel."""
    world, said, moved = context.world, context.card, False
    for fight in world.fights:
        world.card = said if fight.channel == context.caller.channel else Card()
        moved |= turns.settle(world, fight)
        if world.card is not said and (world.card.news or world.card.pings):
            said.elsewhere[fight.channel] = world.card
    world.card = said
    if world.fights:
        # To learn that a fight stays put loads everyone in it, and a checkpoint would compare them all.
        rewind.steps.append(world.records.checkpoint() if moved else [])
        _report_healing(world, rewind.steps[-1])
        rewind.trace = world.trace
        rewind.flow_results = shown(fight_rolls(world))


def fight_rolls(world: World) -> list[Roll]:
    return [roll for roll in world.of_the_fight if isinstance(roll, Roll)]


def _keep_in_bounds(world: World) -> None:
    for actor in world.records.touched(Actor):
        actor.hp = min(actor.hp, actor.max_hp)
        if isinstance(actor, Character):
            actor.sheet.clamp()
        if actor.down:
            with world.in_passing(actor):
                health.vanish_if_broken(world, actor)


def _welcome_back(context: Context) -> None:
    """A character who is away is back once their own player acts with them."""
    world = context.world
    for character in world.records.touched(Character):
        if character.away and context.caller.user in character.players and _has_acted(world, character):
            character.away = False
            world.card.note(f"{character.name} is back.")


def _has_acted(world: World, character: Character) -> bool:
    stepped = any(event.kind == "acted" and event.who == character.name for event in world.events)
    chosen = (deed.request for deed in world.deeds if not deed.request.opponents)  # the bot meets owed attacks
    return stepped or any(request.actor == character.id for request in chosen)


def _report_healing(world: World, patch: Patch) -> None:
    """A hidden foe's would tell how much it had lost. Hit points that come with a new maximum are no healing."""
    resized = {key for (key, *field), _, _ in patch if field == ["max_hp"]}
    for (key, *field), before, after in patch:
        actor = world.records.get(key, Actor) if field == ["hp"] and key not in resized else None
        if actor and after > before and actor.known and not world.hides(actor):
            world.report("healed", actor, after - before)
