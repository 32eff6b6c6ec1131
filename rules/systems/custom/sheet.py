"""A sheet's stats and counters: reading, changing and showing them. A change of rules never changes one."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic import Field

from rules.actors import health, trackers
from rules.base import names
from rules.base.card_parts import Gauge
from rules.base.errors import Refusal, within
from rules.base.model import LARGEST_NUMBER, Count, Model, Name, Number
from rules.base.text import bold, listed, signed
from rules.content import amounts
from rules.content.declared import Counter, DeclaredMove, DeclaredRoll, GameRules, Stat
from rules.content.entry import Entry
from rules.content.parts import Modify
from rules.content.shelves import Content, Shelf
from rules.dice.detail import minus
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect
from rules.state.sheets import MOST_NUMBERS, CustomSheet
from rules.state.world import World
from rules.systems.custom import formulas

FULL = "max"  # as a counter's start


class OwnKeys(Model):
    """Of a sheet's file."""

    stats: dict[Name, Number] = Field({}, max_length=MOST_NUMBERS)
    counters: dict[Name, Number] = Field({}, max_length=MOST_NUMBERS)
    trackers: dict[Name, Count] = Field({}, max_length=MOST_NUMBERS)
    kept: list[Name] = Field([], max_length=2 * MOST_NUMBERS)  # numbers that the rules have since left behind


def rules_of(content: Content) -> GameRules:
    assert content.declaring and content.declaring.game, "a declared game cannot lose its pack"
    return content.declaring.game


def roll_of(content: Content, move: DeclaredMove | None) -> DeclaredRoll:
    """The move's own, or else the game's."""
    return content.rolls.find((move and move.roll) or rules_of(content).roll)


def sheet_of(character: Character) -> CustomSheet:
    assert isinstance(character.sheet, CustomSheet)
    return character.sheet


def key_of(entry: Entry) -> str:
    return entry.id.lower()


def score(actor: Actor, stat: Stat) -> int:
    """An NPC's bonus stands for every stat."""
    if isinstance(actor, Character):
        return sheet_of(actor).stats.get(key_of(stat), stat.usual)
    return (isinstance(actor, Npc) and actor.bonus) or stat.usual


@lru_cache(maxsize=64)
def _by_key(content: Content) -> dict[str, Stat | Counter]:
    """By what may follow @."""
    entries: list[Stat | Counter] = [*content.stats, *content.counters]
    return {key: entry for entry in entries for key in formulas.keys_of(entry)}


def number_of(content: Content, actor: Actor, entry: Stat | Counter) -> int:
    return score(actor, entry) if isinstance(entry, Stat) else points(content, actor, entry)


def _worth(content: Content, actor: Actor, formula: str) -> int:
    entries = _by_key(content)
    return formulas.worth(formula, {key: number_of(content, actor, entries[key]) for key in formulas.names_in(formula)})


def most(content: Content, actor: Actor, counter: Counter) -> int | None:
    return max(_worth(content, actor, counter.max), counter.min) if counter.max else None


def _start(content: Content, actor: Actor, counter: Counter) -> int:
    top = most(content, actor, counter)
    if top is not None and names.fold(counter.start or "") == FULL:
        return top
    start = max(_worth(content, actor, counter.start or "0"), counter.min)
    return start if top is None else min(start, top)


def points(content: Content, actor: Actor, counter: Counter) -> int:
    held = sheet_of(actor).counters.get(key_of(counter)) if isinstance(actor, Character) else None
    return _start(content, actor, counter) if held is None else held


def values(content: Content, actor: Actor) -> dict[str, int]:
    return {"hp": actor.hp} | {key: number_of(content, actor, entry) for key, entry in _by_key(content).items()}


def hit_points(content: Content, character: Character) -> int:
    formula = rules_of(content).hp
    return max(_worth(content, character, formula), 1) if formula else 0


def checked(stat: Stat, number: int) -> int:
    if not stat.min <= number <= stat.max:
        raise Refusal(f"{stat.name} runs from {minus(stat.min)} to {minus(stat.max)}, so it cannot be {minus(number)}.")
    return number


def new(content: Content, name: str, stats: Mapping[str, int]) -> Character:
    """`stats` is by key."""
    character = Character(name=name, sheet=CustomSheet(stats=dict(stats)))
    fill(content, character)
    character.hp = character.max_hp = hit_points(content, character)
    return character


