"""Making sure that a declared game holds together: each name means something, and no formula can fail."""

from collections.abc import Mapping
from typing import Any

from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.model import LARGEST_NUMBER
from rules.base.text import listed
from rules.content.checking.bounds import Range
from rules.content.declared import Counter, DeclaredMove, DeclaredRoll, GameRules, Stat
from rules.content.packs import Pack
from rules.content.shelves import Content, Shelf
from rules.systems.custom import formulas
from rules.systems.custom import sheet as sheets
from rules.systems.custom.checks import one_roll
from rules.systems.custom.checks.one_roll import reach
from rules.systems.custom.rolls import bands

MOST_NUMBERS = 40  # of stats, and of counters
MOST_ROLLS = 30
MOST_NAMES = 1000  # since every description is searched for them
LONGEST_FORMULAS = 4000  # of all rolls together, since each is worked out many times to check it
_OF_EVERY_SHEET = ("name", "note", "max_hp", "dead", "portrait")


def admit(packs: list[Pack]) -> None:
    declaring = [pack for pack in packs if pack.game]
    if not declaring:
        raise Refusal(
            'it declares no game. That takes a [game] section, such as roll = "act", and its [roll.act]. '
            "A pack that only adds to a running game has a name of its own, and goes in with /homebrew add."
        )
    if declaring[1:]:
        raise Refusal(
            f'game: the rules here come from {declaring[0].name}. To change them, use name = "{declaring[0].name}". '
            "For another game, use /game start in another channel."
        )
    for pack in packs:
        if pack.secret and pack.declares:
            raise Refusal("secret: players must see a game's stats and rolls. Keep secrets in a pack of their own.")


def check(content: Content) -> None:
    _check_size(content)
    _check_names(content)
    ranges: dict[str, Range] = {key: (stat.min, stat.max) for stat in content.stats for key in formulas.keys_of(stat)}
    _check_game(content, sheets.rules_of(content), ranges)
    of_sheet: dict[str, Range] = {"hp": (0, LARGEST_NUMBER), **ranges}
    for counter in content.counters:
        of_sheet |= dict.fromkeys(formulas.keys_of(counter), _counter_range(counter, ranges))
    for move in content.moves:
        _check_move(content, move)
    for roll in content.rolls:
        place = f"roll.{roll.id}"
        if roll.stat:
            _named(f"{place}.stat", content.stats, roll.stat)
        marks = {f"outcomes.{number}": band.marks for number, band in enumerate(roll.outcomes, 1)}
        for inner, marked in (marks | {"push": roll.push.marks if roll.push else {}}).items():
            for name in marked:
                if not content.trackers.get(name):
                    _named(f"{place}.{inner}.marks", content.counters, name)
        one_roll.check(roll, _stats_for(content, roll), of_sheet)


def _check_size(content: Content) -> None:
    for shelf, most in ((content.stats, MOST_NUMBERS), (content.counters, MOST_NUMBERS), (content.rolls, MOST_ROLLS)):
        if len(shelf.names()) > most:
            raise Refusal(f"{shelf.noun}: a game has at most {most} {shelf.noun}s.")
    if sum(len(shelf.named) for shelf in (content.stats, content.counters, content.rolls, content.moves)) > MOST_NAMES:
        raise Refusal(f"stats, counters, rolls and moves have at most {MOST_NAMES:,} names and aliases together.")
    if sum(len(text) for roll in content.rolls for text in bands.formulas_of(roll)) > LONGEST_FORMULAS:
        raise Refusal(f"roll: the formulas of all rolls can be at most {LONGEST_FORMULAS:,} characters together.")


def _stats_for(content: Content, roll: DeclaredRoll) -> list[Stat]:
    """The game's own roll is made with any stat, and so is one for which the pack leaves the choice open."""
    moves = [move for move in content.moves if content.rolls.get(move.roll or "") is roll]
    rules = sheets.rules_of(content)
    commands = [content.rolls.get(name or "") for name in (rules.save, rules.attack, rules.initiative)]
    tied = [move.stat or roll.stat for move in moves] + [roll.stat] * (roll in commands or not moves)
    if roll is content.rolls.get(rules.roll) or not all(tied):
        return list(content.stats)
    return [content.stats.find(name) for name in tied if name]


