"""The GM's NPCs."""

from typing import Any

from bot.play import characters
from bot.play.marks import reads
from bot.play.sitting import Sitting
from rules import dice, effects, health, names
from rules.errors import Refusal
from rules.fights import foes
from rules.fights.order import stem
from rules.model import checked_name
from rules.state.actors import Npc
from rules.text import bold, listed
from rules.world import World


def describe(world: World, npcs: list[Npc]) -> list[str]:
    """Their numbers, for the GM. Like ones share a line."""
    rows: dict[tuple[str, str], list[str]] = {}
    for npc in npcs:
        numbers = [text for _, text in world.system.describe(world, npc)]
        facts = [health.state(world, npc, openly=True), *numbers, *["ally"] * npc.ally, *npc.traits]
        facts += map(effects.label, npc.effects.values())
        rows.setdefault((stem(npc.name), " · ".join(filter(None, facts))), []).append(npc.name)
    return [f"{bold(listed(alike, most=4))}: {facts}" for (_, facts), alike in rows.items()]


def _override(npc: Npc, hp: int | None, traits: str, damage: str, ac: int | None, **numbers: Any) -> None:
    if hp is not None:
        npc.hp, npc.max_hp = max(hp - (npc.max_hp - npc.hp), min(npc.hp, 1)), hp
    if traits:
        npc.traits = [] if names.fold(traits) == "none" else [checked_name(t.lower()) for t in names.split(traits)]
    if damage:
        dice.formula(damage)
        npc.damage = damage
    if ac is not None:
        npc.tn = ac
    for field, value in numbers.items():
        if value is not None:
            setattr(npc, field, value)


def add(sitting: Sitting, /, name: str, diff: int | None, count: int, **overrides: Any) -> None:
    sitting.require_gm("add NPCs")
    world = sitting.world
    pattern = world.system.new_npc(world, checked_name(name), diff)
    _override(pattern, **overrides)
    added = foes.spawn(world, pattern, count)
    sitting.card.say(f"Added {listed((bold(npc.name) for npc in added), most=4)}", *describe(world, added))
    sitting.for_gm_only()


def _named(world: World, typed: str) -> list[Npc]:
    """`Goblin` means all of Goblin 1 to Goblin 3."""
    npcs = world.npcs
    found: dict[str, Npc] = {}
    for name in [typed] if names.exactly(typed, ((npc.name, npc) for npc in npcs)) else names.split(typed):
        exact = [npc for npc in npcs if names.fold(npc.name) == names.fold(name)]
        band = exact or [npc for npc in npcs if names.fold(stem(npc.name)) == names.fold(name)]
        found |= {npc.id: npc for npc in band or [names.find(name, ((npc.name, npc) for npc in npcs), "NPC")]}
    if not found:
        raise Refusal("Name an NPC.")
    return list(found.values())


def edit(sitting: Sitting, /, name: str, rename: str, diff: int | None, **overrides: Any) -> None:
    sitting.require_gm("edit NPCs")
    world = sitting.world
    if not rename and diff is None and all(value in (None, "") for value in overrides.values()):
        raise Refusal("Say what to change: diff, hp, damage, traits and so on.")
    npcs = _named(world, name)
    for npc in npcs:
        if diff is not None:
            usual, new = (world.system.new_npc(world, npc.name, number).max_hp for number in (npc.diff, diff))
            npc.diff = diff
            _override(npc, new if npc.max_hp == usual else None, "", "", None)
        _override(npc, **overrides)
        npc.hp *= not npc.dead
        if rename:
            characters.rename(sitting, npc, rename)
    sitting.card.say(f"Edited {listed((bold(npc.name) for npc in npcs), most=4)}", *describe(world, npcs))
    sitting.for_gm_only()


def remove(sitting: Sitting, name: str) -> None:
    sitting.require_gm("remove NPCs")
    npcs = _named(sitting.world, name)
    for npc in npcs:
        sitting.world.remove(npc)
    sitting.card.say(f"Removed {listed(bold(npc.name) for npc in npcs)}")
    sitting.for_gm_only()


@reads
def list_all(sitting: Sitting) -> None:
    world, card = sitting.world, sitting.card
    card.title, card.private = "NPCs", True
    card.say(*describe(world, [npc for npc in world.npcs if sitting.is_gm or not world.hides(npc)]))
    if not sitting.is_gm:
        card.say(*(f"{bold(npc.name)}: {health.state(world, npc)}" for npc in world.npcs if world.hides(npc)))
    if not card.lines:
        card.say("None yet. The GM adds them with /npc add, or with /init start.")
