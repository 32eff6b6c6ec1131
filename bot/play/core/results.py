"""What a use case returns: how it wants to be answered and journaled. Returning nothing asks for the usual."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.play.core.journal import Rewind
from bot.play.core.messages import Alarm, Board, Edit
from rules.base.card import Card, Choice, Form


@dataclass(frozen=True)
class Result:
    # The answer, where it is not simply the card.
    replaces: bool = False  # the card takes the place of the message that was pressed
    spent: Card | None = None  # takes the place of the pressed message, while the card is a new one
    struck: Mapping[int, Card] = field(default_factory=dict)  # by action: take the place of its card
    shows: str = ""  # the record whose live card is the answer
    form: Form | None = None
    choices: Sequence[Choice] = ()
    follow_ups: Sequence[Card] = ()
    posts: Sequence[Card] = ()
    alarm: Alarm | None = None  # goes out first, and the card then starts with where it went
    anonymous: bool = False  # nothing may name the caller
    told_before: bool = False  # the table has had this secret's cover already
    boards: Sequence[Board] = ()  # beside those of the fights that are running
    edits: Sequence[Edit] = ()
    repost_board: bool = False
    from_afar: bool = False  # asked for in another channel than the caller's is now, so what is public is posted
    later: Sequence[tuple[int, Card]] = ()  # by channel: the cards of actions that this one set going
    # Slow work that needs no game, such as odds. It runs after the commit, and may fill in the card or add boards.
    afterwards: Callable[[], Awaitable["Result | None"]] | None = None
    # A use case to run as a second action, once Discord has taken the whole answer. If it does not, this never runs.
    once_delivered: Callable[..., Awaitable["Result | None"]] | None = None
    live: str = ""  # the record whose live card the first public message is, where the use case has drawn that itself

    # The journal.
    undo: Literal["button", "command", "never"] = "button"
    final: str = ""  # what `/undo` says to do instead, where it is never undone
    takes_back: bool = False  # it is an Undo, so a live card whose record has gone says so
    follows: int = 0  # the action that this one is a follow-on of
    rewind: Rewind | None = None  # ready made, by a use case that has itself changed the past
    author: int | None = None  # whose action it is, if not the caller's
    post: int = 0  # the first action of the post that this one is in
    unattended: bool = False  # the bot makes it by itself, for an order or a time limit

    # The runner's.
    change: int = 0  # the action's number, if it may have made an order due
    deadline: int | None = None  # one that it has set
    stirred: frozenset[str] = frozenset()  # records whose live cards are out of date, though they have not changed


USUAL = Result()
