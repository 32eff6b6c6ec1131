"""The GM's NPCs."""

from typing import Any

from bot.play.characters import lifecycle
from bot.play.core.context import Context
from bot.play.core.registry import reads
from rules import dice
from rules.actors import effects, health
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.audience import GM_ONLY
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.groups import stem
from rules.base.model import HIGHEST_DIFF, checked_name
from rules.base.text import bold, listed
from rules.campaign import encounters
from rules.content.packs import Creature
from rules.content.shelves import content_of
from rules.fights import foes
from rules.state.actors import Npc
from rules.state.world import World


def describe(world: World, npcs: list[Npc]) -> list[str]:
    """Their numbers, for the GM. Like ones share a line."""
    rows: dict[tuple[str, str], list[str]] = {}
    for npc in npcs:
        numbers = [text for _, text in Sheets.of(world).describe(world, npc)]
        facts = [health.state(world, npc, openly=True), *numbers, *["ally"] * npc.ally, *npc.traits]
        facts.append("hidden" if npc.hidden else "not yet met" if npc.unmet else "")
        facts += map(effects.label, npc.effects.values())
        rows.setdefault((stem(npc.name), " · ".join(filter(None, facts))), []).append(npc.name)
    return [f"{bold(listed(alike, most=4))}: {facts}" for (_, facts), alike in rows.items()]


def examples(context: Context) -> list[Choice]:
    """For a name: the book's creatures, those of the Diff given so far first."""
    diff = context.caller.options.get("diff")
    creatures = sorted(context.world.content.creatures, key=lambda creature: str(creature.diff) != diff)
    return [creature_choice(context, creature) for creature in creatures]


def creature_choice(context: Context, creature: Creature) -> Choice:
    diff = _diff_shown(context, creature)
    return Choice(creature.name if diff is None else f"{creature.name} (Diff {diff})", creature.name)


def _diff_shown(context: Context, creature: Creature) -> int | None:
    """A homebrew creature's is one of a foe's numbers."""
    printed = content_of(context.world.game.system).creatures.get(creature.id) == creature
    return creature.diff if printed or context.reader.may_see(GM_ONLY) else None


def strangers(context: Context) -> list[str]:
    """For a reveal: NPCs whom the table does not know, and creatures that are not yet in the game."""
    if not context.reader.may_see(GM_ONLY):
        return []
    npcs = context.world.listed_npcs
    present = {names.spelling(stem(npc.name)) for npc in npcs}
    unused = [one.name for one in foes.written_up(context.world) if names.spelling(one.name) not in present]
    return [*(npc.name for npc in npcs if not npc.known), *unused]


def diffs(context: Context) -> list[Choice]:
    """For a Diff: each of the book's, with its examples."""
    by_diff: dict[int, list[str]] = {}
    for creature in context.world.content.creatures:
        if (diff := _diff_shown(context, creature)) is not None:
            by_diff.setdefault(diff, []).append(creature.name.lower())
    typed = context.caller.options.get("diff", "")
    own = (
        [Choice(typed, typed)] if typed.isdecimal() and int(typed) not in by_diff and int(typed) <= HIGHEST_DIFF else []
    )
    return own + [Choice(f"{diff}: {', '.join(by_diff[diff])}", str(diff)) for diff in sorted(by_diff)]


def _resize(npc: Npc, max_hp: int) -> None:
    """Wounds stay as they are, but new numbers neither fell an NPC nor revive one."""
    wounds = npc.max_hp - npc.hp
    npc.hp, npc.max_hp = 0 if npc.down else max(max_hp - wounds, 1), max_hp


def _describe_for_gm(npc: Npc, notes: str, portrait: str) -> None:
    """`none` takes either away."""
    typed = {key: text for key, text in (("notes", notes), ("portrait", portrait)) if text}
    checked = Npc.model_validate(
        {"name": npc.name} | {k: "" if names.fold(v) == "none" else v for k, v in typed.items()}
    )
    for key in typed:
        setattr(npc, key, getattr(checked, key))


