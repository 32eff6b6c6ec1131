"""What goes into a use case, and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.store import Place
from rules.base.audience import Layout, Room
from rules.base.card import Card, Choice, Form
from rules.base.features import Feature
from rules.base.text import code, command


@dataclass(frozen=True)
class Command:
    """As Discord's picker lists it."""

    name: str  # such as `character new`
    description: str
    needs: tuple[Feature, ...] = ()
    anywhere: bool = False  # in DMs and user installs too
    of_a_message: bool = False  # in a message's Apps menu, and never typed


@dataclass(frozen=True)
class Caller:
    user: int
    channel: int
    place: Place | None  # none in a DM, or in a server that the bot has not joined
    interaction: int | None = None
    manages: bool = False  # this channel
    command: str = ""  # such as `character new`; empty for a press
    options: Mapping[str, str] = field(default_factory=dict)  # as given so far
    game: int = 0  # the one that a pressed button was made for
    missing: tuple[str, ...] = ()  # permissions that the bot lacks here
    unreachable: Callable[[], bool] = lambda: False  # whether it is by now too late to answer
    needs: tuple[Feature, ...] = ()  # of the game, for this command with these options
    message: int | None = None  # the public one that was pressed
    layout: Layout = field(default_factory=Layout)
    commands_only: bool = False  # the server has the app, but not its bot as a member
    catalogue: Callable[[], list[Command]] = list  # every command that the bot has
    command_ids: Mapping[str, int] = field(default_factory=dict)  # by top-level name

    @property
    def room(self) -> Room:
        return self.layout.room(self.channel)

    def tappable(self, name: str) -> str:
        """A command, such as `character new`, that a tap puts in the message box."""
        id = self.command_ids.get(name.partition(" ")[0])
        return command(name, id) if id else code(f"/{name}")


@dataclass(frozen=True)
class Board:
    channel: int
    card: Card
    moment: str  # empty once the fight is over
    version: int
    message: int | None
    afresh: bool = False

    @classmethod
    def over(cls, channel: int, version: int, message: int) -> "Board":
        return cls(channel, Card(["The fight is over."], "quiet"), "", version, message)


@dataclass(frozen=True)
class Edit:
    """A card elsewhere that the action has put out of date."""

    channel: int
    message: int
    card: Card


@dataclass(frozen=True)
class Alarm:
    """An unsigned card that must be seen: in its channel, or else by a GM."""

    card: Card
    channel: int
    gms: tuple[int, ...]
    home: int  # the game's first channel


@dataclass
class Reply:
    card: Card = field(default_factory=Card)
    game: int = 0
    form: Form | None = None  # in place of the card
    choices: list[Choice] = field(default_factory=list)  # for autocomplete, in place of the card
    replaces: bool = False  # the card takes the place of the message that was pressed
    spent: Card | None = None  # takes the place of the pressed message, while the card is a new one
    follow_ups: list[Card] = field(default_factory=list)
    posts: list[Card] = field(default_factory=list)  # ordinary channel messages, which show nobody's options
    anonymous: bool = False  # a post that fails must not become a follow-up, which names the caller
    boards: list[Board] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    alarm: Alarm | None = None
    once_delivered: Callable[..., Any] | None = None  # the use case that follows
    elsewhere: dict[int, Card] = field(default_factory=dict)  # posts in other channels
    later: list[tuple[int, Card]] = field(default_factory=list)  # by channel: posts that follow all those
    live: str = ""  # the record whose live card the answer becomes
    struck: Mapping[int, Card] = field(default_factory=dict)  # by action: take the place of its card
