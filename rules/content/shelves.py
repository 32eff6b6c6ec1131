"""All the content of one game: its system's built-in packs, then its homebrew."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Generic, TypeVar

from rules.base import names
from rules.content.packs import Ability, Entry, Mode, Pack, Role, Topic
from rules.content.vocabulary.descriptions import Sense, TopicReader, Weight, senses
from rules.content.vocabulary.topics import Phrases

E = TypeVar("E", bound=Entry)


class Shelf(Generic[E]):
    """The entries of one kind. A later pack overrides an entry that has the same id."""

    def __init__(self, noun: str, sections: Iterable[Mapping[str, E]]) -> None:
        self.noun = noun
        self._entries = {names.spelling(key): entry for section in sections for key, entry in section.items()}
        self._shown = self._entries

    def __iter__(self) -> Iterator[E]:
        return iter(self._shown.values())

    @property
    def in_force(self) -> Iterable[E]:
        """With those that are not shown."""
        return self._entries.values()

    def showing(self, other: "Shelf[E]") -> "Shelf[E]":
        """Lists and hints hold only the other's entries. A whole name still finds any, so the rules are the same."""
        shelf = Shelf(self.noun, [self._entries])
        shelf._shown = other._entries
        return shelf

    @cached_property
    def named(self) -> list[tuple[str, E]]:
        return [(name, entry) for entry in self for name in (entry.name, *entry.aliases)]

    @cached_property
    def _by_name(self) -> dict[str, E]:
        known = [(name, entry) for entry in self.in_force for name in (entry.name, *entry.aliases)]
        known += self._entries.items()
        return {key(name): entry for key in (names.fold, names.spelling) for name, entry in known}

    def get(self, name: str) -> E | None:
        """By id, or by its whole name or alias."""
        return self._by_name.get(names.spelling(name)) or self._by_name.get(names.fold(name))

    def keys_where(self, holds: Callable[[E], bool]) -> frozenset[str]:
        return frozenset(names.fold(key) for key, entry in self._by_name.items() if holds(entry))

    def find(self, typed: str) -> E:
        return self.get(typed) or names.find(typed, self.named, self.noun)

    def names(self) -> list[str]:
        return [entry.name for entry in self]


class Content:
    def __init__(self, packs: list[Pack], book: "Content | None" = None) -> None:
        """`book`: the same without its homebrew, whose word index every game shares."""
        self._book = book or self
        self._packs = packs
        self.roles = Shelf("role", (pack.role for pack in packs))
        self.abilities = Shelf("ability", (pack.ability for pack in packs))
        self.conditions = Shelf("condition", (pack.condition for pack in packs))
        self.trackers = Shelf("tracker", (pack.tracker for pack in packs))
        self.weapons = Shelf("weapon", (pack.weapon for pack in packs))
        self.armor = Shelf("armor", (pack.armor for pack in packs))
        self.ranges = Shelf("range", (pack.range for pack in packs))
        self.topics = Shelf("topic", [_extended_topics(packs)])
        self.tables = Shelf("table", (pack.table for pack in packs))
        self.creatures = Shelf("creature", (pack.creature for pack in packs))
        self.rules = Shelf("rule", (pack.rule for pack in packs))
        self.stats = Shelf("stat", (pack.stat for pack in packs))
        self.counters = Shelf("counter", (pack.counter for pack in packs))
        self.rolls = Shelf("roll", (pack.roll for pack in packs))
        self.moves = Shelf("move", (pack.move for pack in packs))
        self.declaring = next((pack for pack in packs if pack.game), None)  # the pack that declares the game

    @cached_property
    def for_players(self) -> "Content":
        """It shows nothing of a secret pack, and no hidden creature."""
        if not any(pack.secret or pack.in_the_open is not pack for pack in self._packs):
            return self
        shown = Content([pack.in_the_open for pack in self._packs if not pack.secret], self._book)
        for kind, shelf in vars(self).items():
            if isinstance(shelf, Shelf):
                setattr(shown, kind, shelf.showing(getattr(shown, kind)))
        return shown

    @cached_property
    def _senses(self) -> dict[tuple[str, Sense], None]:
        """Naming a condition names its topic too."""
        listed = [pair for topic in self.topics.in_force for pair in senses(topic)]
        for entry in self.conditions.in_force:
            listed += [(name, Sense(entry.topic, Weight.WORD)) for name in (entry.name, *entry.aliases) if entry.topic]
        return dict.fromkeys(listed)

    @cached_property
    def _phrases(self) -> Phrases[Sense]:
        return Phrases(self._senses)

    @cached_property
    def vocabulary(self) -> TopicReader:
        homebrew = Phrases(pair for pair in self._senses if pair not in self._book._senses)
        return TopicReader(self.topics.in_force, self._book._phrases, homebrew)

    @cached_property
    def rollable_names(self) -> list[str]:
        """Of a declared game's stats, moves and rolls, longest first."""
        named = (*self.stats.named, *self.moves.named, *self.rolls.named)
        return sorted({name for name, _ in named}, key=len, reverse=True)

    @cached_property
    def reactions(self) -> frozenset[str]:
        """Each name and id, folded, of an ability that can answer a roll."""
        return self.abilities.keys_where(lambda one: any(mode.reaction for mode in (one.modes or {"": one}).values()))

    @cached_property
    def reaction_modes(self) -> Callable[[str], list[tuple[Ability, str, Mode]]]:
        """By an ability's id: each way, with its name, in which it can answer a roll."""

        @lru_cache(maxsize=1024)
        def ways(id: str) -> list[tuple[Ability, str, Mode]]:
            ability = self.abilities.get(id) if id else None
            modes: dict[str, Mode] = (ability.modes or {"": ability}) if ability else {}
            return [(ability, name, mode) for name, mode in modes.items() if ability and mode.reaction]

        return ways

    @cached_property
    def sub_lists(self) -> dict[str, Role]:
        """Such as Bard, each with its parent role."""
        held = (role.partition("/") for ability in self.abilities for role in ability.roles)
        return {name: role for parent, _, name in held if name and (role := self.roles.get(parent))}

    def abilities_of(self, role: str) -> list[Ability]:
        return [ability for ability in self.abilities if lists(ability, role)]


def _extended_topics(packs: list[Pack]) -> dict[str, Topic]:
    """A topic that is given again keeps what it had, and gains the rest."""
    topics: dict[str, Topic] = {}
    for key, topic in (pair for pack in packs for pair in pack.topic.items()):
        old = topics.get(names.spelling(key))
        topics[names.spelling(key)] = _extended(old, topic) if old else topic
    return topics


def _extended(old: Topic, new: Topic) -> Topic:
    return new.model_copy(
        update={
            field: list(dict.fromkeys([*had, *given])) if isinstance(had, list) else given or had
            for (field, had), (_, given) in zip(old, new, strict=True)
        }
    )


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
    book = content_of(system, ()) if homebrew else None
    return Content([*built_in(system), *map(Pack.model_validate_json, homebrew)], book)
