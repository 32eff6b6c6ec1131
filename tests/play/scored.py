"""Tables for the two systems with ability scores.

Dagna: Str +2, Dex +0, Con +2, Int +1, Wis +1, Cha −1; a Dwarf whose class has Str, Con and Wis.
Cassia, level 10: +3, +1, +2, −1, +2, +0; proficiency +4, in Perception, melee and Fortitude.
"""

import json
from importlib import resources


def example(system, **changes):
    return json.loads(resources.files("rules").joinpath("data", system, "example.json").read_bytes()) | changes


def scores(**changes):
    return dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | changes


def result(roll):
    return roll["total"], roll["outcome"]


def labelled(reply, label):
    return any(button.startswith(label) for button in reply.buttons)


async def seat(server, system):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    return server.player
