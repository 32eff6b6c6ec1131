"""Gear: from the books' lists, or anything that a player makes up."""

from collections.abc import Iterable
from typing import Literal

from rules import dice
from rules.actors import effects, item_names
from rules.actors.item_names import ARMS
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import checked_name
from rules.base.text import counted, listed, shortened, signed
from rules.content import amounts
from rules.content.packs import Armor, Weapon
from rules.content.parts import Form, Modify
from rules.state.actors import MOST_GEAR, Actor, Holder
from rules.state.effects import Item
from rules.state.world import World

BARE_HANDS = "unarmed"
_HELD = "melee"  # as a range: it was said to be a melee weapon, whatever its name

Kind = Literal["melee", "ranged", "armor", "shield"]


def _catalogue(world: World) -> list[tuple[str, Weapon | Armor]]:
    return [*world.content.weapons.named, *world.content.armor.named]


def _listed(world: World, name: str) -> Weapon | Armor | None:
    return world.content.weapons.get(name) or world.content.armor.get(name)


def from_entry(entry: Weapon | Armor) -> Item:
    if isinstance(entry, Armor):
        return Item(name=entry.name, armor=entry.bonus, shield=entry.shield)
    return Item(name=entry.name, damage=entry.damage, form=entry.form, range=entry.range, type=entry.type)


def like(world: World, name: str) -> Weapon | Armor | None:
    """The book's entry that it is, or is a kind of: "elven longbow", but not "scroll of shield"."""
    return next(filter(None, (_listed(world, thing) for thing in (name, *item_names.things(name)))), None)


def named(world: World, name: str) -> Item:
    """The book's item, one like it under its own name, or a plain thing."""
    if entry := _listed(world, name):
        return from_entry(entry)
    if armed := _with_its_dice(world, name):
        return armed
    bare, plus = item_names.without_bonus(name)
    if entry := _listed(world, bare):
        return from_entry(entry).model_copy(update={"plus": plus})
    entry = like(world, bare)
    facts = from_entry(entry).model_dump() if entry else {"form": "ranged" if item_names.is_ranged(bare) else "melee"}
    item = Item.model_validate(facts | {"name": checked_name(name)})
    if plus and not world.content.armor.named and item_names.ends_in(bare, ARMS.armor):
        # A game that lists no armor leaves its own worth to the table, but its magic counts.
        item.armor, item.shield = 0, item_names.ends_in(bare, ARMS.shields)
    _read_bonus(item)
    return item


def _with_its_dice(world: World, name: str) -> Item | None:
    """A weapon whose name ends in its damage or, after a plus, in what it adds to the book's."""
    bare, damage = item_names.without_dice(name)
    if not damage or not is_weapon(weapon := named(world, bare)) or (damage[0] == "+" and not weapon.damage):
        return None
    weapon.damage = f"{weapon.damage}{damage}" if damage[0] == "+" else damage
    dice.formula(weapon.damage)
    return weapon


def overruled(name: str, damage: str, bonus: int) -> str:
    """What a name says, where an option says otherwise."""
    bare, own_dice = item_names.without_dice(name)
    plus = item_names.without_bonus(bare)[1]
    lost = [own_dice] if damage and own_dice not in ("", damage) else []
    lost += [signed(plus)] if bonus and plus not in (0, bonus) else []
    return f"Not counted: the {listed(lost)} in its name, since an option gives that number." if lost else ""


def _read_bonus(item: Item) -> None:
    """The +1 in the name of a weapon or of armor is its magic."""
    if _has_numbers(item) or is_weapon(item):
        item.name, plus = item_names.without_bonus(item.name)
        item.plus = item.plus or plus


def _has_numbers(item: Item) -> bool:
    return bool(item.damage) or item.armor is not None


def is_weapon(item: Item) -> bool:
    """By its damage or, if it has no other use, by its name."""
    other_use = item.armor is not None or item.gives or item.charges is not None
    return bool(item.damage) or (not other_use and item_names.family(item.name) is not None)


def can_attack_with(world: World, item: Item) -> bool:
    """A game that lists no weapons leaves their damage to the table."""
    return bool(item.damage) or (is_weapon(item) and not world.content.weapons.named)


