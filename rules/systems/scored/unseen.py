"""What secret rolls left on someone. It is kept off their sheet, which anyone may read, until a roll needs it."""

from pydantic import Field

from rules.base.model import Model, Sparse
from rules.state.actors import Actor
from rules.state.effects import Hope
from rules.state.requests import Request
from rules.state.world import World

KIND = "unseen"


class SecretHope(Model):
    hope: Hope
    effects: list[str]  # ids of those that it was against: it ends with them


class OpenSave(Model):
    """A save with Hope and no DC, which waits for the GM's verdict."""

    action: int
    request: Request
    hope: Hope  # as it stood before this try


class Unseen(Model):
    open_saves: Sparse[dict[str, OpenSave]] = Field(default_factory=dict)  # by the effect's folded name
    sways: dict[str, bool] = Field(default_factory=dict)  # whether aid, or an accost, has succeeded
    hopes: dict[str, SecretHope] = Field(default_factory=dict)  # by the effect's folded name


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
