"""Reading a list of foes, and making them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from rules import dice
from rules.actors import gear, riders, stacks
from rules.actors.protocol import Sheets
from rules.base import groups, names
from rules.base.errors import Refusal, within
from rules.base.features import Feature
from rules.base.groups import singular, stem
from rules.base.model import checked_name
from rules.base.text import listed, shortened
from rules.campaign import encounters, money
from rules.content.packs import Creature
from rules.content.shelves import content_of
from rules.fights import foe_lists, turns
from rules.state.actors import Actor, Npc, Recent
from rules.state.world import World

A = TypeVar("A", bound=Actor)
DEEPEST_ENCOUNTER = 3
_WORKED_OUT = {"id", "name", "diff", "hp", "max_hp", "money", "gear"}
_AS_STATED = (Creature.model_fields.keys() & Npc.model_fields.keys()) - _WORKED_OUT
# A creature may be written for several games at once. Each takes the numbers that it has a use for.
NEEDS = {
    "diff": Feature.DIFF,
    "tn": Feature.NPC_TARGET_NUMBER,
    "ac": Feature.ARMOR_CLASS,
    "bonus": Feature.NPC_BONUS,
    "initiative": Feature.NPC_BONUS,
}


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


def _creature(world: World, name: str) -> Creature | None:
    return next(filter(None, map(world.content.creatures.get, (name, *groups.singulars(name)))), None)


def written_up(world: World) -> list[Creature]:
    """The creatures that are the GM's own, and not the book's."""
    book = content_of(world.game.system).creatures
    return [creature for creature in world.content.creatures if creature is not book.get(creature.id)]


def make(world: World, name: str, number: int | None) -> Npc:
    """One that is not yet in the game, with all that a creature of that name has."""
    creature = _creature(world, name)
    if creature is None:
        return Sheets.of(world).new_npc(world, name, number)
    unused = {field for field, feature in NEEDS.items() if not world.has(feature)}
    if number is not None:
        unused.add("initiative")
    stated = {key: value for key, value in creature.model_copy(deep=True) if value is not None and key not in unused}
    npc = Sheets.of(world).new_npc(world, name, stated.get("diff") if number is None else number)
    for field in stated.keys() & _AS_STATED:
        setattr(npc, field, stated[field])
    for move in npc.moves:
        with within(f"{creature.name}'s {move.name}"):
            move.condition = riders.checked(world, move.condition, move.duration)
    npc.tn = stated.get("ac", npc.tn)
    npc.max_hp = creature.max_hp or creature.hp or npc.max_hp
    npc.hp = creature.hp or npc.max_hp
    _equip(world, npc, creature)
    return npc


def _equip(world: World, npc: Npc, creature: Creature) -> None:
    """Its numbers are as stated, so nothing is worn."""
    for currency, amount in creature.money.items():
        money.add(npc, amount, currency.lower())
    for typed in creature.gear:
        name, count = stacks.read(typed, None)
        item = gear.named(world, name)
        item.count = count or 1
        stacks.put(world, npc, item, wear=False)


def spawn(world: World, pattern: Npc, count: int = 1, *, copies: bool = False) -> list[Npc]:
    """Copies of an NPC, numbered where there are several, or others of the name.

    `copies`: the NPC that has the bare name is their original, and not the first of them.
    """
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
    free = world.free_names(pattern.name, count + joins_others, from_one=copies)[:count]
    pattern = pattern.model_copy(update={"recharging": {}, "facing": []})
    return [world.add(pattern.model_copy(update={"name": name}, deep=True)) for name in free]


def bring_in(world: World, typed: str) -> None:
    """A prep file's creature becomes an NPC, not yet met, when the GM names it and the game has none."""
    creature = names.exactly(typed, ((creature.name, creature) for creature in written_up(world)))
    if creature and not band(typed, world.actors):
        pattern = make(world, creature.name, None)
        pattern.unmet = True
        spawn(world, pattern)


def read(world: World, typed: str) -> list[Npc]:
    """`5 goblin 1, ogre 4, Sheriff`: count, name and number make new foes; a name alone is one that exists.

    A saved encounter's name stands for its list.
    """
    found: dict[str, Npc] = {}
    listing = list(islice(_spelt_out(world, typed), turns.MOST_COMBATANTS + 1))
    if len(listing) > turns.MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {turns.MOST_COMBATANTS} combatants.")
    for entry, saved in listing:
        idle = [npc for npc in world.npcs if not (npc.spawned and (npc.id in found or _used(world, npc)))]
        found |= {npc.id: npc for npc in _read_entry(world, entry, idle, saved=saved)}
    return list(found.values())


