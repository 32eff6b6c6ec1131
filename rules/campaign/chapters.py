"""Chapters, and the recap of one. Where each begins is in the log, as an event."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.model import Model, Name, checked_name
from rules.base.text import bold, counted, listed
from rules.state.events import Event, EventKind
from rules.state.rolls import Roll
from rules.state.world import World

KIND = "chapter"
MOST_KEPT = 500
MOST_LINES = 10  # of one section


class Chapter(Model):
    id: str = ""
    title: Name | None = None


def each(world: World) -> list[Chapter]:
    return world.records.each(KIND, Chapter)


def count(world: World) -> int:
    """Play before the first `/chapter start` is a chapter too."""
    return max(len(world.records.keys(KIND)), 1)


def heading(world: World, number: int) -> str:
    if not 1 <= number <= count(world):
        raise Refusal(f"There is no chapter {number}: this game has {counted(count(world), 'chapter')}.")
    title = next((chapter.title for chapter in each(world)[number - 1 :]), None)
    return f"Chapter {number}: {title}" if title else f"Chapter {number}"


def start(world: World, title: str, *, played: bool) -> int:
    """Gives its number. `played`: there has been play, which is the first chapter if there is none yet."""
    if count(world) >= MOST_KEPT:
        raise Refusal(f"A game has at most {MOST_KEPT} chapters.")
    titles = [None] * (played and not each(world)) + [checked_name(title) if title else None]
    for one in titles:
        id = world.new_id()
        world.records.put(f"{KIND}:{id}", Chapter(id=id, title=one))
    world.report("opened", amount=count(world))
    return count(world)


@dataclass
class Recap:
    """What the whole table may know of one chapter. It is fed the log's actions, the newest first."""

    party: set[str]
    events: list[Event] = field(default_factory=list)
    best: Roll | None = None
    worst: Roll | None = None

    def add(self, events: list[Event], rolls: list[Roll]) -> None:
        self.events += [event for event in reversed(events) if event.kind in _TOLD]
        for roll in rolls:
            if roll.natural and roll.character in self.party and roll.kind in ("check", "save", "attack", "defense"):
                self.best = max(self.best or roll, roll, key=_luck)
                self.worst = min(self.worst or roll, roll, key=_luck)

    def tell(self, card: Card) -> None:
        money: Counter[str] = Counter()
        for event in self._of("earned"):
            money[event.what] += event.amount
        goods = (f"{f'{e.amount} × ' if e.amount > 1 else ''}{e.what} ({e.who})" for e in self._of("found"))
        sections = {
            "Fights": [_fight(event) for event in self._of("fought")],
            "Fell": [listed(dict.fromkeys(event.who for event in self._of("defeated")), most=25)],
            "Levels": [
                f"{who}: {counted(n, 'level')}" for who, n in Counter(e.who for e in self._of("levelled")).items()
            ],
            "Gained": [listed(f"{sum:,} {coin}" for coin, sum in money.items() if sum > 0), listed(goods, most=25)],
            "Notes": [listed(dict.fromkeys(event.what for event in self._of("revealed")), most=25)],
            "Clocks": [*{event.who: event.sentence for event in self._of("ticked")}.values()],
            "Dice": [_roll("Best", self.best), _roll("Worst", self.worst) if self.worst is not self.best else ""],
        }
        for title, lines in sections.items():
            if told := [line for line in lines if line]:
                more = [f"… and {len(told) - MOST_LINES} more"] if told[MOST_LINES:] else []
                card.sections.append((title, "\n".join(told[:MOST_LINES] + more)))
        if not card.sections:
            card.say("Nothing has happened in it yet.")

    def _of(self, kind: EventKind) -> Iterable[Event]:
        return (event for event in reversed(self.events) if event.kind == kind)


_TOLD: tuple[EventKind, ...] = ("fought", "defeated", "levelled", "earned", "found", "revealed", "ticked")


def _luck(roll: Roll) -> tuple[int, int]:
    return roll.natural or 0, roll.total


def _fight(event: Event) -> str:
    return f"{f'Against {event.who}' if event.who else 'A fight'}: {event.what} after {counted(event.amount, 'round')}"


def _roll(word: str, roll: Roll | None) -> str:
    return f"{word}: {bold(roll.character)}'s {roll.kind}, {roll.total} on a {roll.natural}" if roll else ""