def form_of(world: World, item: Item) -> Form:
    """In a game that lists no weapons, the name decides unless more was said."""
    by_name = not (world.content.weapons.named or item.range) and item_names.is_ranged(item.name)
    return "ranged" if by_name else item.form


def how_to_arm(item: Item) -> str:
    return f"To make it a weapon, give it dice: /gear add item:{title(item)} damage:1d6"


def advice(world: World, item: Item) -> str:
    """What a new item's name promises, and it does not do."""
    if not item.damage and (damage := item_names.without_dice(item.name)[1]):
        return f"The {damage} in its name is not rolled. For a weapon, /gear add takes it as damage."
    if world.has(Feature.ARMOR_CLASS) and not wearable(item) and item_names.ends_in(item.name, ARMS.armor):
        ways = f"/gear add item:{item.name} bonus:2 adds to AC, and /character edit field:ac sets its base"
        return f"It leaves AC as it is. {ways}."
    if plus := item_names.without_bonus(item.name)[1]:
        return f"The {signed(plus)} in its name is not counted. /gear add takes it as bonus, with damage for a weapon."
    if near := lookalikes(world, item):
        return f"It has no numbers. If you meant {listed(near, 'or')}, undo this and add that."
    return f"It has no damage. {how_to_arm(item)}" if is_weapon(item) and not can_attack_with(world, item) else ""


def lookalikes(world: World, item: Item) -> list[str]:
    """The book's names that a plain thing's may be a slip for."""
    if _has_numbers(item) or item.gives or not item_names.things(item.name) or " of " in item.name.lower():
        return []
    return names.nearest(item.name, (name for name, _ in _catalogue(world)), cutoff=82)


def give(world: World, holder: Holder, item: Item, *, wear: bool = True) -> Item:
    if len(holder.gear) >= MOST_GEAR:
        raise Refusal(f"{holder.name} already carries {MOST_GEAR} things. Drop one with /gear remove.")
    _read_bonus(item)
    item.id = world.new_id()
    holder.gear[item.id] = item
    if wear and wearable(item) and isinstance(holder, Actor):
        put_on(holder, item)
    return item


def make_way(holder: Holder, item: Item) -> None:
    """A thing that is added again with numbers takes the place of the one without."""
    plain = [other for other in holder.gear.values() if not (_has_numbers(other) or other.gives or other.holds)]
    if _has_numbers(item) and (earlier := names.same(title(item), ((title(other), other) for other in plain))):
        item.note = item.note or earlier.note
        item.count = earlier.count if item.count == 1 else item.count
        del holder.gear[earlier.id]


def wearable(item: Item) -> bool:
    return item.armor is not None or (bool(item.gives) and item.charges is None)


def put_on(holder: Actor, item: Item) -> None:
    """One suit of armor and one shield at a time."""
    for other in holder.gear.values():
        if item.armor is not None and other.armor is not None and other.shield == item.shield:
            other.worn = False
    item.worn = True


def fitting(world: World, items: list[Item], typed: str) -> list[Item]:
    """Those of that name or, failing that, of that kind: an Elven Longbow for `longbow`."""
    if exact := _called(items, typed):
        return [exact]
    bare, plus = item_names.without_bonus(typed)
    items = [item for item in items if not plus or item.plus == plus]
    if entry := names.exactly(bare, _catalogue(world)):
        exact = _called(items, entry.name)
        found = [exact] if exact else [item for item in items if like(world, item.name) is entry]
    else:
        found = [item for _, item in names.matches(bare, ((item.name, item) for item in items))]
        found = found or [item for item in items if item_names.is_a(item.name, bare)]
    return _distinct(found)


def _distinct(items: Iterable[Item]) -> list[Item]:
    """Of two alike, the first will do."""
    first: dict[str, Item] = {}
    for item in items:
        first.setdefault(names.spelling(title(item)), item)
    return list(first.values())


def _called(items: list[Item], typed: str) -> Item | None:
    by_title = names.exactly(typed, zip(map(title, items), items, strict=True))
    by_name = by_title or names.exactly(typed, ((item.name, item) for item in items))
    return by_name or next((item for item in items if item.count > 1 and groups.same_noun(item.name, typed)), None)


