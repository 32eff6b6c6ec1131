"""Taking on a game's packs, with the sheets that it already has."""

from rules.base.text import listed
from rules.content.packs import Pack
from rules.content.shelves import Content
from rules.state.actors import Character
from rules.state.world import World
from rules.systems.custom import sheet as sheets
from rules.systems.custom.checks import idle_keys, whole_game


def adopt(world: World, packs: list[Pack]) -> None:
    """`packs` include those that are built in. `world.content` is still that of the earlier rules."""
    content = Content(packs)
    whole_game.check(content)
    if idle := listed(idle_keys.found(content)):
        world.card.note(f"Not counted in a declared game: {idle}.")
    characters = list(world.records.each("character", Character))
    odd = []
    for character in characters:
        sheets.fill(content, character)
        odd += [f"{character.name}'s {key}" for key in sheets.left_behind(content, character)]
    if odd:
        world.card.note(f"Outside these rules, and kept on the sheets: {listed(odd)}.")
    if characters and sheets.rules_of(content).hp not in (None, sheets.rules_of(world.content).hp):
        _new_hit_points(world, content, characters)


def _new_hit_points(world: World, content: Content, characters: list[Character]) -> None:
    given, kept = [], []
    for character in characters:
        due = sheets.hit_points(content, character)
        if not character.max_hp:
            character.hp = character.max_hp = due
            given.append(f"{character.name} {due}")
        elif character.max_hp != due:
            kept.append(f"{character.name} {due}")
    if given:
        world.card.note(f"New hit points: {listed(given)}.")
    if kept:
        world.card.note(f"Hit points stay as they are. These rules give {listed(kept)}: /character edit sets max_hp.")
