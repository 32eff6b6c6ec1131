"""A character at once, from the name of a role or of a sub-list such as Bard."""

from rules.base import names
from rules.content.packs import Ability, Role
from rules.state.actors import Character
from rules.state.world import World
from rules.systems.intrigue.sheets import sheet as sheets

# Not aliases, which would take these names from homebrew roles and from the words of a check.
_ELSEWHERE = {"thief": "Rogue", "burglar": "Rogue", "warrior": "Fighter", "knight": "Fighter", "priest": "Cleric"}


def callings(world: World) -> list[str]:
    return [*world.content.roles.names(), *sorted(world.content.sub_lists)]


def make(world: World, typed: str, level: int) -> Character:
    named = [(name, (role, "")) for name, role in world.content.roles.named]
    named += [(name, (role, name)) for name, role in world.content.sub_lists.items()]
    own = world.content.roles.get(typed)
    if not (own or names.matches(typed, named)) and (
        own := world.content.roles.get(_ELSEWHERE.get(names.fold(typed), ""))
    ):
        world.card.note(f"The nearest role to {typed} is {own.name}.")
    role, sub_list = (own, "") if own else names.find(typed, named, "role")
    character = sheets.quick(world, role, level)
    if sub_list:
        picks = sorted(sheets.offered(world, role.name), key=lambda ability: _remoteness(ability, role, sub_list))
        sheets.sheet_of(character).abilities = [sheets.know(ability, role.name) for ability in picks[:level]]
        character.name = sub_list
        world.card.note(f"{sub_list} is one of the {role.name}'s lists, so this is a {role.name} with those picks.")
    return character


def _remoteness(ability: Ability, role: Role, sub_list: str) -> tuple[bool, bool]:
    """The sub-list's own come first, and then the role's before those of its other sub-lists."""
    lists = set(map(names.fold, ability.roles))
    return names.fold(f"{role.name}/{sub_list}") not in lists, bool(lists) and names.fold(role.name) not in lists
