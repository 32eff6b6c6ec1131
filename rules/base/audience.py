"""Who may see a fact. This is the one rule, and it asks two things: how secret the fact is, and where it was made.

Anything that holds a secret describes itself as a `Fact`, and asks an `Audience` before it is shown.
"""

from dataclasses import dataclass
from typing import Literal

from rules.base.card import Secrecy
from rules.base.model import Model


class Room(Model):
    """A channel or a thread, as it was when something was made there."""

    channel: int = 0  # of a thread: the one that it is in
    thread: int = 0  # only a private one. A public thread is as private as its channel.
    open: bool = False  # everyone in the server could see it


ANYWHERE = Room(open=True)


@dataclass(frozen=True)
class Fact:
    secret: Secrecy | None = None  # `me`: its owner's; `gm`: its owner's and the GM's; `blind`: the GM's
    owner: int | None = None
    room: Room | None = None  # none: it belongs to the whole game


GM_ONLY = Fact("blind")


@dataclass(frozen=True)
class Door:
    """Who can see a channel now."""

    default: Literal["shut", "by server role", "open"]  # for those whom it does not name
    allowed: frozenset[int] = frozenset()  # roles and members
    denied: frozenset[int] = frozenset()

    @property
    def open(self) -> bool:
        return self.default == "open" and not self.denied

    def admits_all_of(self, other: "Door") -> bool:
        """Who has which role is not known, so this errs towards no."""
        as_wide = other.default in ("shut", self.default) or self.default == "open"
        return self.open or (as_wide and self.allowed >= other.allowed and self.denied <= other.denied)


class Layout:
    """A server's channels, as far as they are known. This one knows none."""

    def room(self, channel: int) -> Room:
        """For a fact that has only the id of its channel or thread."""
        return Room(channel=channel)

    def door(self, channel: int) -> Door | None:
        return None

    def admits_caller(self, channel: int) -> bool:
        return False


@dataclass(frozen=True)
class Audience:
    """Whoever will read an answer: the caller alone or, with no user, everyone who can see the room."""

    here: Room
    layout: Layout
    user: int | None = None
    gm: bool = False

    def may_see(self, fact: Fact) -> bool:
        own = self.user is not None and fact.owner == self.user
        entitled = {None: True, "me": own, "gm": own or self.gm, "blind": self.gm}[fact.secret]
        return entitled and (own or self.gm or fact.room is None or self._can_look_into(fact.room))

    def _can_look_into(self, room: Room) -> bool:
        """A private thread's members cannot be listed, so it shows only from inside."""
        if room.thread:
            return room.thread == self.here.thread
        if room.channel == self.here.channel:
            return True
        door = self.layout.door(room.channel)
        if door is None:
            return room.open
        if self.user is not None:
            return self.layout.admits_caller(room.channel)
        own_door = self.layout.door(self.here.channel)
        return door.admits_all_of(own_door) if own_door else door.open
