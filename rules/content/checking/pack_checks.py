"""Making sure that homebrew fits the rest of its game."""

from collections.abc import Iterator
from typing import Any

from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.model import HIGHEST_DIFF, HIGHEST_LEVEL, Model
from rules.base.text import listed
from rules.content import amounts, parts
from rules.content.checking import bounds
from rules.content.declared import Counter, Declared
from rules.content.packs import HEADER, Ability, Condition, Entry, Needs, Pack, Role, Table, Topic, Tracker, Weapon
from rules.content.shelves import Content, Shelf, built_in, lists
from rules.dice.syntax import Name, walk

LARGEST_STORED = 1 << 20  # all of a game's packs with their defaults filled in, since every action loads them
MOST_PACKS = 10
MOST_TABLE_ROLLS = 20  # that one roll can lead to
MOST_PHRASES = 1000  # of topics, since every description is searched for them
HIGHEST_BOOST = 100
SECTIONS = tuple(section for section in Pack.model_fields if section not in HEADER)


def entries(pack: Pack) -> Iterator[tuple[str, Entry]]:
    for section in SECTIONS:
        yield from ((section, entry) for entry in getattr(pack, section).values())


def check(system: str, packs: list[Pack]) -> None:
    """Refuse homebrew that could fail in play. References are rewritten to the names that the rules compare."""
    if len(packs) > MOST_PACKS:
        raise Refusal(f"a game holds at most {MOST_PACKS} packs. Merge some, or use /homebrew remove.")
    if sum(len(pack.model_dump_json(exclude_none=True)) for pack in packs) > LARGEST_STORED:
        raise Refusal(f"a game's packs can take at most {LARGEST_STORED >> 10:,} KiB together.")
    topics = [topic for pack in packs for topic in pack.topic.values()]
    if sum(len(topic.words) + len(topic.hints) + len(topic.unless) for topic in topics) > MOST_PHRASES:
        raise Refusal(f"a game's topics can add at most {MOST_PHRASES:,} phrases in words, hints and unless together.")
    everything = [*built_in(system), *packs]
    content = Content(everything)
    current = {(section, names.spelling(entry.id)): entry for pack in everything for section, entry in entries(pack)}
    namesakes: dict[tuple[str, str], list[Entry]] = {}
    for (section, _), entry in current.items():
        namesakes.setdefault((section, names.spelling(entry.name)), []).append(entry)
    own = [
        (f"{pack.name}: " * (len(packs) > 1) + f"{section}.{entry.id}", section, entry)  # the fault may be another's
        for pack in packs
        for section, entry in entries(pack)
    ]
    for place, section, entry in own:
        if section in ("role", "ability") and not any(pack.role for pack in built_in(system)):
            raise Refusal(f"{place}: this game's system has no roles or abilities.")
        _check_numbers(entry, place)
        for inner, model in bounds.models_in(entry, place):
            with within(inner):
                _resolve(content, model)
    for place, section, entry in own:
        with within(place):
            if current[section, names.spelling(entry.id)] is entry:
                _check_name(entry, namesakes[section, names.spelling(entry.name)])
            if isinstance(entry, Table):
                _table_rolls(content, entry, (), {})


def _check_numbers(entry: Entry, place: str) -> None:
    # Only an ability is sure to have a level behind it.
    lowest = 1 if isinstance(entry, Ability) else 0
    # The braces in a declared roll are those of dice, so only its page is read for formulas.
    page = Entry.model_construct(**{key: getattr(entry, key) for key in Entry.model_fields})
    bounds.Scope((lowest, HIGHEST_LEVEL), (0, HIGHEST_DIFF)).check(
        page if isinstance(entry, Declared) else entry, place
    )
    if isinstance(entry, Weapon) and any(isinstance(n, Name) for n in walk(amounts.parsed(entry.damage).expression)):
        raise Refusal(f"{place}.damage: a weapon's damage cannot use LVL or DIFF.")
    for inner, part in bounds.models_in(entry, place):
        if isinstance(part, parts.Boost) and part.levels > HIGHEST_BOOST:
            raise Refusal(f"{inner}.levels: a boost can add at most {HIGHEST_BOOST}.")


