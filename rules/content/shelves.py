"""All the content of one game: its system's built-in packs, then its homebrew."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Generic, TypeVar

from rules.base import names
from rules.content.packs import Ability, Entry, Pack
from rules.content.topics import Vocabulary

E = TypeVar("E", bound=Entry)


class Shelf(Generic[E]):
    """The entries of one kind. A later pack overrides an entry that has the same id."""

    def __init__(self, noun: str, sections: Iterable[Mapping[str, E]]) -> None:
        self.noun = noun
        self._entries = {names.fold(key): entry for section in sections for key, entry in section.items()}

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries.values())

    @cached_property
    def named(self) -> list[tuple[str, E]]:
        return [(name, entry) for entry in self for name in (entry.name, *entry.aliases)]

    @cached_property
    def _by_name(self) -> dict[str, E]:
        return {names.fold(name): entry for name, entry in self.named} | self._entries

    def get(self, name: str) -> E | None:
        """By id, or by its whole name or alias."""
        return self._by_name.get(names.fold(name))

    def find(self, typed: str) -> E:
        return self.get(typed) or names.find(typed, self.named, self.noun)

    def names(self) -> list[str]:
        return [entry.name for entry in self]


class Content:
    def __init__(self, packs: list[Pack]) -> None:
        self.roles = Shelf("role", (pack.role for pack in packs))
        self.abilities = Shelf("ability", (pack.ability for pack in packs))
        self.conditions = Shelf("condition", (pack.condition for pack in packs))
        self.trackers = Shelf("tracker", (pack.tracker for pack in packs))
        self.weapons = Shelf("weapon", (pack.weapon for pack in packs))
        self.armor = Shelf("armor", (pack.armor for pack in packs))
        self.ranges = Shelf("range", (pack.range for pack in packs))
        self.topics = Shelf("topic", (pack.topic for pack in packs))
        self.tables = Shelf("table", (pack.table for pack in packs))
        self.creatures = Shelf("creature", (pack.creature for pack in packs))
        self.rules = Shelf("rule", (pack.rule for pack in packs))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Naming a condition names its topic too."""
        phrases = [(name, topic.name) for name, topic in self.topics.named]
        phrases += [(name, condition.topic) for name, condition in self.conditions.named if condition.topic]
        return Vocabulary(phrases)

    def abilities_of(self, role: str) -> list[Ability]:
        return [ability for ability in self.abilities if lists(ability, role)]


def lists(ability: Ability, role: str) -> bool:
    """Whether the role, or one of its sub-lists, holds the ability."""
    return not ability.roles or any(names.fold(held.split("/")[0]) == names.fold(role) for held in ability.roles)


@cache
def built_in(system: str) -> list[Pack]:
    files = sorted(resources.files("rules").joinpath("data", system).iterdir(), key=lambda file: file.name)
    return [
        Pack.model_validate(tomllib.loads(file.read_text("utf-8"))) for file in files if file.name.endswith(".toml")
    ]


@lru_cache(maxsize=64)
def content_of(system: str, homebrew: tuple[str, ...] = ()) -> Content:
    """`homebrew` holds the game's packs as stored."""
    return Content([*built_in(system), *map(Pack.model_validate_json, homebrew)])