def chosen(world: World, holder: Holder, items: list[Item], typed: str) -> Item | None:
    """The one that fits, of several the one that was readied, or None."""
    found = fitting(world, items, typed)
    if len(found) == 1:
        return found[0]
    readied = [item for item in found if isinstance(holder, Actor) and title(item) == holder.recent.weapon]
    if found and not readied:
        raise Refusal(f"“{shortened(typed, 60)}” could mean {listed(map(title, found), 'or')}. Type more of the name.")
    return next(iter(readied), None)


def mention_better(world: World, holder: Actor, weapon: Item) -> None:
    """A plain dagger is not taken for the magic one without a word."""
    stronger = [item for item in holder.gear.values() if is_weapon(item) and item.plus > weapon.plus]
    if better := [title(item) for item in stronger if item_names.is_a(item.name, weapon.name)]:
        world.card.note(f"{holder.name} also carries {listed(better)}. Name it as the weapon to use it.")


def carried(holder: Holder, typed: str) -> Item:
    if not holder.gear:
        raise Refusal(f"{holder.name} carries nothing. Add gear with /gear add.")
    items = _distinct(holder.gear.values())
    by_name = [(name, item) for item in items for name in (title(item), item.name, item.note) if name]
    last = next((item for item in items if groups.same_noun(item.name, typed)), None)  # of what was a stack
    return _called(items, typed) or last or names.find(typed, by_name, f"item of {holder.name}'s")


def put_away(world: World, holder: Actor, weapon: Item) -> bool:
    """Whether it leaves the hands empty, which they stay until another is readied or named."""
    arms = [item for item in holder.gear.values() if can_attack_with(world, item)]
    in_hand = _called(arms, holder.recent.weapon) or arms[0]
    if emptied := title(in_hand) == title(weapon):
        holder.recent.weapon = BARE_HANDS
    return emptied


def take(holder: Holder, item: Item) -> None:
    del holder.gear[item.id]
    item.worn = False
    if isinstance(holder, Actor) and holder.recent.weapon == title(item):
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


def with_count(item: Item) -> str:
    return f"{title(item)} ×{item.count:,}" if item.count > 1 else title(item)


def describe(world: World, item: Item) -> str:
    facts = [f"×{item.count:,}" if item.count > 1 else "", item.note]
    if can_attack_with(world, item):
        reach, form = world.content.ranges.get(item.range or ""), form_of(world, item)
        # Where the book lists the weapons, melee goes without saying.
        facts += [item.damage or "", "" if form == "melee" and world.content.weapons.named else form]
        if reach and form == "ranged":
            facts.append(f"{reach.meters} m" if world.game.settings.units == "metric" else f"{reach.feet} ft")
    if item.armor is not None:
        facts.append(f"{signed(item.armor + item.plus)} defense")
    values = dict.fromkeys(amounts.NAMES, item.level)
    facts += [effects.describe(part, values) for part in item.gives if isinstance(part, Modify)]
    if item.holds:
        facts.append(f"{item.holds.name} at LVL {item.holds.level}")
    if item.charges is not None:
        facts.append(counted(item.charges, "use") + (" each" if item.count > 1 else ""))
    if wearable(item):
        facts.append("worn" if item.worn else "not worn")
    said = ", ".join(filter(None, facts))
    return f"{title(item)} ({said})" if said else title(item)


def customize(item: Item, damage: str, bonus: int, kind: Kind | None) -> None:
    """A bonus is a weapon's or a suit's magic, a new suit's whole value, or on anything else a bonus to defense."""
    if item.armor == 0 and not kind:
        item.armor, bonus = max(bonus, 0), min(bonus, 0)
    if kind in ("armor", "shield"):
        item.shield = kind == "shield"
        if not item.armor:
            item.armor, bonus = bonus or int(item.shield), 0
    elif kind == "melee" or kind == "ranged":
        item.form, item.damage = kind, item.damage or "1d6"
        if kind == "melee" and item_names.is_ranged(item.name):
            item.range = _HELD
    if damage:
        dice.formula(damage)
        item.damage = damage
    if _has_numbers(item) or is_weapon(item):
        _read_bonus(item)
        item.plus = bonus or item.plus
    elif bonus:
        item.gives = [Modify(do="modify", on=["defense"], value=str(bonus))]
