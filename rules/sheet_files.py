"""A character as JSON. This reads and writes the keys that all systems share, and leaves the rest to each."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from rules import effects, gear, names
from rules.errors import Refusal
from rules.files import FORMAT
from rules.model import Count, Model, Name, Prose
from rules.state.actors import MOST_EFFECTS, MOST_GEAR, Actor, Character
from rules.state.effects import Effect, Item
from rules.world import World

# Ids mean nothing in another game.
_LOCAL = {"id", "source", "bound", "only", "fresh", "summoned"}
_as_object = BeforeValidator(lambda entry: {"name": entry} if isinstance(entry, str) else entry)


class SheetFile(Model):
    model_config = ConfigDict(extra="allow")

    format: object = FORMAT
    system: Name | None = None
    name: Name
    note: Prose = ""
    hp: Count | None = None
    max_hp: Count | None = None
    dead: bool = False
    gear: list[Annotated[Item, _as_object]] = Field(default_factory=list, max_length=MOST_GEAR)
    conditions: list[Annotated[Effect, _as_object]] = Field(default_factory=list, max_length=MOST_EFFECTS)
    effects: list[Annotated[Effect, _as_object]] = Field(default_factory=list, max_length=MOST_EFFECTS)


def read(world: World, data: dict[str, Any]) -> Character:
    """The character is not yet in the game."""
    file = SheetFile.model_validate({key.strip().lower(): value for key, value in data.items() if value is not None})
    system = world.system
    if file.system and names.fold(file.system) not in (system.key, names.fold(system.title)):
        raise Refusal(
            f"That sheet is for “{file.system}”, and this game plays {system.title}. /game start begins another."
        )
    character = system.read_sheet(world, file.name, file.model_extra or {})
    character.max_hp = file.max_hp if file.max_hp is not None else character.max_hp or file.hp or 0
    character.hp = character.max_hp if file.hp is None else file.hp
    if character.hp > character.max_hp:
        raise Refusal(f"hp is {character.hp}, which is more than max_hp, {character.max_hp}.")
    character.note, character.dead = file.note, file.dead
    for stated in file.gear:
        item = gear.named(world, stated.name)
        item = item.model_copy(update={field: getattr(stated, field) for field in stated.model_fields_set})
        gear.give(world, character, item, wear="worn" not in stated.model_fields_set or stated.worn)
    for effect in file.conditions:
        effects.add(world, character, _foreign(_condition(world, effect)))
    for effect in file.effects:
        effects.add(world, character, _foreign(effect))
    return character


def _condition(world: World, stated: Effect) -> Effect:
    if "parts" in stated.model_fields_set:
        return stated.model_copy(update={"condition": True})
    level = stated.level if "level" in stated.model_fields_set else None
    return effects.named_condition(world, stated.name, stated.rounds, level)


def _foreign(effect: Effect) -> Effect:
    """Cut an effect's ties to those whom it knew elsewhere."""
    if effect.bound:
        effect.parts = []
    if effect.work:
        effect.work.targets = []
    return effect.model_copy(update={field: Effect.model_fields[field].default for field in _LOCAL})


def write(world: World, character: Character) -> dict[str, Any]:
    own = world.system.write_sheet(world, character)
    return {"format": FORMAT, "system": world.game.system, "name": character.name} | own | write_state(character)


def write_state(actor: Actor) -> dict[str, Any]:
    """The keys that a character and an NPC share."""
    written: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    for effect in actor.effects.values():
        entry = effect.model_dump(mode="json", exclude_defaults=True, exclude={"id", "fresh", "source", "condition"})
        written[effect.condition].append({"name": effect.name, "parts": []} | entry)
    return {
        "hp": actor.hp,
        "max_hp": actor.max_hp,
        "dead": actor.dead,
        "note": actor.note,
        "gear": [
            item.model_dump(mode="json", exclude_defaults=True, exclude={"id"}) | _worn(item)
            for item in actor.gear.values()
        ],
        "conditions": written[True],
        "effects": written[False],
    }


def _worn(item: Item) -> dict[str, bool]:
    return {"worn": item.worn} if gear.wearable(item) else {}
