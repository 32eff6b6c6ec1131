"""Armor Class: one base, and every bonus on top of it."""

from rules.actors import effects
from rules.base import names
from rules.content.parts import D20_KINDS, Modify
from rules.rolls import modifiers
from rules.state.actors import Actor, Npc
from rules.state.rolls import Modifier
from rules.systems.protagonist import sheet as sheets

NPC_AC = 10


def names_ac(topic: str) -> bool:
    return names.fold(topic) in ("ac", "armorclass", "armor")


def _raises_ac(part: Modify) -> bool:
    """An effect on every d20 roll does not: nobody rolls their AC."""
    on_defense = "defense" in part.on and not set(D20_KINDS) <= set(part.on)
    return not part.keep and (on_defense or any(map(names_ac, part.topics)))


def bonuses(actor: Actor) -> list[Modifier]:
    worn = [item for item in actor.gear.values() if item.worn]
    found = [
        Modifier(source=item.name, kind="gear", value=item.armor + item.plus) for item in worn if item.armor is not None
    ]
    for item in worn:
        parts = [part for part in item.gives if isinstance(part, Modify) and _raises_ac(part)]
        found += [modifiers.amount(item.name, part.value, {"LVL": item.level, "DIFF": 0}) for part in parts]
    for effect, part in effects.parts(actor, Modify):
        if _raises_ac(part):
            found.append(modifiers.amount(effect.name, part.value, effect.values))
    return list({names.spelling(bonus.source): bonus for bonus in found}.values())


def armor_class(actor: Actor) -> int:
    """Bonuses with dice are left to `rolled_bonuses`."""
    if isinstance(actor, Npc):
        base = NPC_AC if actor.tn is None else actor.tn
    else:
        base = sheets.base_ac(sheets.sheet_of(actor))
    return base + sum(bonus.value for bonus in bonuses(actor))


def rolled_bonuses(actor: Actor) -> list[Modifier]:
    """Such as +1d4, which is rolled with each attack."""
    return modifiers.mirrored(actor, (bonus for bonus in bonuses(actor) if bonus.formula))
