"""How a sheet reads."""

from rules.actors import trackers
from rules.base.text import bold, signed
from rules.state.actors import Actor, Character, Npc
from rules.state.world import World
from rules.systems.intrigue.rolls import plans
from rules.systems.intrigue.sheets import sheet as sheets

EXPLAINED = 4  # abilities; a longer list is given by name


def summary(world: World, character: Character) -> str:
    sheet = sheets.sheet_of(character)
    roles = ", ".join(f"{role} {level}" for role, level in sheet.roles.items())
    marks = [f"{tracker.name} {value}" for tracker, value in trackers.marked(world, character)]
    return " · ".join([roles, f"{sheet.rp}/{sheet.level} role points", *marks])


def describe(world: World, actor: Actor) -> list[tuple[str, str]]:
    if isinstance(actor, Npc):
        numbers = [f"Diff {actor.diff}", f"target number {sheets.tn_of(actor)}", f"damage {sheets.damage_of(actor)}"]
        if actor.attacks != 1:
            numbers.append(f"{actor.attacks} attacks")
        if actor.speed:
            numbers.append(f"speed {actor.speed} m")
        return [("Numbers", " · ".join(numbers))]
    sheet = sheets.sheet_of(actor)
    armor = "".join(f" ({signed(sheet.defense + m.value)} with {m.source})" for m in plans.with_armor(actor, []))
    if len(sheet.abilities) > EXPLAINED:
        abilities = ", ".join(known.name for known in sheet.abilities)
    else:
        abilities = "\n".join(f"{bold(known.name)}: {sheets.text_of(world, sheet, known)}" for known in sheet.abilities)
    owed = sheet.level - len(sheet.abilities)
    return [
        ("Bonuses", f"Attack {bold(signed(sheet.attack))} · Defense {bold(signed(sheet.defense))}{armor}"),
        ("Abilities", abilities + (f"\n{owed} more to choose with /character learn." if owed > 0 else "")),
    ]
