"""Reading a list of foes, and making them."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rules import names
from rules.errors import Refusal
from rules.fights import turns
from rules.fights.order import stem
from rules.model import checked_name
from rules.state.actors import Actor, Npc, Recent
from rules.text import shortened
from rules.world import World

A = TypeVar("A", bound=Actor)
_COUNT = re.compile(r"(\d{1,9})(?: ?[x×])? (.+)", re.IGNORECASE)
_NUMBER = re.compile(r"(.+?) \(?(?:diff(?:iculty)? ?)?([+-]?\d{1,9})\)?", re.IGNORECASE)


def entries(typed: str, known: Iterable[Actor]) -> list[str]:
    """The items of a list. A comma that is part of a known name does not divide it."""
    whole = {names.fold(actor.name) for actor in known}
    pieces, found = names.split(typed), []
    while pieces:
        size = next((n for n in (4, 3, 2) if names.fold(",".join(pieces[:n])) in whole), 1)
        found.append(", ".join(pieces[:size]))
        pieces = pieces[size:]
    return found


def band(name: str, among: Iterable[A]) -> list[A]:
    """Goblin 1 to Goblin 3, for `goblin` or `goblins`."""
    wanted = names.fold(name)
    return [actor for actor in among if names.fold(stem(actor.name)) in (wanted, wanted.removesuffix("s"))]


def named(typed: str, among: list[A], noun: str) -> list[A]:
    """Those in a list of names, where a band's name means all of it."""
    by_name = [(actor.name, actor) for actor in among]
    found: dict[str, A] = {}
    for name in entries(typed, among):
        exact = names.exactly(name, by_name)
        meant = [exact] if exact else band(name, among) or [names.find(name, by_name, noun)]
        found |= {actor.id: actor for actor in meant}
    return list(found.values())


def spawn(world: World, pattern: Npc, count: int = 1) -> list[Npc]:
    """Copies of an NPC, numbered where there are several, or others of the name."""
    if not 1 <= count <= turns.MOST_COMBATANTS:
        raise Refusal(f"The count of {pattern.name} must be from 1 to {turns.MOST_COMBATANTS}.")
    joins_others = False
    for old in world.npcs:
        if names.fold(stem(old.name)) != names.fold(pattern.name):
            continue
        if old.spawned and old.down and not world.fight_of(old):
            world.remove(old)
        else:
            joins_others = True
    # Asking for one name more than is needed gets a lone newcomer a number too.
    free = world.free_names(pattern.name, count + joins_others)[:count]
    return [world.add(pattern.model_copy(update={"name": name}, deep=True)) for name in free]


def read(world: World, typed: str) -> list[Npc]:
    """`5 goblin 1, ogre 4, Sheriff`: count, name and number make new foes; a name alone is one that exists."""
    found: dict[str, Npc] = {}
    for entry in entries(typed.replace(";", ",").replace("−", "-"), world.npcs):
        idle = [npc for npc in world.npcs if not (npc.spawned and (npc.id in found or _used(world, npc)))]
        found |= {npc.id: npc for npc in _read_entry(world, entry, idle)}
    return list(found.values())


def _used(world: World, npc: Npc) -> bool:
    return npc.down or world.fight_of(npc) is not None


def _read_entry(world: World, entry: str, idle: list[Npc]) -> list[Npc]:
    if existing := names.exactly(entry, ((npc.name, npc) for npc in idle)):
        return [existing]
    counted = _COUNT.fullmatch(entry)
    count, rest = (int(counted[1]), counted[2]) if counted else (None, entry)
    numbered = _NUMBER.fullmatch(rest)
    name, number = (numbered[1], int(numbered[2])) if numbered else (rest, None)
    if number is None and (waiting := _existing(world, name, count, idle)):
        return waiting
    if not any(letter.isalpha() for letter in name):
        raise Refusal(f"“{shortened(entry, 40)}” has no name. Write foes like 5 goblin 1, ogre 4.")
    return spawn(world, _pattern(world, name, number), 1 if count is None else count)


def _existing(world: World, name: str, count: int | None, idle: list[Npc]) -> list[Npc]:
    """The NPCs that a name with no number stands for. None: it is for new ones."""
    ready = [npc for npc in band(name, idle) if not _used(world, npc)]
    if count is not None:
        return ready[:count] if count <= len(ready) else []
    if ready or band(name, world.npcs):
        return ready
    by_name = [(npc.name, npc) for npc in idle]
    misspelt = names.nearest(name, (npc.name for npc in idle), cutoff=80)
    if (misspelt or names.matches(name, by_name)) and not world.content.creatures.get(name):
        return [names.find(name, by_name, "NPC")]
    return []


def _pattern(world: World, name: str, number: int | None) -> Npc:
    """With no number, more of a band that exists are like its newest."""
    if number is None and (alike := band(name, world.npcs)):
        model = alike[-1]
        unhurt = {"hp": model.max_hp, "dead": False, "effects": {}, "recent": Recent()}
        pattern = model.model_copy(update={"name": stem(model.name), "owner": None, "summoner": None} | unhurt)
    else:
        pattern = world.system.new_npc(world, checked_name(name[0].upper() + name[1:]), number)
    pattern.spawned = True
    return pattern
