"""Story time outside a fight's rounds."""

from rules.actors import effects, endings
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import listed
from rules.campaign import clocks
from rules.content.durations import HOUR
from rules.state.actors import Actor
from rules.state.world import World

LULL = "lull"
MOST_LULLS = 5
LONGEST_REST = 720  # hours


class Lull(Model):
    """Time that has passed, and that the GM may still count as rest."""

    hours: int
    who: list[str]


def pass_for(world: World, actors: list[Actor], rounds: int) -> None:
    """Run what ticks, and end what runs out."""
    with world.rolling():
        for actor in actors:
            with world.in_passing(actor):
                _pass_for_one(world, actor, rounds)


def _pass_for_one(world: World, actor: Actor, rounds: int) -> None:
    actor.recent.exchanges = {}
    if unmet := listed(dict.fromkeys(one.move.name for one in actor.facing)):
        world.card.note(f"Dropped, since {actor.name} had not rolled against it: {unmet}.")
    actor.facing = []
    told = len(world.card.news)
    effects.tick(world, actor, rounds)
    if ended := effects.ended_line(actor, effects.age(world, actor, rounds)):
        # What an effect did is news, and its end must not be read before that.
        (world.card.news if world.card.news[told:] else world.card.lines).append(ended)


def pass_for_all(world: World, rounds: int) -> None:
    world.game.clock += rounds
    clocks.pass_time(world, rounds)
    pass_for(world, world.actors, rounds)


def end_scene(world: World, actors: list[Actor]) -> None:
    world.card.say(*(endings.at_scenes_end(world, actor) for actor in actors))


def with_summons(world: World, actors: list[Actor]) -> list[Actor]:
    ids = {actor.id for actor in actors}
    return [*actors, *(npc for npc in world.npcs if npc.summoner in ids and npc.id not in ids)]


def is_whole_party(world: World, actors: list[Actor]) -> bool:
    living = {character.id for character in world.party if not character.dead}
    return bool(living) and living <= {actor.id for actor in actors}


def pass_for_some(world: World, actors: list[Actor], rounds: int) -> None:
    """A scene ends for them and their summons. Clocks tick only if nobody is left behind."""
    everyone = with_summons(world, actors)
    pass_for(world, everyone, rounds)
    end_scene(world, everyone)
    if is_whole_party(world, actors):
        clocks.pass_time(world, rounds)


def note_lull(world: World, actors: list[Actor], rounds: int) -> None:
    lull = Lull(hours=min(rounds // HOUR, LONGEST_REST), who=[actor.id for actor in actors])
    world.records.put_newest(LULL, str(world.action), lull, MOST_LULLS)


def take_lull(world: World, action: int) -> Lull:
    lull = world.records.get(f"{LULL}:{action}", Lull)
    if lull is None:
        raise Refusal("That time has been counted as rest already, was undone, or is long past. /rest takes a new one.")
    world.records.drop(f"{LULL}:{action}")
    return lull