def fill(content: Content, character: Character) -> None:
    """Give it what it lacks. A number follows its entry to a new id, if the old one still names that."""
    sheet = sheet_of(character)
    sheet.stats = _rekeyed(content.stats, sheet.stats)
    sheet.stats = {key_of(stat): score(character, stat) for stat in content.stats} | sheet.stats
    sheet.counters = _rekeyed(content.counters, sheet.counters)
    sheet.counters = {key_of(one): points(content, character, one) for one in content.counters} | sheet.counters
    _check_room(character)


def _check_room(character: Character) -> None:
    sheet = sheet_of(character)
    if max(len(sheet.stats), len(sheet.counters)) > MOST_NUMBERS:
        raise Refusal(
            f"A sheet holds at most {MOST_NUMBERS} stats and as many counters, with those kept from earlier rules. "
            f"Take some out of {character.name}'s file, and import it."
        )


def _rekeyed(shelf: Shelf[Any], numbers: Mapping[str, int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for key, number in numbers.items():
        new_key = key_of(entry) if (entry := shelf.get(key)) else key
        found[key if new_key in numbers or new_key in found else new_key] = number
    return found


def left_behind(content: Content, character: Character) -> list[str]:
    """The keys of its numbers that the rules do not have, or do not allow."""
    sheet = sheet_of(character)
    stats = {key_of(stat): (stat.min, stat.max) for stat in content.stats}
    counters = {key_of(counter): _span(content, character, counter) for counter in content.counters}
    return [
        key
        for numbers, spans in ((sheet.stats, stats), (sheet.counters, counters))
        for key, number in numbers.items()
        if key not in spans or not spans[key][0] <= number <= spans[key][1]
    ]


def _span(content: Content, character: Character, counter: Counter) -> tuple[int, int]:
    top = most(content, character, counter)
    return counter.min, LARGEST_NUMBER if top is None else top


def _span_from(content: Content, character: Character, counter: Counter) -> tuple[int, int]:
    """One that a change of rules or of a stat left past a limit can come back, and goes no further."""
    low, high = _span(content, character, counter)
    held = points(content, character, counter)
    return min(low, held), max(high, held)


def _checked_points(content: Content, character: Character, counter: Counter, number: int) -> int:
    low, high = _span_from(content, character, counter)
    if not low <= number <= high:
        raise Refusal(f"{counter.name} runs from {minus(low)} to {minus(high)}, so it cannot be {minus(number)}.")
    return number


def read(world: World, name: str, data: dict[str, Any]) -> Character:
    content = world.content
    with within("That sheet does not fit", OwnKeys.model_fields):
        file = OwnKeys.model_validate(data)
    stats = {key: number for key, number in file.stats.items() if key in file.kept}
    for stat, number in _stated(content.stats, file.stats, file.kept):
        stats[key_of(stat)] = checked(stat, number)
    character = new(content, name, stats)
    counters = sheet_of(character).counters
    counters |= {key: number for key, number in file.counters.items() if key in file.kept}
    for counter, number in _stated(content.counters, file.counters, file.kept):
        counters[key_of(counter)] = _checked_points(content, character, counter, number)
    _check_room(character)
    for key, number in file.trackers.items():
        if tracker := content.trackers.get(key):
            trackers.put(world, character, tracker, max(number, trackers.points(world, character, tracker)))
        elif number:
            character.trackers[key] = number
            world.card.note(f"This game has no tracker called {key}. Its points are kept, and do nothing.")
    if odd := left_behind(content, character):
        world.card.note(f"Outside this game's rules, and kept: {listed(odd)}.")
    return character


def _stated(shelf: Shelf[Any], numbers: Mapping[str, int], kept: list[str]) -> Iterator[tuple[Any, int]]:
    seen = set()
    for key, number in numbers.items():
        if key not in kept:
            entry = shelf.find(key)
            if entry.id in seen:
                raise Refusal(f"That sheet gives {entry.name} twice. Keep one.")
            seen.add(entry.id)
            yield entry, number


def write(world: World, character: Character) -> dict[str, Any]:
    sheet, content = sheet_of(character), world.content
    shown = [*content.trackers, *(tracker for tracker, _ in trackers.marked(world, character))]
    marks = character.trackers | {tracker.id: trackers.points(world, character, tracker) for tracker in shown}
    more = {"trackers": marks, "kept": left_behind(content, character)}
    numbers = {"stats": dict(sheet.stats), "counters": dict(sheet.counters)}
    return numbers | {key: held for key, held in more.items() if held}


def edit(world: World, character: Character, field: str, value: str) -> str:
    content, sheet = world.content, sheet_of(character)
    if counter := content.counters.get(field):
        before = points(content, character, counter)
        after = _checked_points(content, character, counter, _typed(value, before, counter.min))
        sheet.counters[key_of(counter)] = after
        return f"{counter.name} {minus(before)} → {minus(after)}"
    stat = content.stats.find(field)
    before, due = score(character, stat), hit_points(content, character)
    tops = [most(content, character, counter) for counter in content.counters]
    after = sheet.stats[key_of(stat)] = checked(stat, _typed(value, before, stat.min))
    for counter, top in zip(content.counters, tops, strict=True):
        if most(content, character, counter) != top:
            world.card.note(f"{counter.name} is now {level(content, character, counter)}.")
    if character.max_hp and (gain := hit_points(content, character) - due):
        is_unhurt = character.hp == character.max_hp
        character.max_hp = max(character.max_hp + gain, 1)
        character.hp = character.max_hp if is_unhurt else min(character.hp, character.max_hp)
        world.card.note(f"{character.name} now has {health.state(world, character)}.")
    return f"{stat.name} {shown(stat, before)} → {shown(stat, after)}"


def _typed(value: str, current: int, lowest: int) -> int:
    """Where a number can be negative, a sign is part of it. Elsewhere `+1` and `-1` change it."""
    return amounts.adjusted(value, current) if lowest >= 0 else amounts.whole(value.removeprefix("=").strip())


def shown(stat: Stat, number: int) -> str:
    return signed(number) if stat.min < 0 else minus(number)


def level(content: Content, character: Character, counter: Counter) -> str:
    """`2/6`."""
    top = most(content, character, counter)
    return minus(points(content, character, counter)) + ("" if top is None else f"/{minus(top)}")


def gauges(content: Content, character: Character) -> list[Gauge]:
    """One that starts full is there to be spent, and any other to be marked."""
    return [
        Gauge(
            counter.name,
            points(content, character, counter),
            most(content, character, counter) or 0,
            "points" if names.fold(counter.start or "") == FULL else "strain",
        )
        for counter in content.counters
    ]


def mark(world: World, character: Character, counter: Counter, wanted: int) -> None:
    content, card = world.content, world.card
    before, (low, high) = points(content, character, counter), _span(content, character, counter)
    floor, ceiling = _span_from(content, character, counter)
    after = sheet_of(character).counters[key_of(counter)] = min(max(wanted, floor), ceiling)
    card.say(f"{bold(character.name)}: {counter.name} {minus(before)} → {bold(level(content, character, counter))}")
    if after != wanted:
        limit = f"past {minus(high)}" if wanted > after else f"under {minus(low)}"
        card.note(f"{counter.name} cannot go {limit}, so {abs(wanted - after)} did not count.")
    if counter.penalty_at is not None and after >= counter.penalty_at:
        card.note(f"From {counter.penalty_at} {counter.name}: {penalty_in_words(counter)}.")
    if wanted > before and after >= high:
        card.note(counter.full)


def penalty_in_words(counter: Counter) -> str:
    return f"{signed(counter.penalty)} on {listed(counter.topics, 'or') or 'every roll'}"


def penalties(content: Content, actor: Actor) -> list[Effect]:
    """Worked out at each roll, and never stored."""
    return [
        Effect(name=counter.name, parts=[Modify(do="modify", value=str(counter.penalty), topics=counter.topics)])
        for counter in (content.counters if isinstance(actor, Character) else ())
        if counter.penalty_at is not None and points(content, actor, counter) >= counter.penalty_at
    ]


def describe(world: World, character: Character) -> list[tuple[str, str]]:
    content, sheet = world.content, sheet_of(character)
    cells = [f"{stat.name} {bold(shown(stat, score(character, stat)))}" for stat in content.stats]
    rows = [" · ".join(cells[start : start + 3]) for start in range(0, len(cells), 3)]
    weighing = {effect.name for effect in penalties(content, character)}
    burdens = [f"{one.name}: {penalty_in_words(one)}" for one in content.counters if one.name in weighing]
    burdens += [
        f"{tracker.name}: {signed(tracker.penalty)} on {trackers.weighs_on(tracker, world.system.every_roll)}"
        for tracker, number in trackers.marked(world, character)
        if number >= tracker.penalty_at
    ]
    spare = [
        f"{key} {minus(number)}"
        for numbers, shelf in ((sheet.stats, content.stats), (sheet.counters, content.counters))
        for key, number in numbers.items()
        if key not in map(key_of, shelf)
    ]
    return [
        ("Stats", "\n".join(rows)),
        ("On rolls", "\n".join(burdens)),
        ("Kept from earlier rules", " · ".join(spare)),
    ]
