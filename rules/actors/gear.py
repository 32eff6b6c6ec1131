"""Gear: from the books' lists, or anything that a player makes up."""

import re
from typing import Literal

from rules import dice
from rules.actors import effects
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import counted, signed
from rules.content import amounts, topics
from rules.content.packs import Armor, Weapon
from rules.content.parts import Modify
from rules.state.actors import MOST_GEAR, Actor
from rules.state.effects import Item
from rules.state.world import World

_PLUS = re.compile(r"([^+]*[^+ ]) ?\+(\d{1,3})")

Kind = Literal["melee", "ranged", "armor", "shield"]


def _catalogue(world: World) -> list[tuple[str, Weapon | Armor]]:
    return [*world.content.weapons.named, *world.content.armor.named]


def from_entry(entry: Weapon | Armor) -> Item:
    if isinstance(entry, Armor):
        return Item(name=entry.name, armor=entry.bonus, shield=entry.shield)
    return Item(name=entry.name, damage=entry.damage, form=entry.form, range=entry.range, type=entry.type)


def named(world: World, name: str) -> Item:
    """The book's item, one like it where the name ends in the book's ("elven longbow"), or a plain thing."""
    if (magic := _PLUS.fullmatch(name)) and _has_numbers(item := named(world, magic[1])):
        item.plus = int(magic[2])
        return item
    catalogue, words = _catalogue(world), topics.words(name)
    if entry := names.exactly(name, catalogue):
        return from_entry(entry)
    endings = (names.exactly("".join(words[start:]), catalogue) for start in range(1, len(words)))
    like = next(filter(None, endings), None)
    return Item.model_validate((from_entry(like).model_dump() if like else {}) | {"name": name})


def _has_numbers(item: Item) -> bool:
    return bool(item.damage) or item.armor is not None


def lookalikes(world: World, item: Item) -> list[str]:
    """The book's names that a plain thing's may be a slip for."""
    if _has_numbers(item) or item.gives:
        return []
    return names.nearest(item.name, (name for name, _ in _catalogue(world)), cutoff=82)


def give(world: World, holder: Actor, item: Item, *, wear: bool = True) -> Item:
    if len(holder.gear) >= MOST_GEAR:
        raise Refusal(f"{holder.name} already carries {MOST_GEAR} things. Drop one with /gear remove.")
    item.id = world.new_id()
    holder.gear[item.id] = item
    if wear and wearable(item):
        put_on(holder, item)
    return item


def wearable(item: Item) -> bool:
    return item.armor is not None or (bool(item.gives) and item.charges is None)


def put_on(holder: Actor, item: Item) -> None:
    """One suit of armor and one shield at a time."""
    for other in holder.gear.values():
        if item.armor is not None and other.armor is not None and other.shield == item.shield:
            other.worn = False
    item.worn = True


def carried(holder: Actor, typed: str) -> Item:
    if not holder.gear:
        raise Refusal(f"{holder.name} carries nothing. Add gear with /gear add.")
    # Of two alike, the first will do.
    first = {names.fold(title(item)): item for item in reversed(holder.gear.values())}
    by_name = [
        (name, item) for item in reversed(first.values()) for name in (title(item), item.name, item.note) if name
    ]
    return names.exactly(typed, by_name) or names.find(typed, by_name, f"item of {holder.name}'s")


def take(holder: Actor, item: Item) -> None:
    del holder.gear[item.id]
    item.worn = False
    if holder.recent.weapon == title(item):
        holder.recent.weapon = ""


def book_name(world: World, holder: Actor, typed: str) -> str:
    """`dagger` for `knife`, unless the holder has something that is called just that."""
    entry = names.exactly(typed, _catalogue(world))
    own = names.exactly(typed, ((item.name, item) for item in holder.gear.values()))
    return entry.name if entry and not own else typed


def weapons(holder: Actor) -> list[Item]:
    return [item for item in holder.gear.values() if item.damage]


def title(item: Item) -> str:
    return f"{item.name} {signed(item.plus)}" if item.plus else item.name


def describe(world: World, item: Item) -> str:
    facts = [item.note]
    if item.damage:
        reach = world.content.ranges.get(item.range or "")
        facts += [item.damage, item.form if item.form != "melee" else ""]
        if reach and item.form == "ranged":
            facts.append(f"{reach.meters} m" if world.game.settings.units == "metric" else f"{reach.feet} ft")
    if item.armor is not None:
        facts.append(f"{signed(item.armor + item.plus)} defense")
    values = dict.fromkeys(amounts.NAMES, item.level)
    facts += [effects.describe(part, values) for part in item.gives if isinstance(part, Modify)]
    if item.holds:
        facts.append(f"{item.holds.name} at LVL {item.holds.level}")
    if item.charges is not None:
        facts.append(counted(item.charges, "use"))
    if wearable(item):
        facts.append("worn" if item.worn else "not worn")
    said = ", ".join(filter(None, facts))
    return f"{title(item)} ({said})" if said else title(item)


def customize(item: Item, damage: str, bonus: int, kind: Kind | None) -> None:
    """A bonus is a weapon's or a suit's magic, a new suit's whole value, or on anything else a bonus to defense."""
    if kind in ("armor", "shield"):
        item.shield = kind == "shield"
        if item.armor is None:
            item.armor, bonus = bonus or int(item.shield), 0
    elif kind == "melee" or kind == "ranged":
        item.form, item.damage = kind, item.damage or "1d6"
    if damage:
        dice.formula(damage)
        item.damage = damage
    if item.damage or item.armor is not None:
        item.plus = bonus or item.plus
    elif bonus:
        item.gives = [Modify(do="modify", on=["defense"], value=str(bonus))]
