"""Story time outside a fight's rounds."""

from rules.actors import effects, endings
from rules.campaign import clocks
from rules.state.actors import Actor
from rules.state.world import World


def pass_for(world: World, actors: list[Actor], rounds: int) -> None:
    """Run what ticks, and end what runs out."""
    with world.rolling():
        for actor in actors:
            with world.in_passing(actor):
                _pass_for_one(world, actor, rounds)


def _pass_for_one(world: World, actor: Actor, rounds: int) -> None:
    actor.recent.exchanges = {}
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
