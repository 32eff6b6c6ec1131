"""Reading a list of foes, and choosing whom they attack."""

import re
from itertools import cycle

from rules import effects, names
from rules.errors import Refusal
from rules.fights import turns
from rules.fights.order import seated, stem
from rules.state.actors import Actor, Npc
from rules.state.game import Fight
from rules.text import shortened
from rules.world import World

_COUNT = re.compile(r"(\d{1,9})(?: ?[x×])? (.+)", re.IGNORECASE)
_NUMBER = re.compile(r"(.+?) \(?(?:diff(?:iculty)? ?)?([+-]?\d{1,9})\)?", re.IGNORECASE)
_ARROW = re.compile(r"-?>|→")
_NOBODY = ("none", "nobody")


def spawn(world: World, pattern: Npc, count: int = 1) -> list[Npc]:
    """Copies of an NPC, numbered where there are several or the name is taken."""
    if not 1 <= count <= turns.MOST_COMBATANTS:
        raise Refusal(f"The count of {pattern.name} must be from 1 to {turns.MOST_COMBATANTS}.")
    for old in world.npcs:
        same = names.fold(stem(old.name)) == names.fold(pattern.name)
        if same and old.spawned and old.down and not world.fight_of(old):
            world.remove(old)
    return [
        world.add(pattern.model_copy(update={"name": name}, deep=True))
        for name in world.free_names(pattern.name, count)
    ]


def read(world: World, typed: str) -> list[Npc]:
    """`5 goblin 1, ogre 4, Sheriff`: count, name and number make new foes; a name alone is one that exists."""
    entries = names.split(typed.replace(";", ",").replace("−", "-"))
    known = world.npcs
    return list({npc.id: npc for entry in entries for npc in _read_entry(world, entry, known)}.values())


def _read_entry(world: World, entry: str, known: list[Npc]) -> list[Npc]:
    free = [npc for npc in known if not (npc.spawned and (npc.down or world.fight_of(npc)))]
    if existing := names.exactly(entry, ((npc.name, npc) for npc in free)):
        return [existing]
    counted = _COUNT.fullmatch(entry)
    count, rest = (int(counted[1]), counted[2]) if counted else (1, entry)
    numbered = _NUMBER.fullmatch(rest)
    name, number = (numbered[1], int(numbered[2])) if numbered else (rest, None)
    if not counted and not numbered:
        band = [npc for npc in free if names.fold(name) in (names.fold(stem(npc.name)) + s for s in ("", "s"))]
        if band:
            return band
        slip = names.nearest(name, (npc.name for npc in free), cutoff=80) and not world.content.creatures.get(name)
        if slip or names.matches(name, ((npc.name, npc) for npc in free)):
            return [names.find(name, ((npc.name, npc) for npc in free), "NPC")]
    if not any(letter.isalpha() for letter in name):
        raise Refusal(f"“{shortened(entry, 40)}” has no name. Write foes like 5 goblin 1, ogre 4.")
    pattern = world.system.new_npc(world, name[0].upper() + name[1:], number)
    pattern.spawned = True
    return spawn(world, pattern, count)


def aim(world: World, fight: Fight, typed: str) -> None:
    """`Ogre > Robin Hood, Goblin 1 > Wren`. `Goblin` means them all, and `nobody` holds a foe back."""
    here = seated(world, fight)
    foes = [actor for actor in here if actor.foe]
    for entry in names.split(typed.replace(";", ",")):
        sides = [side.strip() for side in _ARROW.split(entry)]
        if len(sides) != 2 or not all(sides):
            raise Refusal(
                f"“{shortened(entry, 40)}” is not an attack. Write attacks like Ogre > Robin Hood, Goblin 1 > Wren."
            )
        band = [foe for foe in foes if names.fold(stem(foe.name)) == names.fold(sides[0])]
        attackers = band or [names.find(sides[0], ((foe.name, foe) for foe in foes), "foe in this fight")]
        held = names.fold(sides[1]) in _NOBODY
        victim = "" if held else names.find(sides[1], ((a.name, a) for a in here), "combatant").id
        fight.aims |= {attacker.id: victim for attacker in attackers}


def proposed(world: World, fight: Fight) -> list[tuple[Npc, Actor]]:
    """Each foe that can still attack, with the GM's target or else the next of the party in turn."""
    here = seated(world, fight)
    standing = [actor for actor in here if not actor.foe and not actor.down]
    party = [actor for actor in standing if not isinstance(actor, Npc)] or standing
    shift = (fight.round - 1) % len(party) if party else 0
    in_turn = cycle(party[shift:] + party[:shift])
    pairs = []
    for foe in here:
        if not isinstance(foe, Npc) or foe.ally or not turns.able(foe) or fight.seats[foe.id].done == fight.round:
            continue
        if foe.id in fight.aims:
            victim = world.actor(fight.aims[foe.id])
        else:
            friends = {effect.source for effect in effects.active(foe) if effect.name == "Charmed"}
            victim = next((one for one in (next(in_turn) for _ in party) if one.id not in friends), None)
        if victim:
            pairs.append((foe, victim))
    return pairs
