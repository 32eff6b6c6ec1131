"""A condition that rides on a roll: a foe's move, a trip, sand in the eyes. A player's waits for the GM."""

from pydantic import Field

from rules.actors import effects, endings
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import bold, listed
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect, Rider
from rules.state.world import World

KIND = "rider"
MOST_KEPT = 20


class Waiting(Model):
    """What one action's roll has earned, until the GM confirms it."""

    rider: Rider
    victims: list[str] = Field(default_factory=list)


def checked(world: World, condition: str, duration: str) -> str:
    """The condition as the game spells it, if it and the duration can both be read."""
    if duration and not condition:
        raise Refusal("A duration is that of a condition. Give condition too.")
    endings.check(world, duration)
    return condition and effects.named_condition(world, condition, rounds=1).name


def effect_of(world: World, rider: Rider) -> Effect:
    source, entry = world.actor(rider.source), world.content.conditions.get(rider.condition)
    # Its bearer can read an effect, so it holds a foe's Diff only where its rules need that.
    level = source.diff if isinstance(source, Npc) and entry and entry.diff is not None else None
    effect = endings.read(world, rider.duration, source).condition(world, rider.condition, level)
    effect.source = source.id if source else None
    return effect


def land(world: World, rider: Rider | None, victim: Actor | None) -> None:
    """After a roll that has gone the rider's way."""
    if rider and victim and rider.unconfirmed:
        await_gm(world, rider, victim, world.action)
    elif rider and victim:
        world.card.say(f"{victim.name} is {bold(effects.label(effects.add(world, victim, effect_of(world, rider))))}.")


def await_gm(world: World, rider: Rider, victim: Actor, action: int) -> None:
    waiting = world.records.get(f"{KIND}:{action}", Waiting) or Waiting(rider=rider)
    waiting.victims.append(victim.id)
    world.records.put_newest(KIND, str(action), waiting, MOST_KEPT)
    lasting = f" ({rider.duration})" if rider.duration else ""
    world.card.note(f"{victim.name} will be {bold(rider.condition)}{lasting} once the GM confirms it.")
    world.card.offer("Confirm", "rider", action, style="main")
    world.ping_gms("confirm?")


def withdraw(world: World, action: int) -> None:
    world.records.drop(f"{KIND}:{action}")


def confirm(world: World, action: int) -> None:
    waiting = world.records.get(f"{KIND}:{action}", Waiting)
    if waiting is None:
        raise Refusal("That has been confirmed already, or its roll no longer stands. /condition add gives one.")
    withdraw(world, action)
    victims = [world.present(id) for id in waiting.victims]
    for victim in victims:
        land(world, waiting.rider.model_copy(update={"unconfirmed": False}), victim)
    whom = listed(victim.name for victim in victims)
    world.card.summary = f"The GM confirms {waiting.rider.condition} for {whom}"
