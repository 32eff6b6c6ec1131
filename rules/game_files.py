"""A whole game as JSON."""

from typing import Any

from rules import sheet_files
from rules.state.actors import Character, Npc
from rules.state.game import Fight
from rules.world import World


def write(world: World) -> dict[str, Any]:
    return {
        "system": world.game.system,
        "name": world.game.name,
        "settings": world.game.settings.model_dump(),
        "characters": [sheet_files.write(world, c) for c in world.records.each("character", Character)],
        "npcs": [_npc(npc) for npc in world.npcs],
        "fights": [_fight(world, fight) for fight in world.fights],
    }


def _npc(npc: Npc) -> dict[str, Any]:
    return npc.model_dump(exclude={"id", "recent", "effects", "gear", "owner", "summoner"}) | sheet_files.write_state(
        npc
    )


def _fight(world: World, fight: Fight) -> dict[str, Any]:
    order = world.system.order
    groups = order.groups(world, fight)
    keys = {key: key if order.rerolls else members[0].name for key, members in groups.items()}
    return {
        "round": fight.round,
        "up": keys.get(fight.up),
        "groups": {keys[key]: [actor.name for actor in members] for key, members in groups.items()},
    }
