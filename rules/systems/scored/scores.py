"""The six ability scores and their modifiers."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import bold, listed, signed
from rules.content import amounts
from rules.content.vocabulary import topics
from rules.state.actors import Actor, Character
from rules.state.sheets import HIGHEST_SCORE, ScoredSheet, Stat
from rules.state.world import World

W = TypeVar("W", bound=str)
STATS: dict[Stat, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
_SIGNS = "+-−"
_NAMED: list[tuple[str, Stat]] = [(name, stat) for stat, full in STATS.items() for name in (full, stat)]
_DENIAL = re.compile(r"\b(?:not|no|without) (?:using |with )?(?:my )?([^,;.()]+)", re.IGNORECASE)


def modifier(score: int) -> int:
    return (score - 10) // 2


def sheet_of(actor: Actor | None) -> ScoredSheet | None:
    return actor.sheet if isinstance(actor, Character) and isinstance(actor.sheet, ScoredSheet) else None


def find(typed: str) -> Stat:
    return names.find(typed, ((full, stat) for stat, full in STATS.items()), "ability score")


def named_in(text: str) -> Stat | None:
    """The first ability score that the text names, in full or by its three letters."""
    return next(iter(all_named_in(text)), None)


def all_named_in(text: str) -> list[Stat]:
    said = words_of(affirmed(text, (name for name, _ in _NAMED)), tuple(STATS.values()))
    return list(dict.fromkeys(filter(None, (names.exactly(word, _NAMED) for word in said))))


def words_of(text: str, spelt: tuple[str, ...]) -> list[str]:
    """With any typo of one of these names repaired."""
    return [token.word for token in topics.respelt(topics.tokens(text), topics.speller_of(spelt))]


def affirmed(text: str, known: Iterable[str]) -> str:
    """Without any of these names that it denies, as in `wis, not stonework`."""
    named = [(name, name) for name in known]
    return _DENIAL.sub(lambda found: "" if names.exactly(found[1], named) else found[0], text)


def spelled(stats: Iterable[Stat]) -> str:
    return listed(STATS[stat] for stat in stats)


def arrayed(best_first: Iterable[Stat]) -> dict[Stat, int]:
    """The standard array, given out in this order and then in the usual one."""
    order = dict.fromkeys([*best_first, *STATS])
    return dict(zip(order, STANDARD_ARRAY, strict=True))


def checked(world: World, stat: Stat, score: int) -> int:
    if not (0 if world.by_gm else 1) <= score <= HIGHEST_SCORE:
        raise Refusal(f"{STATS[stat]} must be from 1 to {HIGHEST_SCORE}. Only the GM can set a score to 0.")
    return score


def read(world: World, stated: Mapping[str, int]) -> dict[Stat, int]:
    """From a file, whose keys may be short or long names."""
    found = {find(key): score for key, score in stated.items()}
    if len(found) < len(stated):
        raise Refusal("scores names one ability twice.")
    return {stat: checked(world, stat, score) for stat, score in found.items()}


def edit(world: World, sheet: ScoredSheet, field: str, value: str) -> int:
    stat = find(field)
    sheet.scores[stat] = checked(world, stat, amounts.adjusted(value, sheet.scores[stat]))
    return sheet.scores[stat]


def replacing(world: World, old: list[W], new: list[W]) -> list[W]:
    """Gives the new list, and names what it leaves out."""
    if gone := [word for word in old if names.fold(word) not in map(names.fold, new)]:
        world.card.note(f"No longer on the sheet: {listed(gone)}.")
    return new


def amended(old: Iterable[str], typed: list[str], meant: Callable[[str], str] = str) -> list[str]:
    """`+Swimming, -Climbing` changes a list, and a sign holds until the next. With none, the list is replaced."""
    signed_any = any(word[0] in _SIGNS for word in typed)
    kept, sign = list(old) if signed_any else [], "+"
    for word in typed:
        sign = word[0] if word[0] in _SIGNS else sign
        if not (name := word.lstrip(f"{_SIGNS} ")):
            continue
        if sign == "+":
            kept.append(meant(name))
        else:
            kept.remove(names.pick(meant(name), kept, "entry on the sheet"))
    return distinct(kept)


def word_list(typed: str) -> list[str]:
    """`a, b`, or `none`."""
    return [] if names.fold(typed) == "none" else distinct(names.split(re.sub(r";| (?=[-+−]\w)", ",", typed)))


def short_words(typed: str) -> list[str]:
    """A list whose items hold no spaces, so that `Str Con and Wis` will do."""
    return [word for word in re.findall(r"[^\s,;/]+", typed) if word.lower() not in ("and", "none")]


def distinct(words: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for word in words:
        first.setdefault(names.fold(word), word)
    return list(first.values())


def table(sheet: ScoredSheet) -> str:
    return in_rows(
        [f"{stat.title()} {score} ({bold(signed(modifier(score)))})" for stat, score in sheet.scores.items()]
    )


def in_rows(cells: list[str]) -> str:
    """Two rows of three fit a phone."""
    return f"{' · '.join(cells[:3])}\n{' · '.join(cells[3:])}"