def _spelt_out(world: World, typed: str, inside: tuple[str, ...] = ()) -> Iterator[tuple[str, bool]]:
    """Each entry, and whether it is a saved encounter's. Inside the one called Ogre, that name is the Ogre's."""
    saved = [(name, encounter) for name, encounter in encounters.by_name(world) if encounter.id not in inside]
    known = [*(npc.name for npc in world.listed_npcs), *(name for name, _ in (*world.content.creatures.named, *saved))]
    for entry in foe_lists.entries(typed, known):
        if encounter := names.exactly(entry, saved) or names.exactly(names.without_article(entry), saved):
            if len(inside) == DEEPEST_ENCOUNTER:
                raise Refusal(f"Encounters can name one another at most {DEEPEST_ENCOUNTER} deep.")
            world.card.note(f"{encounter.name}: {encounter.foes.removesuffix('.')}. {encounter.notes}".strip())
            yield from _spelt_out(world, encounter.foes, (*inside, encounter.id))
        else:
            yield entry, bool(inside)


def _used(world: World, npc: Npc) -> bool:
    return npc.down or world.fight_of(npc) is not None


def _read_entry(world: World, entry: str, idle: list[Npc], *, saved: bool) -> list[Npc]:
    by_name = [(npc.name, npc) for npc in idle]
    if existing := names.exactly(entry, by_name):
        return [existing]
    if several := groups.all_or_range(entry, by_name):
        return several
    wanted = foe_lists.Wanted(entry) if world.content.creatures.get(entry) else foe_lists.wanted(entry)
    name = wanted.name
    count = _count(world, wanted) if wanted.count else None
    if wanted.number is None and count is not None and (original := _original(world, name)):
        return spawn(world, _copy(original), count, copies=True)
    if saved and count is not None:  # it brings what it was saved with, and no leftovers
        idle = [npc for npc in idle if not npc.spawned]
    if wanted.number is None and (waiting := _existing(world, name, count, idle)):
        if count is not None and (left := [npc for npc in waiting if npc.spawned]):
            world.card.note(f"Left from earlier, and not made afresh: {listed(roll_call(left))}.")
        return waiting
    if wanted.number is None:
        others = [] if saved else [encounter.name for encounter in encounters.each(world)]
        _refuse_near_miss(world, name, [*(npc.name for npc in idle if not npc.spawned), *others])
    if wanted.count not in ("", "1"):
        name = singular(name)
    return spawn(world, _pattern(world, name, wanted.number), 1 if count is None else count)


def _refuse_near_miss(world: World, name: str, others: list[str]) -> None:
    """A slip in the name of something prepared would bring an ordinary stranger in its place."""
    if band(name, world.npcs) or _creature(world, name):
        return
    prepared = [*(creature.name for creature in written_up(world)), *others]
    if name in others and name in dict(encounters.by_name(world)):
        raise Refusal(f"{name} is an encounter. An encounter takes no count: name it twice for two of it.")
    if near := [one for one in prepared if names.is_slip(name, one) or names.is_slip(singular(name), one)]:
        raise Refusal(
            f"“{shortened(name, 40)}” is no NPC or creature. Did you mean {listed(near, 'or')}? "
            "An encounter takes no count. A new foe takes a number after its name, such as ogre 4."
        )


def _count(world: World, wanted: foe_lists.Wanted) -> int:
    if wanted.count.isdecimal():
        return int(wanted.count)
    rolled = dice.evaluate(dice.formula(wanted.count), world.dice)
    world.log_dice("dice", None, rolled)
    world.card.read_out(f"count {len(world.rolls)}", f"{wanted.count} {wanted.name}: rolled {rolled.total}.")
    return rolled.total


def _original(world: World, name: str) -> Npc | None:
    prepared = [(npc.name, npc) for npc in world.npcs if not (npc.spawned or npc.summoner)]
    return next(filter(None, (names.exactly(one, prepared) for one in (name, *groups.singulars(name)))), None)


def _copy(model: Npc) -> Npc:
    unhurt = {"hp": model.max_hp, "dead": False, "effects": {}, "recent": Recent()}
    return model.model_copy(
        update={"name": stem(model.name), "owner": None, "summoner": None, "spawned": True} | unhurt
    )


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
    """With no number, more of a band that exists are like its newest, unless the GM has written the creature up."""
    creature = _creature(world, name)
    own = creature if creature in written_up(world) else None
    if number is None and not own and (alike := band(name, world.npcs)):
        return _copy(alike[-1])
    if original := _original(world, name):
        world.card.note(f"With a number after its name, {original.name} is made afresh. A count alone copies yours.")
    pattern = make(world, own.name if own else checked_name(name[0].upper() + name[1:]), number)
    pattern.spawned = True
    if own and any(other.max_hp != pattern.max_hp for other in band(name, world.npcs)):
        world.card.note(f"A new {own.name} is as its file has it, and not like the one that is in the game.")
    return pattern
