"""Several of one thing, as one line of gear."""

import re

from rules.actors import gear, item_names
from rules.base import groups
from rules.base.errors import Refusal
from rules.base.model import LARGEST_NUMBER
from rules.state.actors import Actor, Holder
from rules.state.effects import Item
from rules.state.world import World

_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (r"(?P<count>[1-9]\d{0,5}) ?[x×] (?P<name>.+)", r"(?P<name>.+) [x×] ?(?P<count>[1-9]\d{0,5})")
]
_NUMERALS = "two three four five six seven eight nine ten eleven twelve"
_IN_WORDS = {word: count for count, word in enumerate(_NUMERALS.split(), 2)} | {"twenty": 20, "a dozen": 12}
# A number before one of these is the thing's size.
_UNITS = (
    "foot|feet|ft|inch|inches|yards?|yds?|meters?|metres?|m|cm|mm|miles?|league|lbs?|pounds?|kg|oz|gallon|"
    "gauge|caliber|calibre|sided|handed|headed|bladed|pronged|leaf|gp|sp|liter|litre|pint|quart|hour|way"
)
_NUMBERED = re.compile(
    rf"(?P<count>[1-9]\d{{0,5}}|{'|'.join(_IN_WORDS)}) (?!(?:{_UNITS})\b|of )(?P<name>.*[^\W\d].*)", re.IGNORECASE
)


def read(typed: str, count: int | None) -> tuple[str, int | None]:
    """The name and the count, of `3 healing potions` or `Torch x3`. A 10 foot pole is one thing."""
    found = next(filter(None, (pattern.fullmatch(typed) for pattern in _COUNTED)), None)
    if not found and (numbered := _NUMBERED.fullmatch(typed)):
        thing = item_names.without_bonus(item_names.without_dice(numbered["name"])[0])[0]
        found = numbered if numbered["count"] == "1" or groups.singular(thing) != thing else None
    if not found or (count == 1 and found["count"].lower() in _IN_WORDS):  # one sword called Seven Stars
        return typed, count
    said = _IN_WORDS.get(found["count"].lower()) or int(found["count"])
    if count not in (None, said):
        raise Refusal(f"The item says {said}, and count says {count}. Give the number once.")
    return found["name"], said


def uncounted(name: str) -> str:
    """For `3 rope`, which may as well be a name, like `8 ball`."""
    found = _NUMBERED.fullmatch(name)
    if not (found and found["count"].isdecimal()):
        return ""
    several = f"/gear add item:{found['name']} count:{found['count']}"
    return f"That is one thing, with {found['count']} in its name. For several, undo this and use {several}"


def _alike(one: Item, other: Item) -> bool:
    """Things that are worn or recharged each have a state of their own."""
    apart = {"id", "name", "count"}
    same = groups.same_noun(one.name, other.name) and one.model_dump(exclude=apart) == other.model_dump(exclude=apart)
    return same and not gear.wearable(one) and one.most_charges is None


def put(world: World, holder: Holder, item: Item, *, wear: bool = True) -> Item:
    """Gives the line that it is now in."""
    stack = next((other for other in holder.gear.values() if _alike(other, item)), None)
    if stack is None:
        return gear.give(world, holder, item, wear=wear)
    if stack.count + item.count > LARGEST_NUMBER:
        raise Refusal(f"A stack holds at most {LARGEST_NUMBER:,}.")
    stack.count += item.count
    return stack


def take(holder: Holder, item: Item, count: int) -> Item:
    """Gives so many of it, which are now nobody's."""
    if count > item.count:
        raise Refusal(f"{holder.name} has only {item.count:,} of {gear.title(item)}, and that takes {count:,}.")
    if count == item.count:
        gear.take(holder, item)
        return item
    item.count -= count
    return item.model_copy(deep=True, update={"id": "", "count": count, "worn": False})


def single_out(world: World, holder: Actor, item: Item) -> Item:
    """One of it on a line of its own, which can then change."""
    return item if item.count == 1 else gear.give(world, holder, take(holder, item, 1), wear=item.worn)
