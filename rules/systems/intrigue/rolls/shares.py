"""Shares of damage or healing, written after the targets' names: `Wren=3, Odo=1`."""

import re

from rules.state.world import World

_SHARE = re.compile(r"\s*=\s*(\d{1,6})")


def without(typed: str) -> str:
    return _SHARE.sub("", typed)


def asked(world: World, typed: str) -> dict[str, int]:
    """By the id of the last one named before each number."""
    found, start = {}, 0
    for share in _SHARE.finditer(typed):
        for actor in world.find_all(typed[start : share.start()])[-1:]:
            found[actor.id] = int(share[1])
        start = share.end()
    return found
