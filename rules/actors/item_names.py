"""What the name of a piece of gear says about it: its bonus, the thing that it is, and its family of weapons."""

import re
import tomllib
from functools import lru_cache
from importlib import resources

from rules.base import groups, names
from rules.base.model import Model


class Arms(Model):
    endings: list[str]
    not_weapons: list[str]
    armor: tuple[str, ...]
    shields: tuple[str, ...]
    wrappers: frozenset[str]
    measures: list[str]
    thrown: frozenset[str]
    melee: dict[str, list[str]]
    ranged: dict[str, list[str]]
    classes: dict[str, list[str]]


ARMS = Arms.model_validate(tomllib.loads(resources.files("rules").joinpath("data/arms.toml").read_text("utf-8")))
_FAMILIES = {word: family for family, words in (ARMS.melee | ARMS.ranged).items() for word in (family, *words)}
# A hyphen straight after a word is part of the name, as in AK-47.
_BONUS = re.compile(r"(?:,? ?\(?\+ ?|(?:^|,? )\(?([-−]))(\d{1,3})\)?(?=[ ,]|$)")
_DICE = re.compile(r",? \(?(\+? ?\d{0,3}d\d{1,3}(?:[-+]\d{1,3})?(?: [a-z]+)?)\)?$", re.IGNORECASE)
_MEASURE = re.compile(rf"(?:an? )?(?:{'|'.join(ARMS.measures)}) of ", re.IGNORECASE)
_EPITHET = re.compile(r" (?:of|with|for|from) | ?[(:]| [-–—] ", re.IGNORECASE)


def without_bonus(name: str) -> tuple[str, int]:
    """`dagger` and 2, of `+2 dagger`, `dagger +2` or `dagger (+2)`."""
    found = _BONUS.search(name)
    rest = (name[: found.start()] + name[found.end() :]).strip(" ,") if found else ""
    if not found or not names.fold(rest):
        return name, 0
    return rest, -int(found[2]) if found[1] else int(found[2])


def without_dice(name: str) -> tuple[str, str]:
    """`whip` and `1d4`, of `whip 1d4` or `whip (1d4)`."""
    found = _DICE.search(name)
    return (name[: found.start()], found[1]) if found else (name, "")


@lru_cache(maxsize=1024)
def things(name: str) -> tuple[str, ...]:
    """What it may be, the fullest first: `elvenlongbow`, `longbow`. Nothing for a scroll of something."""
    plain = _EPITHET.split(_MEASURE.sub("", without_bonus(name)[0], count=1))[0]
    thing, _, sort = plain.partition(",")  # as in "Crossbow, light"
    words = names.words(f"{sort} {thing}")
    if ARMS.wrappers.intersection(words):
        return ()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return tuple(names.fold(form) for ending in endings for form in (ending, *groups.singulars(ending)))


def family(name: str) -> str | None:
    """Of weapons, such as `sword` for a rapier."""
    for thing in reversed(things(name)):
        ending = next((end for end in ARMS.endings if thing.endswith(end)), "")
        if thing in ARMS.not_weapons:
            return None
        if found := _FAMILIES.get(thing):
            # "Cross bow" is no bow.
            return _FAMILIES["crossbow"] if "crossbow" in things(name) else found
        if ending and thing in map(groups.singular, names.words(name)):
            return _FAMILIES[ending]
    return None


def ends_in(name: str, endings: tuple[str, ...]) -> bool:
    return any(thing.endswith(endings) for thing in things(name))


def is_ranged(name: str) -> bool:
    kind = family(name)
    return kind is not None and (kind in ARMS.ranged or not ARMS.thrown.isdisjoint(names.words(name)))


def is_a(name: str, sort: str) -> bool:
    """Whether an Elven Longbow is one of `Longbows`, `Bows` or `martial weapons`."""
    own = {*things(name), family(name)}
    words = [word for word in names.words(" ".join(reversed(sort.split(",")))) if word not in ("weapon", "weapons")]
    spelled = " ".join(words)
    sorts = {names.fold(form) for form in (spelled, *groups.singulars(spelled))}
    covered = {names.fold(member) for key in sorts for member in ARMS.classes.get(key, ())}
    return not own.isdisjoint(sorts | covered)
