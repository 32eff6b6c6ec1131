"""Abilities as one reader has them, for `/rules`."""

from rules.content.packs import Ability
from rules.content.shelves import lists
from rules.state.actors import Character
from rules.state.sheets import IntrigueSheet
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets


def own_abilities(world: World, reader: Character | None) -> list[Ability]:
    """Those that a player wrote for their own sheet."""
    if not (reader and isinstance(reader.sheet, IntrigueSheet)):
        return []
    own = [known for known in reader.sheet.abilities if not known.id]
    return [sheets.ability_of(world, known).model_copy(update={"roles": [known.role]}) for known in own]


def level_for(reader: Character | None, ability: Ability) -> tuple[int | None, str]:
    """The LVL at which the reader has it or could learn it, and a line that says so."""
    if not (reader and isinstance(reader.sheet, IntrigueSheet)):
        return None, ""
    sheet = reader.sheet
    held = [known for known in sheet.abilities if known.id == ability.id and (known.id or known.name == ability.name)]
    if held:
        level, role = max((sheets.level_of(sheet, known), known.role) for known in held)
        return level, f"With {reader.name}'s numbers: {role} LVL {level}."
    if open_to := [(level, role) for role, level in sheet.roles.items() if lists(ability, role)]:
        level, role = max(open_to)
        return level, f"{reader.name} has not learned it. These numbers are for {role} LVL {level}."
    return None, ""
