"""A character as JSON. This reads and writes the keys that all systems share, and leaves the rest to each."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from rules.actors import effects, endings, gear
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.features import Feature
from rules.base.model import HIGHEST_DIFF, Count, Link, Model, Name, Prose, Purse
from rules.campaign import money
from rules.content.checking import bounds
from rules.dice.errors import LARGEST_NUMBER
from rules.files.uploads import FORMAT, keyed
from rules.state.actors import MOST_EFFECTS, MOST_GEAR, Actor, Character, Holder
from rules.state.effects import Effect, Item
from rules.state.world import World

NOBODY = "0"  # in place of the id of someone who is not in the game
# A game's file adds these to each sheet. They mean nothing in another game.
PLACE_KEYS = (
    "id",
    "owner",
    "lent_to",
    "active_for",
    "retired",
    "levels_granted",
    "last_weapon",
    "last_target",
    "facing",
)
Ids = Mapping[str, str]
FileId = Annotated[str, BeforeValidator(lambda id: str(id) if type(id) is int else id), Field(pattern=r"^[0-9]{1,9}$")]
AS_OBJECT = BeforeValidator(lambda entry: {"name": entry} if isinstance(entry, str) else entry)


class GoodsFile(Model):
    gear: list[Annotated[Item, AS_OBJECT]] = Field(default_factory=list, max_length=MOST_GEAR)
    money: Purse = Field(default_factory=dict)


class StateFile(GoodsFile):
    """The keys that a character and an NPC share."""

    model_config = ConfigDict(extra="allow")

    name: Name
    note: Prose = ""
    portrait: Link = ""
    hp: Count | None = None
    max_hp: Count | None = None
    dead: bool = False
    conditions: list[Annotated[Effect, AS_OBJECT]] = Field(default_factory=list, max_length=MOST_EFFECTS)
    effects: list[Annotated[Effect, AS_OBJECT]] = Field(default_factory=list, max_length=MOST_EFFECTS)


class SheetFile(StateFile):
    format: object = FORMAT
    system: Name | None = None
    away: bool = False


def read(world: World, data: dict[str, Any]) -> Character:
    """A character from elsewhere, who is not yet in the game."""
    if "characters" in data and "roles" not in data and "scores" not in data:
        raise Refusal("That file holds a whole game. The GM can restore it with /game import.")
    character = read_linked(world, data)
    for effect in character.effects.values():
        _cut_ties(effect)
    return character


def read_linked(world: World, data: dict[str, Any]) -> Character:
    """Its effects still hold the ids of the file."""
    file = SheetFile.model_validate({key: value for key, value in keyed(data).items() if key not in PLACE_KEYS})
    system = Sheets.of(world)
    if file.system and names.fold(file.system) not in (system.key, names.fold(system.title)):
        raise Refusal(
            f"That sheet is for “{file.system}”, and this game plays {system.title}. /game start begins another."
        )
    character = system.read_sheet(world, file.name, file.model_extra or {})
    read_state(world, character, file)
    character.away = file.away
    return character


def read_state(world: World, actor: Actor, file: StateFile) -> None:
    actor.max_hp = file.max_hp if file.max_hp is not None else actor.max_hp or file.hp or 0
    actor.hp = actor.max_hp if file.hp is None else file.hp
    if actor.hp > actor.max_hp:
        raise Refusal(f"hp is {actor.hp}, which is more than max_hp, {actor.max_hp}.")
    actor.note, actor.dead = file.note, file.dead
    actor.portrait = file.portrait
    read_goods(world, actor, file)
    for effect in [*(_condition(world, stated) for stated in file.conditions), *file.effects]:
        with within(effect.name):
            _vet(world, actor, effect)
        effects.add(world, actor, effect)


def read_goods(world: World, holder: Holder, file: GoodsFile) -> None:
    for currency, amount in file.money.items():
        money.add(holder, amount, currency.lower())
    for stated in file.gear:
        item = gear.named(world, stated.name)
        item = item.model_copy(update={field: getattr(stated, field) for field in stated.model_fields_set})
        with within(item.name):
            _exactly(item.level, item.level).check(item.gives, "gives")
        gear.give(world, holder, item, wear="worn" not in stated.model_fields_set or stated.worn)


def _exactly(level: int, diff: int) -> bounds.Scope:
    return bounds.Scope((level, level), (diff, diff), LARGEST_NUMBER)


def _vet(world: World, bearer: Actor, effect: Effect) -> None:
    """An effect acts by itself as turns pass, so one that failed would hold up the whole table."""
    _exactly(effect.level, effect.diff).check(effect.parts, "parts")
    if isinstance(bearer, Character):
        effect.summoned = False
    if work := effect.work:
        if not world.has(Feature.ABILITIES) or not isinstance(bearer, Character):
            raise Refusal(f"{bearer.name} has no abilities, and so cannot be at work on one.")
        bounds.Scope((work.level, work.level), (0, HIGHEST_DIFF)).check(work.mode, "work.mode")


def _condition(world: World, stated: Effect) -> Effect:
    if "parts" in stated.model_fields_set:
        return stated.model_copy(update={"condition": True})
    level = stated.level if "level" in stated.model_fields_set else None
    return endings.Duration(stated.rounds, stated.until).condition(world, stated.name, level)


def _cut_ties(effect: Effect) -> None:
    if effect.bound:
        effect.parts = []
    if effect.work:
        effect.work.targets = []
    if effect.until:
        effect.until.who, effect.until.round = "", 0
    effect.source, effect.bound, effect.only, effect.fresh = None, None, False, False


def relink(effect: Effect, ids: Ids) -> Effect:
    """Swap the ids in it for others."""
    effect.source = ids.get(effect.source or "")
    effect.bound = effect.bound and ids.get(effect.bound, NOBODY)
    if effect.until:
        effect.until.who = ids.get(effect.until.who, "")
    if effect.work:
        effect.work.targets = [ids[id] for id in effect.work.targets if id in ids]
    return effect


def write(world: World, character: Character, ids: Ids | None = None) -> dict[str, Any]:
    """`ids` gives the file's id for everyone else who is in it."""
    head = {"format": FORMAT, "system": world.game.system, "name": character.name, "away": character.away}
    return head | Sheets.of(world).write_sheet(world, character) | write_state(world, character, ids or {})


