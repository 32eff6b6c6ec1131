"""Stress, Heat and the other trackers. Their penalties are worked out at each roll, never stored."""

from rules.actors import effects
from rules.base.text import bold, signed
from rules.content.packs import Tracker
from rules.content.parts import Modify
from rules.state.actors import Actor, Character
from rules.state.effects import Effect
from rules.state.world import World


def shared(world: World, tracker: Tracker) -> bool:
    return tracker.crew and world.game.settings.heat == "crew"


def points(world: World, character: Character | None, tracker: Tracker) -> int:
    return _holder(world, character, tracker).get(tracker.id, 0)


def put(world: World, character: Character | None, tracker: Tracker, value: int) -> None:
    held = _holder(world, character, tracker)
    if value > 0:
        held[tracker.id] = value
    else:
        held.pop(tracker.id, None)


def _holder(world: World, character: Character | None, tracker: Tracker) -> dict[str, int]:
    return world.game.trackers if character is None or shared(world, tracker) else character.trackers


def marked(world: World, actor: Actor) -> list[tuple[Tracker, int]]:
    if not isinstance(actor, Character) or not (actor.trackers or world.game.trackers):
        return []
    return [(tracker, value) for tracker in world.content.trackers.in_force if (value := points(world, actor, tracker))]


def _penalty(tracker: Tracker) -> Modify:
    return Modify(do="modify", value=str(tracker.penalty), topics=tracker.topics, against=tracker.against)


def weighs_on(tracker: Tracker, every_roll: str = "d20 roll") -> str:
    subjects = effects.subjects(_penalty(tracker))
    return f"rolls about {subjects}" if subjects else f"every {every_roll}"


def penalties(world: World, actor: Actor) -> list[Effect]:
    return [
        Effect(name=tracker.name, parts=[_penalty(tracker)])
        for tracker, value in marked(world, actor)
        if value >= tracker.penalty_at
    ]


def mark(world: World, character: Character | None, tracker: Tracker, value: int) -> None:
    """Set it, say what follows, and call the GM if it has reached its crisis."""
    before, value = points(world, character, tracker), max(value, 0)
    put(world, character, tracker, value)
    tell(world, character, tracker, before, value)


def tell(world: World, character: Character | None, tracker: Tracker, before: int, value: int) -> None:
    whose = "The crew" if character is None or shared(world, tracker) else character.name
    world.card.say(f"{bold(whose)}: {tracker.name} {before} → {bold(value)}")
    if value >= tracker.penalty_at:
        rolls = weighs_on(tracker, world.system.every_roll)
        world.card.note(f"From {tracker.penalty_at} {tracker.name}: {signed(tracker.penalty)} on {rolls}.")
    if before < tracker.crisis_at <= value:
        world.card.note(f"At {tracker.crisis_at} {tracker.name} the GM may step in. {tracker.crisis}")
        world.card.tone = "dire"
        world.ping_gms(f"{tracker.name} has reached {tracker.crisis_at}")
        if tracker.table and (table := world.content.tables.get(tracker.table)):
            subject, number = character.id if character else "", world.action
            world.card.offer(f"Roll {table.name} ({whose})", "table", table.id, subject, number)


def regroup(world: World) -> None:
    """After the `heat` setting changes: the crew takes its worst member's score, or each member the crew's."""
    for tracker in world.content.trackers.in_force:
        if tracker.crew:
            scores = [
                held.pop(tracker.id, 0) for held in (world.game.trackers, *(c.trackers for c in world.characters))
            ]
            for character in (None,) if shared(world, tracker) else world.characters:
                put(world, character, tracker, max(scores))
