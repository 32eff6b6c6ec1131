"""What goes into the store and comes out of it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

WHOLE_SERVER = 0
NOWHERE = -1


@dataclass(frozen=True)
class Place:
    guild: int
    channel: int
    parent: int | None = None  # a thread's channel


@dataclass
class StoredGame:
    id: int  # never reused
    covers: int  # a channel, WHOLE_SERVER, or NOWHERE once its last channel has gone to another game
    records: dict[str, str]  # JSON texts, which the store never reads
    # For whoever does read them, to keep what it has learnt of each from one transaction to the next.
    index: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    entries: int = 0  # the last number in its journal


@dataclass
class Entry:
    """One action in a game's journal."""

    number: int
    at: datetime
    user: int | None
    channel: int
    interaction: int | None
    summary: str
    body: str  # the rolls, kept for ever
    rewind: str | None  # what undo needs, until it is pruned
    undoable: bool
    undone: bool = False