def _named(place: str, shelf: Shelf[Any], typed: str) -> Any:
    if entry := shelf.get(typed):
        return entry
    near = names.nearest(typed, shelf.names())
    hint = f"Did you mean {listed(near, 'or')}?" if near else f"Add a [{shelf.noun}.…] section for it."
    raise Refusal(f"{place}: there is no {shelf.noun} called “{typed}”. {hint}")


def _check_names(content: Content) -> None:
    """Stats and counters share `@` and /character edit, and counters share /tracker with trackers."""
    taken = {names.spelling(name): f"every sheet's {name}" for name in _OF_EVERY_SHEET}
    taken |= {"hp": "the hit points of game.hp"} if sheets.rules_of(content).hp else {}
    shelves: list[Shelf[Any]] = [content.stats, content.counters]
    for shelf in shelves:
        for entry in shelf:
            place, keys = f"{shelf.noun}.{entry.id}", formulas.keys_of(entry)
            if clash := min(keys & taken.keys(), default=None):
                raise Refusal(f"{place}: “{clash}” already means {taken[clash]}. Choose another name.")
            if shelf is content.counters and any(map(content.trackers.get, keys)):
                raise Refusal(f"{place}: a tracker has that name too. Choose another name.")
            taken |= dict.fromkeys(keys, place)


def _check_game(content: Content, rules: GameRules, ranges: Mapping[str, Range]) -> None:
    _named("game.roll", content.rolls, rules.roll)
    for key in ("save", "attack", "initiative"):
        name = getattr(rules, key)
        if name and not (content.moves.get(name) or content.stats.get(name)):
            _named(f"game.{key}", content.rolls, name)
    if rules.hp:
        _stored("game.hp", rules.hp, ranges)
    for name, number in rules.example.stats.items():
        stat = _named("game.example.stats", content.stats, name)
        with within("game.example.stats"):
            sheets.checked(stat, number)


def _stored(place: str, formula: str, ranges: Mapping[str, Range]) -> Range:
    """Of a number that goes on a sheet."""
    low, high = reach(place, formula, ranges)
    if max(-low, high) > LARGEST_NUMBER:
        raise Refusal(f"{place}: it can go past {LARGEST_NUMBER:,}. Cap it with min().")
    return low, high


def _counter_range(counter: Counter, ranges: Mapping[str, Range]) -> Range:
    place = f"counter.{counter.id}"
    top = _stored(f"{place}.max", counter.max, ranges)[1] if counter.max else LARGEST_NUMBER
    if top < counter.min:
        raise Refusal(f"{place}.max: it is under min, which is {counter.min}.")
    if names.fold(counter.start or "") == sheets.FULL:
        if not counter.max:
            raise Refusal(f"{place}.start: this counter has no max to start at. Give it one.")
    elif counter.start:
        low, high = _stored(f"{place}.start", counter.start, ranges)
        if low > top or high < counter.min:
            raise Refusal(f"{place}.start: it should be from min to max, {counter.min} to {top}.")
    if counter.penalty_at is not None and counter.penalty_at > top:
        raise Refusal(f"{place}.penalty_at: it can never be reached, since max is {top}.")
    return counter.min, top


def _check_move(content: Content, move: DeclaredMove) -> None:
    place = f"move.{move.id}"
    if move.stat:
        _named(f"{place}.stat", content.stats, move.stat)
    roll = _named(f"{place}.roll", content.rolls, move.roll or sheets.rules_of(content).roll)
    outcomes = [band.name for band in roll.outcomes]
    for name in move.results:
        if not names.same(name, ((outcome, outcome) for outcome in outcomes)):
            has = f"It has {listed(outcomes)}." if outcomes else "It has none."
            raise Refusal(f"{place}.results: {roll.name} has no outcome called “{name}”. {has}")
