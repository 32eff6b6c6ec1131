"""What lasts on someone: adding it, asking about it, using it up and ending it."""

import math
from collections.abc import Iterable
from typing import TypeVar

from rules.actors.protocol import Upkeep
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold, counted, listed, signed
from rules.content import amounts, durations
from rules.content.packs import Condition
from rules.content.parts import Ask, Flag, Immune, Modify, State
from rules.state.actors import MOST_EFFECTS, Actor, Npc
from rules.state.effects import Effect, Until
from rules.state.rolls import Modifier
from rules.state.world import World

P = TypeVar("P")
_SCENE = 10 * durations.MINUTE  # only for telling which of two effects is the longer


def active(bearer: Actor) -> list[Effect]:
    """Its effects, less the conditions that an immunity suppresses."""
    effects = bearer.effects.values()
    immunities = [part for effect in effects for part in effect.parts if isinstance(part, Immune)]
    if not immunities:
        return list(effects)
    suppressed = {names.fold(name) for part in immunities for name in part.conditions}
    return [effect for effect in effects if not (effect.condition and names.fold(effect.name) in suppressed)]


def parts(bearer: Actor, kind: type[P]) -> list[tuple[Effect, P]]:
    """Of its active effects."""
    found: list[tuple[Effect, P]] = [
        (effect, part) for effect in bearer.effects.values() for part in effect.parts if isinstance(part, kind)
    ]
    if not found:
        return found
    in_force = set(map(id, active(bearer)))
    return [(effect, part) for effect, part in found if id(effect) in in_force]


def flagged(bearer: Actor, flag: Flag) -> Effect | None:
    for effect, part in parts(bearer, State):
        if flag in part.flags:
            return effect
    return None


def has_condition(bearer: Actor, wanted: Iterable[str]) -> bool:
    held = {names.fold(effect.name) for effect in active(bearer) if effect.condition}
    return any(names.fold(name) in held for name in wanted)


def has_trait(actor: Actor, wanted: Iterable[str]) -> bool:
    traits = {names.fold(trait) for trait in actor.traits} if isinstance(actor, Npc) else set()
    return any(names.fold(trait) in traits for trait in wanted)


def from_condition(world: World, condition: Condition, rounds: int | None = None, level: int | None = None) -> Effect:
    level = (condition.diff or 0) if level is None else level
    effect = Effect(name=condition.name, condition=True, parts=list(condition.effects), level=level, diff=level)
    if rounds is None and condition.lasts:
        rounds = durations.measure(condition.lasts, world.dice, effect.values)
    effect.rounds = rounds
    return effect


def named_condition(world: World, name: str, rounds: int | None = None, level: int | None = None) -> Effect:
    """In a system with no list of conditions, any name is a label, unless it is a slip for a pack's."""
    shelf = world.content.conditions
    if world.system.labels_conditions and not (shelf.get(name) or any(names.is_slip(name, n) for n in shelf.names())):
        return Effect(name=name[:1].upper() + name[1:], condition=True, rounds=rounds)
    return from_condition(world, shelf.find(name), rounds, level)


def twin(bearer: Actor, effect: Effect) -> Effect | None:
    """The same thing, already there."""

    def sameness(one: Effect) -> object:
        name = names.spelling(one.name)
        return (name,) if one.condition else (name, one.parts, one.level, one.bound, one.work)

    return next((other for other in bearer.effects.values() if sameness(other) == sameness(effect)), None)


def outlasts(effect: Effect, other: Effect) -> bool:
    return _length(effect) >= _length(other) and (effect.uses or 0) >= (other.uses or 0)


def _length(effect: Effect) -> float:
    if effect.until:
        return _SCENE if effect.until.event == "scene" else 1
    return math.inf if effect.rounds is None else effect.rounds


def _fix_turn(world: World, bearer: Actor, until: Until) -> None:
    """A turn that is under way is not the next one."""
    awaited = world.actor(until.who) or bearer
    if not until.who:
        until.who, until.name = bearer.id, bearer.name
    if fight := world.fight_of(awaited):
        seat = fight.seats[awaited.id]
        place = fight.seats.get(awaited.summoner or "", seat) if isinstance(awaited, Npc) else seat
        until.round = fight.round + (place.group == fight.up or fight.round in (seat.started, seat.done))


def add(world: World, bearer: Actor, effect: Effect) -> Effect:
    """Of two that are the same, the longer stays. Gives the one that does."""
    if not effect.work and (earlier := twin(bearer, effect)):
        if outlasts(earlier, effect) and not (effect.until and outlasts(effect, earlier)):
            return earlier
        effect.age = earlier.age
        del bearer.effects[earlier.id]
    if len(bearer.effects) >= MOST_EFFECTS:
        raise Refusal(f"{bearer.name} already has {MOST_EFFECTS} effects. End one with /effect end.")
    if effect.rounds is not None and (fight := world.fight_of(bearer)):
        effect.fresh = fight.seats[bearer.id].done == fight.round
    if bearer.id and effect.until and effect.until.event == "turn":  # one read from a file has no id yet
        _fix_turn(world, bearer, effect.until)
    effect.id = world.new_id()
    bearer.effects[effect.id] = effect
    if not effect.summoned:
        world.report("afflicted" if effect.condition else "gained", bearer, what=effect.name)
    return effect


