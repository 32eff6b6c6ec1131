"""Where and since when the game has waited for each thing, and what falls due when. Times are Unix seconds.

It is an aside, so no Undo turns a clock back. It names no user.
"""

from dataclasses import dataclass

from pydantic import Field

from rules.base.audience import Door, Layout, Room
from rules.base.model import Model
from rules.base.text import timestamp
from rules.state.world import World

KEY = "aside:waits"


class Noted(Model):
    since: int
    channel: int
    room: Room
    who: list[str] = Field(default_factory=list)  # all on whom it has waited
    on_board: bool = False
    nudge_at: int | None = None
    limit_at: int | None = None
    nudged: bool = False
    ran_out: bool = False
    held: list[str] = Field(default_factory=list)  # orders that an Undo has stopped for this turn


class Timer(Model):
    """A setting. A wait that is older than it gets its whole length too."""

    seconds: int
    since: int


class Ledger(Model):
    waits: dict[str, Noted] = Field(default_factory=dict)
    timers: dict[str, Timer] = Field(default_factory=dict)
    # By fight: the round in which a turn first ran out, if nobody has acted since.
    deserted: dict[str, int] = Field(default_factory=dict)

    @property
    def deadline(self) -> int | None:
        return min((at for one in self.waits.values() for at in (one.nudge_at, one.limit_at) if at), default=None)


def of(world: World) -> Ledger | None:
    """None while nothing is waited for."""
    return world.records.get(KEY, Ledger)


def board_lines(world: World, channel: int) -> list[str]:
    ledger = of(world)
    shown = [one for one in ledger.waits.values() if one.on_board and one.channel == channel] if ledger else []
    if limits := [one.limit_at for one in shown if one.limit_at]:
        return [f"Time runs out {timestamp(min(limits))}."]
    nudges = [one.nudge_at for one in shown if one.nudge_at]
    return [f"A nudge goes out {timestamp(min(nudges))}."] if nudges else []


@dataclass
class Around(Layout):
    """A layout that also knows the room of one wait, which may be a thread that Discord has archived."""

    layout: Layout
    wait: Noted

    def room(self, channel: int) -> Room:
        return self.wait.room if channel == self.wait.channel else self.layout.room(channel)

    def door(self, channel: int) -> Door | None:
        return self.layout.door(channel)

    def admits_caller(self, channel: int) -> bool:
        return self.layout.admits_caller(channel)
