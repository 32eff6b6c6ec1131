"""Shares of damage or healing, written after the targets' names: `Wren=3, Odo=1`."""

import re

from rules.base import groups
from rules.state.world import World

_SHARE = re.compile(r"\s*=\s*(\d{1,6})")


def without(typed: str) -> str:
    return _SHARE.sub("", typed)


def asked(world: World, typed: str) -> dict[str, int]:
    """By id. A number is for the last name before it, and for each member if that is a group."""
    found: dict[str, int] = {}
    start = 0
    for share in _SHARE.finditer(typed):
        for last in groups.entries(typed[start : share.start()], (name for name, _ in world.ids_by_name))[-1:]:
            found |= {actor.id: int(share[1]) for actor in world.find_all(last)}
        start = share.end()
    return found