def end(world: World, bearer: Actor, effect: Effect) -> None:
    if bearer.effects.pop(effect.id, None) and effect.condition:
        world.report("recovered", bearer, what=effect.name)
    if effect.summoned:
        world.remove(bearer)


def use(world: World, bearer: Actor, effect: Effect) -> None:
    if effect.for_one_roll:
        end(world, bearer, effect)
    elif effect.uses is not None:
        effect.uses = max(effect.uses - 1, 0)
        if not effect.uses:
            end(world, bearer, effect)


def use_up(world: World, modifiers: Iterable[Modifier]) -> None:
    """Take one use from each effect that counted, however many of its modifiers did."""
    for bearer_id, effect_id in {modifier.spends for modifier in modifiers if modifier.applied and modifier.spends}:
        if (bearer := world.actor(bearer_id)) and (effect := bearer.effects.get(effect_id)):
            use(world, bearer, effect)


def tick(world: World, bearer: Actor, rounds: int | None) -> bool:
    """Run what acts by itself: at the start of a turn, or over `rounds` outside a fight. False: the turn is lost."""
    upkeep = Upkeep.find(world)
    kept = [upkeep.tick(world, bearer, effect, rounds) for effect in active(bearer)] if upkeep else []
    return all(kept)


def _is_among(effect: Effect, conditions: Iterable[str]) -> bool:
    return effect.condition and names.fold(effect.name) in map(names.fold, conditions)


def age(world: World, bearer: Actor, rounds: int, *, fighting: bool = False) -> list[str]:
    """Let time pass for one bearer. Gives the names of what ended."""
    ended = []
    if isinstance(bearer, Npc):
        bearer.recharging = {move: left - rounds for move, left in bearer.recharging.items() if left > rounds}
    pauses = [(effect.rounds, part.conditions) for effect, part in parts(bearer, Immune) if part.pauses]
    for effect in list(bearer.effects.values()):
        passed = 0 if effect.fresh and fighting else rounds
        held = [rounds if left is None else left for left, paused in pauses if _is_among(effect, paused)]
        passed = max(passed - max(held, default=0), 0)
        effect.fresh = False
        if any(part.do == "tick" for part in effect.parts):
            effect.age += passed
        if effect.rounds is not None:
            effect.rounds = max(effect.rounds - passed, 0)
            if not effect.rounds:
                end(world, bearer, effect)
                if effect.work:
                    Upkeep.of(world).finish_work(world, bearer, effect.work)
                else:
                    ended.append(effect.name)
                    if not effect.condition:
                        world.report("expired", bearer, what=effect.name)
    return ended


def ended_line(bearer: Actor, ended: list[str]) -> str:
    return f"Ended for {bold(bearer.name)}: {listed(ended)}" if ended else ""


def left(effect: Effect) -> str:
    """How much of it remains, or nothing where it has no limit."""
    limits = [] if effect.rounds is None else [durations.spoken(effect.rounds)]
    if until := effect.until:
        events = {"scene": "the end of the scene", "turn": f"{until.name or 'someone'}'s next turn"}
        limits.append(f"until {events.get(until.event, f'the next {until.event}')}")
    if effect.uses is not None:
        limits.insert(0, counted(effect.uses, "question" if any(isinstance(p, Ask) for p in effect.parts) else "use"))
    return ", ".join(limits)


def label(effect: Effect) -> str:
    return f"{effect.name} ({remains})" if (remains := left(effect)) else effect.name


def as_state(effect: Effect) -> str:
    """What follows "Wren is"."""
    return effect.name if effect.condition else f"under {effect.name}"


def gist(effect: Effect, every_roll: str = "d20 roll") -> str:
    """What it does to rolls, in a few words."""
    return "; ".join(describe(part, effect.values, every_roll) for part in effect.parts if isinstance(part, Modify))


def size(part: Modify, values: dict[str, int]) -> str:
    if part.keep:
        return f"roll twice, keep the {part.keep}"
    if amounts.parsed(part.value).has_dice:
        return amounts.settled(part.value, values)
    return signed(amounts.work_out(part.value, None, values))


def subjects(part: Modify) -> str:
    """`focus or resisting fear`."""
    against = [f"resisting {listed(part.against, 'or')}"] if part.against else []
    return listed([*(topic for topic in part.topics if topic not in part.against), *against], "or")


def describe(part: Modify, values: dict[str, int], every_roll: str = "d20 roll") -> str:
    much = size(part, values)
    if part.on == ["reduction"]:
        return " ".join(filter(None, [much.lstrip("+"), "less", listed([*part.topics, *part.forms], "or"), "damage"]))
    rolls = " ".join(
        filter(None, [listed(part.forms, "or"), listed(part.on) or ("" if part.topics else f"{every_roll}s")])
    )
    about = subjects(part)
    return f"{much} on {rolls} ({about})" if rolls and about else f"{much} on {rolls or about}"