def _check_name(entry: Entry, namesakes: list[Entry]) -> None:
    for other in namesakes:
        if other is not entry and not _of_different_roles(entry, other):
            raise Refusal(
                f"{other.id} is already called {other.name}. Use that id to override it, or choose another name."
            )


def _of_different_roles(one: Entry, other: Entry) -> bool:
    if not (isinstance(one, Ability) and isinstance(other, Ability) and one.roles):
        return False
    return not any(lists(other, role.split("/")[0]) for role in one.roles)


def _named(shelf: Shelf[Any], typed: str) -> Entry:
    """A file gets no guesses from a prefix: a later pack could change what they mean."""
    entry: Entry | None = shelf.get(typed)
    if entry:
        return entry
    near = names.nearest(typed, shelf.names())
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Add it to the pack."
    raise Refusal(f"there is no {shelf.noun} called “{typed}”. {hint}")


def _all_named(shelf: Shelf[Any], typed: list[str]) -> list[str]:
    return [_named(shelf, name).name for name in typed]


def _subjects(content: Content, typed: list[str]) -> list[str]:
    """What a roll can be about: a topic or, in a declared game, its stat, move or roll."""
    if not (typed and content.declaring):
        return _all_named(content.topics, typed)
    shelves: list[Shelf[Any]] = [content.rolls, content.moves, content.stats, content.topics]
    sections = ({entry.id: entry for entry in shelf} for shelf in shelves)
    return _all_named(Shelf("topic, stat, move or roll", sections), typed)


def _resolve(content: Content, model: Model) -> None:
    if isinstance(model, parts.Modify | parts.Immune | parts.Cure | Needs):
        model.conditions = _all_named(content.conditions, model.conditions)
    if isinstance(model, parts.Inflict | parts.OnHit):
        model.condition = _named(content.conditions, model.condition).name
    # The topics of a reduction are types of damage, which may be anything.
    if isinstance(model, Tracker) or (isinstance(model, parts.Modify) and "reduction" not in model.on):
        model.topics = _subjects(content, model.topics)
        model.against = _subjects(content, model.against)
    if isinstance(model, parts.Modify):
        model.unless = _subjects(content, model.unless)
    if isinstance(model, Counter):
        model.topics = _subjects(content, model.topics)
    if isinstance(model, parts.Immune | parts.Guard | Role):
        model.topics = _all_named(content.topics, model.topics)
    if isinstance(model, Topic):
        model.follows = _all_named(content.topics, model.follows)
    if isinstance(model, Condition) and model.topic:
        model.topic = _named(content.topics, model.topic).name
    if isinstance(model, parts.RollTable | Tracker) and model.table:
        model.table = _named(content.tables, model.table).id
    if isinstance(model, Weapon) and model.range:
        model.range = _named(content.ranges, model.range).id
    if isinstance(model, Ability):
        split = (role.partition("/") for role in model.roles)
        model.roles = [_named(content.roles, role).name + slash + sub_list for role, slash, sub_list in split]
    if isinstance(model, Role):
        model.picks = _all_named(content.abilities, model.picks)
        for item in model.gear:
            if not content.armor.get(item):
                _named(content.weapons, item)


def _table_rolls(content: Content, table: Table, through: tuple[str, ...], known: dict[str, int]) -> int:
    """The most rolls that one roll on it can lead to."""
    if table.id in through:
        raise Refusal(f"a table cannot roll on itself: {' → '.join([*through, table.id])}.")
    if table.id not in known and len(through) < MOST_TABLE_ROLLS:
        known[table.id] = 1 + max(
            sum(
                _table_rolls(content, content.tables.find(part.table), (*through, table.id), known)
                for part in row.effects
                if isinstance(part, parts.RollTable)
            )
            for row in table.rows
        )
    if known.get(table.id, MOST_TABLE_ROLLS + 1) > MOST_TABLE_ROLLS:
        raise Refusal(f"one roll can lead to at most {MOST_TABLE_ROLLS} rolls on tables.")
    return known[table.id]
