"""How a sheet reads."""

from rules.actors import gear, trackers
from rules.base.card_parts import Gauge, Talent
from rules.base.text import bold, signed
from rules.rolls import readied
from rules.state.actors import Actor, Character, Npc
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, hits, plans
from rules.systems.intrigue.sheets import sheet as sheets


def roles(character: Character) -> str:
    return ", ".join(f"{role} {level}" for role, level in sheets.sheet_of(character).roles.items())


def summary(world: World, character: Character) -> str:
    sheet = sheets.sheet_of(character)
    marks = [f"{tracker.name} {value}" for tracker, value in trackers.marked(world, character)]
    return " · ".join([roles(character), f"{sheet.rp}/{sheet.level} role points", *marks])


def gauges(world: World, character: Character) -> list[Gauge]:
    """A tracker fills towards its crisis."""
    sheet, marked = sheets.sheet_of(character), trackers.marked(world, character)
    strains = [Gauge(tracker.name, value, tracker.crisis_at, "strain") for tracker, value in marked]
    return [Gauge("Role points", sheet.rp, sheet.level), *strains]


def readied_weapon(world: World, character: Character) -> list[str]:
    weapon = hits.weapon_for(world, character, "")
    plan = hits.plan(world, character, Request(kind="attack"), weapon, None)
    boosts = [*hits.magic_of(weapon), *damage.boosts(character, None, plans.forms_of(weapon.form))]
    return readied.lines(gear.title(weapon), plan, weapon.damage or "", boosts)


def abilities(world: World, character: Character) -> list[Talent]:
    sheet = sheets.sheet_of(character)
    return [
        Talent(known.name, f"{known.role} LVL {sheets.level_of(sheet, known)}", sheets.text_of(world, sheet, known))
        for known in sheet.abilities
    ]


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
    known = ", ".join(known.name for known in sheet.abilities)
    owed = sheet.level - len(sheet.abilities)
    return [
        ("Bonuses", f"Attack {bold(signed(sheet.attack))} · Defense {bold(signed(sheet.defense))}{armor}"),
        ("Abilities", known + (f"\n{owed} more to choose with /character learn." if owed > 0 else "")),
    ]
