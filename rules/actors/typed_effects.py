"""Reading an ad hoc bonus: its size, and the rolls that it is on."""

import re
from typing import get_args

from rules import dice
from rules.base import names
from rules.content.parts import Form, Kind, Modify
from rules.state.world import World

ROLL_KINDS = [kind for kind in get_args(Kind) if kind != "reduction"]
_EVERY_ROLL = ("all", "d20", "everything", "allrolls", "d20rolls")
_KIND_ALIASES = {"defend": "defense", "defence": "defense", "action": "check", "init": "initiative", "to hit": "attack"}


def read(world: World, bonus: str, on: str) -> list[Modify]:
    """One part for the roll kinds that `on` lists, one for its forms of attack, one for its topics."""
    change: dict[str, str] = {"value": bonus}
    if keep := {"advantage": "highest", "disadvantage": "lowest"}.get(bonus.lower()):
        change = {"keep": keep}
    else:
        dice.formula(bonus)
    found: dict[str, list[str]] = {"on": [], "forms": [], "topics": []}
    for word in filter(None, re.split(r"\s*(?:[,;/]|\band\b|\bor\b)\s*", on)):
        if names.fold(word) in _EVERY_ROLL:
            found["on"] += [kind for kind in ROLL_KINDS if kind != "damage"]
        else:
            key, meanings = _meaning(world, word)
            found[key] += meanings
    scopes = [{key: list(dict.fromkeys(values))} for key, values in found.items() if values] or [{}]
    return [
        Modify.model_validate({"do": "modify"} | change | scope | ({"on": ["attack"]} if "forms" in scope else {}))
        for scope in scopes
    ]


def _meaning(world: World, word: str) -> tuple[str, list[str]]:
    kinds = [(kind, kind) for kind in ROLL_KINDS] + list(_KIND_ALIASES.items())
    singular = re.sub(r"( rolls?|s)$", "", word.lower())
    if kind := names.exactly(singular, kinds):
        return "on", [kind]
    if word.lower() in get_args(Form):
        return "forms", [word.lower()]
    if read := world.content.vocabulary.read(word):
        return "topics", read
    if world.system.labels_conditions:  # its topics are the players' own words
        return "topics", [word]
    picked = names.pick(word, [*ROLL_KINDS, *world.content.topics.names()], "roll kind or topic")
    return "on" if picked in ROLL_KINDS else "topics", [picked]
