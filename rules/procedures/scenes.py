"""Keeping and finding the scenes of a game."""

from rules.state.scenes import Scene
from rules.world import World

KIND = "scene"
# Investigations are kept longest, since they are the memory of who has studied what.
MOST_KEPT = {"investigation": 60, "chase": 5, "duel": 5, "drawn": 10}


def every(world: World) -> list[Scene]:
    return world.records.each(KIND, Scene)


def find(world: World, id: str) -> Scene | None:
    return world.records.get(f"{KIND}:{id}", Scene)


def keep(world: World, scene: Scene) -> Scene:
    scene.id = world.new_id()
    world.records.put(f"{KIND}:{scene.id}", scene)
    for procedure, most in MOST_KEPT.items():
        alike = [other for other in every(world) if getattr(other, procedure)]
        for old in alike[:-most]:
            world.records.drop(f"{KIND}:{old.id}")
    return scene
