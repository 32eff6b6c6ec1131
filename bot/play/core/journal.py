"""What the journal keeps of an action, and who may see it."""

from dataclasses import dataclass, field

from pydantic import Field

from bot.play.core.calls import Call
from bot.store import Entry
from rules.base.audience import GM_ONLY, Audience, Fact, Room
from rules.base.card import Card, Offer, Tone
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import plain, shortened
from rules.dice.cup import Tape
from rules.state.events import Event, sentences
from rules.state.requests import Request, Secrecy
from rules.state.rolls import Roll
from rules.state.stored.patches import Patch
from rules.state.trace import Trace

LONGEST_SUMMARY = 1000
UNSEEN = "something done in private"
_BY_HAND = "Set things right with /hp, /rp or /condition."
TOO_OLD = f"That action is too old to change. {_BY_HAND}"
NOT_KEPT = f"That action is too old to change, or holds data that someone has since deleted. {_BY_HAND}"


class Body(Model):
    """Kept for ever."""

    rolls: list[Roll] = Field(default_factory=list)
    events: list[Event] = Field(default_factory=list)
    secret: Secrecy | None = None
    room: Room | None = None  # version 1 kept only the entry's channel
    cover: str = ""  # what the others may know of a secret; empty: not even that it happened
    lines: list[str] = Field(default_factory=list)  # of a secret roll's card
    tone: Tone = "plain"
    offers: list[Offer] = Field(default_factory=list)  # the buttons that go with those lines
    posted: bool = False  # it came from a post, which may bear no name but its speaker's
    unattended: bool = False  # the bot made it for its user, who may never have seen that room
    replaced_by: int | None = None  # its dice live on in that entry
    pressed: list[str] = Field(default_factory=list)  # its buttons that work only once, and have
    pressed_by: dict[str, int] = Field(default_factory=dict)  # the action that each of them made

    @classmethod
    def of(cls, entry: Entry) -> "Body":
        return cls.model_validate_json(entry.body)

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


Shown = tuple[str, str | None, list[int], int, int | None, str | None]  # kind, who, dice, total, tn, outcome


def shown(rolls: list[Roll]) -> list[Shown]:
    return [
        (r.kind, r.character, r.dice, r.total, r.tn, f"{r.outcome}: {r.band}" if r.band else r.outcome) for r in rolls
    ]


class Rewind(Model):
    """Kept while the action is recent enough to undo."""

    steps: list[Patch] = Field(default_factory=list)  # the action itself, and then the fight moving on
    passing: int = 0  # steps before those, of turns that a replay let pass
    phased: bool = False  # its steps are those two; version 1 divided them otherwise
    # Where it stands in the game's past. A fixed action keeps its place, and a reaction goes right behind its roll.
    place: list[int] = Field(default_factory=list)
    follows: int = 0  # the action that it is a follow-on of
    backstage: bool = False  # it was made where the table could not see, and so introduced no NPC
    post: int = 0  # the first action of the post that it is in. Undo takes them together
    unattended: bool = False  # the bot made it by itself
    call: Call | None = None
    trace: Trace = Field(default_factory=Trace)
    # What a replay is held to.
    results: list[Shown] = Field(default_factory=list)
    settled: list[Event] = Field(default_factory=list)
    moment: str = ""  # of the fight in which it was a step
    flow_results: list[Shown] = Field(default_factory=list)
    undid: int | None = None
    undid_too: list[int] = Field(default_factory=list)  # its follow-ons
    final: str = ""  # what to do instead, if it cannot be undone
    saved_rolls: dict[str, str] | None = None  # the author's own as they were, by name; empty: there was none
    # Version 1 kept one request with its dice, in place of a call.
    request: Request | None = None
    deed: int = 0
    tape: Tape | None = None
    flow: Tape | None = None
    notes: list[str] = Field(default_factory=list)
    news: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry) -> "Rewind":
        if entry.rewind is None:
            raise Refusal(NOT_KEPT)
        rewind = cls.model_validate_json(entry.rewind)
        rewind.place = rewind.place or [entry.number]
        return rewind

    @property
    def action(self) -> int:
        """The number by which its buttons know it."""
        return self.place[-1]

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def line_for(card: Card, events: list[Event]) -> str:
    """An action's one line in the log: its outcome, and all that came of it."""
    first = next(filter(None, [*card.lines, card.cover, *card.news, card.title]), "")
    outcomes = [card.summary] if card.summary else card.headlines or [first]
    parts = [*outcomes, *sentences(events[card.summarised :])]
    return shortened(plain("; ".join(part.removesuffix(".") for part in parts if part)), LONGEST_SUMMARY)


@dataclass(frozen=True)
class Sight:
    """What an audience may know of an entry. With no line, not even that it happened."""

    line: str = ""
    rolls: list[Roll] = field(default_factory=list)
    whole: bool = False  # the line is the entry's own, and not its cover
    writer: int | None = None  # of a post


def room_of(entry: Entry, body: Body, audience: Audience) -> Room:
    return body.room or audience.layout.room(entry.channel)


def sight(entry: Entry, body: Body, audience: Audience) -> Sight:
    """The only way from the journal to anyone's eyes."""
    room = room_of(entry, body, audience)
    if not audience.may_see(Fact(None, None if body.unattended else entry.user, room)):
        return Sight()
    whole = audience.may_see(Fact(body.secret, entry.user))
    # Initiative is on the board, so it is no secret even where it follows one.
    rolls = [roll for roll in body.rolls if whole or roll.kind == "initiative"]
    if not audience.may_see(GM_ONLY):
        hidden = {"tn": None, "base_tn": None}
        rolls = [roll.model_copy(update=hidden) if roll.hidden_tn else roll for roll in rolls if not roll.veiled]
    return Sight(entry.summary if whole else body.cover, rolls, whole, entry.user if body.posted else None)


def is_open(entry: Entry, audience: Audience) -> bool:
    return sight(entry, Body.of(entry), audience).whole


def quoted(entry: Entry, audience: Audience, longest: int = LONGEST_SUMMARY) -> str:
    return shortened(sight(entry, Body.of(entry), audience).line or UNSEEN, longest)
