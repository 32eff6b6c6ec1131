"""Reading a list of foes, and making them."""

from collections.abc import Iterable
from typing import TypeVar

from rules import dice
from rules.actors.protocol import Sheets
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.groups import singular, stem
from rules.base.model import checked_name
from rules.fights import foe_lists, turns
from rules.state.actors import Actor, Npc, Recent
from rules.state.world import World

A = TypeVar("A", bound=Actor)


def entries(typed: str, known: Iterable[Actor]) -> list[str]:
    """The items of a list. A comma that is part of a known name does not divide it."""
    return groups.entries(typed, (actor.name for actor in known))


def band(name: str, among: Iterable[A]) -> list[A]:
    """Goblin 1 to Goblin 3, for `goblin` or `goblins`."""
    return groups.members(name, [(actor.name, actor) for actor in among])


def named(typed: str, among: list[A], noun: str) -> list[A]:
    """Those in a list of names, where a band's name means all of it."""
    by_name = [(actor.name, actor) for actor in among]
    found: dict[str, A] = {}
    for name in entries(typed, among):
        exact = names.exactly(name, by_name) or groups.remarked_on(name, by_name)
        several = groups.all_or_range(name, by_name) or band(name, among) or groups.plural_of(name, by_name)
        meant = [exact] if exact else several or [names.find(name, by_name, noun)]
        found |= {actor.id: actor for actor in meant}
    return list(found.values())


def roll_call(actors: Iterable[Actor]) -> list[str]:
    """Their names, with a band as one: `Goblin 1–5`, `Ogre`."""
    bands: dict[str, list[Actor]] = {}
    for actor in actors:
        bands.setdefault(stem(actor.name), []).append(actor)
    called = []
    for name, members in bands.items():
        called += [f"{name} {numbers(members, name)}"] if members[2:] else [member.name for member in members]
    return called


def numbers(alike: list[Actor], name: str) -> str:
    """`1–4, 7`."""
    runs: list[list[int]] = []
    for number in sorted(int(actor.name.removeprefix(name).strip() or 1) for actor in alike):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def spawn(world: World, pattern: Npc, count: int = 1) -> list[Npc]:
    """Copies of an NPC, numbered where there are several, or others of the name."""
    if not 1 <= count <= turns.MOST_COMBATANTS:
        raise Refusal(f"The count of {pattern.name} must be from 1 to {turns.MOST_COMBATANTS}.")
    joins_others = False
    for old in world.npcs:
        if names.spelling(stem(old.name)) != names.spelling(pattern.name):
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
    known = [*(npc.name for npc in world.npcs), *(name for name, _ in world.content.creatures.named)]
    for entry in foe_lists.entries(typed, known):
        idle = [npc for npc in world.npcs if not (npc.spawned and (npc.id in found or _used(world, npc)))]
        found |= {npc.id: npc for npc in _read_entry(world, entry, idle)}
    return list(found.values())


def _used(world: World, npc: Npc) -> bool:
    return npc.down or world.fight_of(npc) is not None


def _read_entry(world: World, entry: str, idle: list[Npc]) -> list[Npc]:
    by_name = [(npc.name, npc) for npc in idle]
    if existing := names.exactly(entry, by_name):
        return [existing]
    if several := groups.all_or_range(entry, by_name):
        return several
    wanted = foe_lists.Wanted(entry) if world.content.creatures.get(entry) else foe_lists.wanted(entry)
    name = wanted.name
    count = _count(world, wanted) if wanted.count else None
    if wanted.number is None and (waiting := _existing(world, name, count, idle)):
        return waiting
    if wanted.count not in ("", "1"):
        name = singular(name)
    return spawn(world, _pattern(world, name, wanted.number), 1 if count is None else count)


def _count(world: World, wanted: foe_lists.Wanted) -> int:
    if wanted.count.isdecimal():
        return int(wanted.count)
    rolled = dice.evaluate(dice.formula(wanted.count), world.dice)
    world.log_dice("dice", None, rolled)
    world.card.note(f"{wanted.count} {wanted.name}: rolled {rolled.total}.")
    return rolled.total


def _existing(world: World, name: str, count: int | None, idle: list[Npc]) -> list[Npc]:
    """The NPCs that a name with no number stands for. None: it is for new ones."""
    ready = [npc for npc in band(name, idle) if not _used(world, npc)]
    if count is not None:
        return ready[:count] if count <= len(ready) else []
    if ready or band(name, world.npcs) or world.content.creatures.get(name):
        return ready
    by_name = [(npc.name, npc) for npc in idle]
    if group := groups.plural_of(name, by_name):
        return group
    if names.matches(name, by_name) or names.nearest(name, (npc.name for npc in idle), cutoff=80):
        return [names.find(name, by_name, "NPC")]
    return []


def _pattern(world: World, name: str, number: int | None) -> Npc:
    """With no number, more of a band that exists are like its newest."""
    if number is None and (alike := band(name, world.npcs)):
        model = alike[-1]
        unhurt = {"hp": model.max_hp, "dead": False, "effects": {}, "recent": Recent()}
        pattern = model.model_copy(update={"name": stem(model.name), "owner": None, "summoner": None} | unhurt)
    else:
        pattern = Sheets.of(world).new_npc(world, checked_name(name[0].upper() + name[1:]), number)
    pattern.spawned = True
    return pattern
