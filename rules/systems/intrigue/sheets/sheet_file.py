"""The keys of a character file that are this system's own."""

from typing import Annotated, Any

from pydantic import Field

from rules.actors import trackers
from rules.base import names
from rules.base.model import HIGHEST_LEVEL, Count, Model, Name, Number, Prose
from rules.state.actors import Character
from rules.state.effects import Known
from rules.state.sheets import MOST_ABILITIES, MOST_ROLES, IntrigueSheet
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets


class AbilityEntry(Model):
    name: Name
    id: str = Field("", max_length=60)
    role: Name | None = None
    text: Prose = ""


class SheetFile(Model):
    roles: dict[Name, Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]] = Field(min_length=1, max_length=MOST_ROLES)
    role_hp: dict[Name, Annotated[int, Field(ge=0, le=100)]] = Field(default_factory=dict, max_length=MOST_ROLES)
    attack: Number | None = None
    defense: Number | None = None
    abilities: list[AbilityEntry] = Field(default_factory=list, max_length=MOST_ABILITIES)
    rp: Count | None = None
    max_rp: Count | None = None  # always the total level
    rested: bool = False
    trackers: dict[Name, Count] = Field(default_factory=dict, max_length=60)


def read(world: World, name: str, data: dict[str, Any]) -> Character:
    if isinstance(data.get("abilities"), list):
        data = data | {"abilities": [{"name": a} if isinstance(a, str) else a for a in data["abilities"]]}
    file = SheetFile.model_validate(data)
    roles, role_hp = {}, {}
    for typed, level in file.roles.items():
        own_hp = names.exactly(typed, file.role_hp.items())
        role = world.content.roles.find(typed) if own_hp is None else world.content.roles.get(typed)
        title = role.name if role else typed
        roles[title], role_hp[title] = level, role.hp if role and own_hp is None else own_hp or 0
    level = sum(roles.values())
    attack = file.attack if file.attack is not None else level - (level // 2 if file.defense is None else file.defense)
    defense = level - attack if file.defense is None else file.defense
    sheet = IntrigueSheet(roles=roles, role_hp=role_hp, attack=attack, defense=defense, rested=file.rested)
    character = sheets.create(name, sheet)
    for entry in file.abilities:
        sheets.learn(world, sheet, _known(world, sheet, entry))
    sheet.rp = level if file.rp is None else min(file.rp, level)
    _read_trackers(world, character, file.trackers)
    sheets.warn_if_unusual(world, sheet)
    return character


def _known(world: World, sheet: IntrigueSheet, entry: AbilityEntry) -> Known:
    role = names.pick(entry.role, sheet.roles, "role on this sheet") if entry.role else None
    if entry.id or entry.text:
        return Known(name=entry.name, id=entry.id, role=role or sheets.best_role(sheet), text=entry.text)
    return sheets.choose_ability(world, sheet, entry.name, role)


def _read_trackers(world: World, character: Character, marks: dict[str, int]) -> None:
    for name, value in marks.items():
        if tracker := world.content.trackers.get(name):
            # A newcomer can bring Heat to a crew, but cannot take any away.
            trackers.put(world, character, tracker, max(value, trackers.points(world, character, tracker)))
        elif value:
            character.trackers[name] = value
            world.card.note(f"This game has no tracker called {name}. Its points are kept, and do nothing.")


def write(world: World, character: Character) -> dict[str, Any]:
    sheet = sheets.sheet_of(character)
    # One from a secret pack is left out until it has a point.
    kept = [*world.content.trackers, *(tracker for tracker, _ in trackers.marked(world, character))]
    marks = {tracker.id: trackers.points(world, character, tracker) for tracker in kept}
    return {
        "roles": sheet.roles,
        "role_hp": sheet.role_hp,
        "attack": sheet.attack,
        "defense": sheet.defense,
        "abilities": [known.model_dump(exclude_defaults=True) for known in sheet.abilities],
        "rp": sheet.rp,
        "max_rp": sheet.level,
        "rested": sheet.rested,
        "trackers": marks | {name: value for name, value in character.trackers.items() if name not in marks},
    }