def write_state(world: World, actor: Actor, ids: Ids) -> dict[str, Any]:
    written: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    left_out = {"id", "condition"} if ids else {"id", "condition", "fresh"}
    for effect in actor.effects.values():
        entry = relink(effect.model_copy(deep=True), ids).model_dump(
            mode="json", exclude_defaults=True, exclude=left_out
        )
        written[effect.condition].append({"name": effect.name, "parts": []} | entry)
    return {
        "hp": actor.hp,
        "max_hp": actor.max_hp,
        "dead": actor.dead,
        "note": actor.note,
        **({"portrait": actor.portrait} if actor.portrait else {}),
        **write_goods(world, actor),
        "conditions": written[True],
        "effects": written[False],
    }


def write_goods(world: World, holder: Holder) -> dict[str, Any]:
    items = [_item(world, item) | {"count": item.count} for item in holder.gear.values()]
    return {"money": dict(holder.money), "gear": items}


def _item(world: World, item: Item) -> dict[str, Any]:
    """Reading starts from the book's item of that name, so whatever differs from it is written, even a default."""
    book = gear.named(world, item.name)
    stated = {field for field, value in item if value != getattr(book, field)}
    stated |= {"worn"} if gear.wearable(item) else set()
    own = item.model_dump(mode="json", exclude_defaults=True, exclude={"id"})
    return item.model_dump(mode="json", include={*own, *stated} - {"id"}) | own