def _override(
    npc: Npc,
    hp: int | None,
    traits: str,
    damage: str,
    ac: int | None,
    notes: str = "",
    portrait: str = "",
    **fields: Any,
) -> None:
    _describe_for_gm(npc, notes, portrait)
    if hp is not None:
        _resize(npc, hp)
    if names.fold(traits) == "none":
        npc.traits = []
    elif traits:
        npc.traits = [checked_name(trait.lower()) for trait in names.split(traits)]
    if damage:
        dice.formula(damage)
        npc.damage = damage
    if ac is not None:
        npc.tn = ac
    for field, value in fields.items():
        if value is not None:
            setattr(npc, field, value)
    if npc.dead:
        npc.hp = 0


def add(context: Context, /, name: str, diff: int | None, count: int, **overrides: Any) -> None:
    context.require_gm("add NPCs")
    world = context.world
    pattern = foes.make(world, checked_name(name), diff)
    pattern.unmet = True
    _override(pattern, **overrides)
    added = foes.spawn(world, pattern, count)
    context.card.say(f"Added {listed((bold(npc.name) for npc in added), most=4)}", *describe(world, added))
    context.card.portrait = pattern.portrait
    context.for_gm_only()


def _named(world: World, typed: str) -> list[Npc]:
    if found := foes.named(typed, world.npcs, "NPC"):
        return found
    raise Refusal("Name an NPC.")


def _set_diff(world: World, npc: Npc, diff: int) -> None:
    """Hit points follow, unless the GM has set them."""
    if npc.max_hp == Sheets.of(world).new_npc(world, npc.name, npc.diff).max_hp:
        _resize(npc, Sheets.of(world).new_npc(world, npc.name, diff).max_hp)
    npc.diff = diff


def edit(context: Context, /, name: str, rename: str, diff: int | None, **overrides: Any) -> None:
    context.require_gm("edit NPCs")
    world = context.world
    if not rename and diff is None and all(value in (None, "") for value in overrides.values()):
        raise Refusal("Say what to change: diff, hp, damage, traits and so on.")
    foes.bring_in(world, name)
    npcs = _named(world, name)
    for number, npc in enumerate(npcs, 1):
        if diff is not None:
            _set_diff(world, npc, diff)
        _override(npc, **overrides)
        npc.unmet &= not world.fight_of(npc)
        if rename:
            if not npc.spawned:
                encounters.warn_of_loss(world, npc.name)
            lifecycle.rename(context, npc, f"{rename} {number}" if npcs[1:] else rename)
    context.card.say(f"Edited {listed((bold(npc.name) for npc in npcs), most=4)}", *describe(world, npcs))
    context.card.log_every_line()
    context.for_gm_only()


def remove(context: Context, name: str) -> None:
    context.require_gm("remove NPCs")
    npcs = _named(context.world, name)
    fighting = all(npc.known and context.world.fight_of(npc) for npc in npcs)
    for npc in npcs:
        context.world.remove(npc)
    context.card.say(f"Removed {listed(bold(npc.name) for npc in npcs)}")
    if not fighting:  # the table may not have met them yet
        for prepared in (npc for npc in npcs if not npc.spawned):
            encounters.warn_of_loss(context.world, prepared.name)
        context.for_gm_only()


def reveal(context: Context, name: str) -> None:
    context.require_gm("reveal NPCs")
    world, card = context.world, context.card
    foes.bring_in(world, name)
    npcs = _named(world, name)
    for npc in npcs:
        world.reveal(npc)
    card.say(f"The party meets {listed(map(bold, foes.roll_call(npcs)))}")
    card.portrait = next((npc.portrait for npc in npcs if npc.portrait), "")


@reads
def list_all(context: Context) -> None:
    world, card = context.world, context.card
    card.title, card.private = "NPCs", True
    known = list(filter(context.knows_of, world.npcs))
    card.say(*describe(world, [npc for npc in known if context.is_gm or not world.hides(npc)]))
    if not context.is_gm:
        card.say(*(f"{bold(npc.name)}: {health.state(world, npc)}" for npc in known if world.hides(npc)))
    if not card.lines:
        card.say("None yet. The GM adds them with /npc add, or with /init start.")
