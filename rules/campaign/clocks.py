"""Countdowns that the GM ticks, or that story time does."""

from typing import Annotated

from pydantic import Field

from rules.base import names
from rules.base.audience import GM_ONLY, Fact
from rules.base.errors import Refusal
from rules.base.model import Count, Model, Name, checked_name
from rules.base.text import bold
from rules.content import durations
from rules.content.packs import LARGEST_CLOCK
from rules.state.events import Event
from rules.state.world import World

KIND = "clock"
MOST_KEPT = 50
LARGEST = LARGEST_CLOCK
LONGEST_BAR = 12  # cells, which fit on one line of a phone


class Clock(Model):
    id: str = ""
    name: Name
    size: Annotated[int, Field(ge=1, le=LARGEST)]
    filled: Count = 0
    hidden: bool = False
    every: Annotated[int, Field(ge=1, le=durations.LONGEST)] | None = None  # rounds of story time to a tick
    elapsed: Annotated[int, Field(ge=0)] = 0  # since its last such tick

    @property
    def fact(self) -> Fact:
        return GM_ONLY if self.hidden else Fact()


def each(world: World) -> list[Clock]:
    return world.records.each(KIND, Clock)


def find(world: World, typed: str) -> Clock:
    if not each(world):
        raise Refusal("This game has no clocks. /clock add starts one.")
    return names.find(typed, ((clock.name, clock) for clock in each(world)), "clock")


def start(world: World, name: str, size: int, *, hidden: bool | None = None, every: str = "") -> Clock:
    """The name of one that is running changes what is given, and keeps its progress."""
    clock = names.same(name, ((clock.name, clock) for clock in each(world)))
    if clock is None:
        if len(each(world)) >= MOST_KEPT:
            raise Refusal(f"A game keeps at most {MOST_KEPT} clocks. Make room with /clock remove.")
        clock = Clock(id=world.new_id(), name=checked_name(name), size=size)
        world.records.put(f"{KIND}:{clock.id}", clock)
    resized = clock.size != size
    clock.size = size
    clock.filled = min(clock.filled, size)
    clock.hidden = clock.hidden if hidden is None else hidden
    if resized:
        _report(world, clock)
    if every:
        clock.every = None if names.fold(every) in ("never", "off", "none") else durations.parse(every)
        clock.elapsed = 0
    return clock


def remove(world: World, clock: Clock) -> None:
    world.records.drop(f"{KIND}:{clock.id}")


def fill(world: World, clock: Clock, wanted: int) -> bool:
    """True if that has just filled it."""
    before, clock.filled = clock.filled, min(max(wanted, 0), clock.size)
    if clock.filled != before:
        _report(world, clock)
    return before < clock.filled == clock.size


def _report(world: World, clock: Clock) -> None:
    if not clock.hidden:
        world.events.append(Event(kind="ticked", who=clock.name, amount=clock.filled, what=str(clock.size)))


def pass_time(world: World, rounds: int) -> None:
    """Nothing is said of a hidden one, though the GM is called when it fills."""
    for clock in each(world):
        if clock.every is None or clock.filled == clock.size:
            continue
        ticks, clock.elapsed = divmod(clock.elapsed + rounds, clock.every)
        if fill(world, clock, clock.filled + ticks):
            world.ping_gms("see /clock list" if clock.hidden else f"{clock.name} is full")
        if ticks and not clock.hidden:
            world.card.news.append(drawn(clock))


def drawn(clock: Clock) -> str:
    cells = min(clock.size, LONGEST_BAR)
    dark = max(clock.filled * cells // clock.size, min(clock.filled, 1))
    facts = [
        f"{clock.filled}/{clock.size}",
        bold("full") if clock.filled == clock.size else "",
        f"ticks every {durations.spoken(clock.every)}" if clock.every else "",
        "hidden" if clock.hidden else "",
    ]
    return f"{bold(clock.name)} {'▰' * dark}{'▱' * (cells - dark)} {', '.join(filter(None, facts))}"
