"""What secret rolls left on someone. It is kept off their sheet, which anyone may read, until a roll needs it."""

from rules.state.actors import Actor
from rules.state.unseen import KIND, Unseen
from rules.state.unseen import OpenSave as OpenSave
from rules.state.unseen import SecretHope as SecretHope
from rules.state.world import World


def on(world: World, actor: Actor) -> Unseen:
    """To read, or to take from."""
    return world.records.get(f"{KIND}:{actor.id}", Unseen) or Unseen()


def kept_on(world: World, actor: Actor) -> Unseen:
    """To add to."""
    for key in world.records.keys(KIND):
        if not world.actor(key.removeprefix(f"{KIND}:")):
            world.records.drop(key)
    world.records.put(f"{KIND}:{actor.id}", unseen := on(world, actor))
    return unseen
