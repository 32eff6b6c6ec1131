"""Keeping and finding the scenes of a game."""

from rules.base.errors import Refusal
from rules.state.scenes import Scene
from rules.state.world import World

KIND = "scene"
# Investigations are kept longest, since they are the memory of who has studied what.
MOST_KEPT = {"investigation": 60, "chase": 5, "duel": 5, "drawn": 10}


def every(world: World) -> list[Scene]:
    return world.records.each(KIND, Scene)


def find(world: World, id: str) -> Scene | None:
    return world.records.get(f"{KIND}:{id}", Scene)


def kept(world: World, id: str) -> Scene:
    """One that a button was made for."""
    if scene := find(world, id):
        return scene
    raise Refusal("That was undone, or is too old. Start afresh with /scene.")


def keep(world: World, scene: Scene) -> Scene:
    scene.id = world.new_id()
    world.records.put(f"{KIND}:{scene.id}", scene)
    for procedure, most in MOST_KEPT.items():
        alike = [other for other in every(world) if getattr(other, procedure)]
        for old in alike[:-most]:
            world.records.drop(f"{KIND}:{old.id}")
    return scene
