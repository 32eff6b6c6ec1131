"""Story time outside a fight's rounds."""

from rules import effects
from rules.state.actors import Actor
from rules.world import World


def pass_for(world: World, actors: list[Actor], rounds: int) -> None:
    """Run what ticks, and end what runs out."""
    with world.rolling():
        for actor in actors:
            actor.recent.exchanges = {}
            for effect in effects.active(actor):
                world.system.tick(world, actor, effect, rounds)
            world.card.say(effects.ended_line(actor, effects.age(world, actor, rounds)))


def pass_for_all(world: World, rounds: int) -> None:
    world.game.clock += rounds
    pass_for(world, world.actors, rounds)
