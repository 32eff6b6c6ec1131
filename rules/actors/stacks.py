"""Several of one thing, as one line of gear."""

import re

from rules.actors import gear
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
_PLURAL = re.compile(r"(?P<count>[1-9]\d{0,5}) (?P<name>[^\W\d]+)")


def read(typed: str, count: int | None) -> tuple[str, int | None]:
    """The name and the count, of `20 arrows` or `Torch x3`. A 10 foot pole is one thing."""
    found = next(filter(None, (pattern.fullmatch(typed) for pattern in _COUNTED)), None)
    if (plural := _PLURAL.fullmatch(typed)) and groups.singular(plural["name"]) != plural["name"]:
        found = plural
    if found and count not in (None, int(found["count"])):
        raise Refusal(f"The item says {found['count']}, and count says {count}. Give the number once.")
    return (found["name"], int(found["count"])) if found else (typed, count)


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
