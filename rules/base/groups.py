"""Several things at once: lists of names, plurals, and numbered groups such as Goblin 1 to Goblin 3."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.base import names

T = TypeVar("T")
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)")
_ALL = re.compile(r"(?:all(?: of)?|every|each|both) (.+)", re.IGNORECASE)
_EXCEPT = re.compile(
    r"(.*\bparty),? \(?(?:except(?: for)?|but(?: not)?|without|minus|not) (.+?)\)?", re.IGNORECASE | re.DOTALL
)
_RANGE = re.compile(r"(.+?) ?(\d{1,4}) ?(?:[-–—]|to) ?(\d{1,4})", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*[^\W\d]) ?#?(\d{1,4})")
_SELF = re.compile(r"(^|[,;&] ?| and )(me|myself|self)(?= ?[,;&=]| and |$)", re.IGNORECASE)
_COUNTED_WORD = re.compile(r"(.+?)((?:[ -](?:of|with|at)[ -]| \().+)?", re.IGNORECASE | re.DOTALL)
_PLURALS = [
    (re.compile(ending, re.IGNORECASE), one)
    for ending, one in (
        (r"(wol|\bel|dwar|thie)ves$", r"\1f"),
        (r"(kni|wi)ves$", r"\1fe"),
        (r"(sta)ves$", r"\1ff"),
        (r"(zombie|pixie|nixie|faerie|genie|brownie|selkie|kelpie|valkyrie)s$", r"\1"),
        (r"(\w\w)ies$", r"\1y"),
        (r"(ss|sh|ch|[^a]x|hero|octopus|walrus)es$", r"\1"),
        (r"(cyclop)es$", r"\1s"),
        (r"(?<!\bo)(?<!speci)(?<!\bra)(?<!\bcar)(m)en$", r"\1an"),
        (r"\b(m|l)ice$", r"\1ouse"),
        (r"\b(g)eese$", r"\1oose"),
        (r"\b(ox|child)r?en$", r"\1"),
        (r"(\w\w)(?<![aious])(?<!cyclop)(?<!ceratop)s$", r"\1"),
        (r"(ninja|hyena|cobra|gorilla|naga|hydra|yeti|chimera|medusa|piranha|rhino|commando|katana)s$", r"\1"),
    )
]


def entries(typed: str, known: Iterable[str]) -> list[str]:
    """The items of `a, b and c`. A known name stays whole, whatever it holds."""
    whole = set(map(names.fold, known))
    if names.fold(typed) in whole:
        return [typed]
    found = []
    for piece in names.split_known(_REMARK.sub(lambda remark: _one_piece(remark[0], whole), typed), whole):
        parts = _AND.sub(",", piece).replace(";", ",")
        found += [piece] if names.fold(piece) in whole else names.split(parts)
    return found


def excepting(typed: str, known: Iterable[str]) -> tuple[str, str]:
    """`party` and `Wren`, of `party except Wren`. Otherwise all of it, and nothing."""
    found = _EXCEPT.fullmatch(typed)
    if found is None or names.fold(typed) in map(names.fold, known):
        return typed, ""
    return found[1], typed[found.start(2) :] if "(" in found[2] else found[2]


def same_noun(one: str, other: str) -> bool:
    """In the singular or the plural."""
    return any(
        names.spelling(form) == names.spelling(wanted)
        for name, wanted in ((one, other), (other, one))
        for form in (name, *singulars(name))
    )


def _one_piece(remark: str, whole: set[str]) -> str:
    """A comma in brackets divides nothing."""
    return remark if any(names.fold(remark) in name for name in whole) else remark.replace(",", "")


def remarked_on(typed: str, named: list[tuple[str, T]]) -> T | None:
    """The Ogre, for `Ogre (unhurt)` as a list once showed it, unless brackets are part of a like name."""
    name, bracket, _ = typed.partition(" (")
    if not bracket or any(names.fold(other).startswith(names.fold(f"{name}(")) for other, _ in named):
        return None
    return names.exactly(name, named)


def stem(name: str) -> str:
    """`Goblin` of `Goblin 2`."""
    return name.rstrip("0123456789").rstrip() or name


def number(name: str) -> int:
    """The first of a group may have none."""
    return int(name.removeprefix(stem(name)).strip() or 1)


def singular(name: str) -> str:
    """`Wolf` of `Wolves`, and `Lord of Bones` of `Lords of Bones`."""
    counted, rest = _around_counted_word(name)
    for plural, one in _PLURALS:
        if plural.search(counted):
            return plural.sub(one, counted) + rest
    return name


def singulars(name: str) -> list[str]:
    """All that it could be the plural of, for trying against names that exist."""
    counted, rest = _around_counted_word(name)
    guesses = [singular(name), *(counted.lower().removesuffix(ending) + rest for ending in ("s", "es"))]
    guesses.append(name.lower().removesuffix("s"))
    return [guess for guess in guesses if names.fold(guess) not in ("", names.fold(name))]


def _around_counted_word(name: str) -> tuple[str, str]:
    parts = _COUNTED_WORD.fullmatch(name)
    return (parts[1], parts[2] or "") if parts else (name, "")


def _by_stem(named: list[tuple[str, T]]) -> list[tuple[str, list[T]]]:
    found: dict[str, tuple[str, list[T]]] = {}
    for name, thing in named:
        found.setdefault(names.spelling(stem(name)), (stem(name), []))[1].append(thing)
    return list(found.values())


def members(typed: str, named: list[tuple[str, T]]) -> list[T]:
    """The group with that whole name, in the singular or the plural."""
    stems, bare = _by_stem(named), names.without_article(typed)
    called = (names.exactly(name, stems) for name in (typed, bare, *singulars(bare)))
    return next(filter(None, called), [])


def plural_of(typed: str, named: list[tuple[str, T]]) -> list[T]:
    """The group that a plural means: `goblins`, or `archers` for Goblin Archer 1 and 2."""
    ones = singulars(names.without_article(typed))
    if not ones:
        return []
    whole = members(typed, named)
    # Jonas is one of a kind, and not the plural of Jona.
    if whole and (singular(typed) != typed or not names.exactly(names.without_article(typed), _by_stem(named))):
        return whole
    if names.matches(typed, named):
        return []
    wanted = [set(names.words(one)) for one in ones]
    holding = [
        group
        for name, group in _by_stem(named)
        if group[1:] and any(words and words.issubset(names.words(name)) for words in wanted)
    ]
    return holding[0] if len(holding) == 1 else []


def all_or_range(typed: str, named: list[tuple[str, T]]) -> list[T]:
    """`all goblins`, or `Goblin 2–4`."""
    if every := _ALL.fullmatch(typed):
        return members(every[1], named) or plural_of(every[1], named)
    if span := _RANGE.fullmatch(typed):
        group = members(span[1], [(name, (name, thing)) for name, thing in named])
        return [thing for name, thing in group if int(span[2]) <= number(name) <= int(span[3])]
    return []


def span_of(typed: str) -> int:
    """How many `Goblin 2–4` asks for, and 0 of anything else."""
    span = _RANGE.fullmatch(typed)
    return int(span[3]) - int(span[2]) + 1 if span else 0


def by_number(typed: str, named: list[tuple[str, T]]) -> T | None:
    """Goblin 2, for `goblins 2` or `gob 2`, where that can be of only one group."""
    if not (found := _NUMBERED.fullmatch(typed)) or names.matches(typed, named):
        return None
    pairs = [(name, (name, thing)) for name, thing in named]
    begun = names.matches(found[1], _by_stem(pairs))
    group = members(found[1], pairs) or (begun[0][1] if len(begun) == 1 else [])
    return next((thing for name, thing in group if name != stem(name) and number(name) == int(found[2])), None)


def spelled_out(listed: list[str], known: Iterable[str]) -> list[str]:
    """The bare 2 of `goblins 1 and 2` gets its name."""
    whole, found = set(known), listed[:1]
    for entry in listed[1:]:
        before = _NUMBERED.fullmatch(found[-1])
        found.append(f"{before[1]} {entry}" if before and entry.isdecimal() and entry not in whole else entry)
    return found


def with_self(typed: str, own_name: Callable[[], str], known: Iterable[str]) -> str:
    """`me` in a list becomes the speaker's name, unless someone is called that."""
    taken = set(map(names.fold, known)) if _SELF.search(typed) else set()
    return _SELF.sub(lambda me: me[0] if names.fold(me[2]) in taken else me[1] + own_name(), typed)


def wholly_named(typed: str, named: list[tuple[str, T]]) -> list[T]:
    """The one with that whole name, or the group whose whole name it puts in the plural."""
    if one := names.exactly(typed, named) or names.exactly(names.without_article(typed), named):
        return [one]
    return members(typed, named) if singular(typed) != typed else all_or_range(typed, named)
