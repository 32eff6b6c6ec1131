"""What to tell the table, as plain data. `cogs.ui` turns it into a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.base.card_parts import Outcome, Speaker, Told
from rules.base.card_parts import Tone as Tone
from rules.base.model import Sparse

Style = Literal["plain", "main", "danger"]
Secrecy = Literal["me", "gm", "blind"]

MENU_SIZE = 25


@dataclass(frozen=True)
class Offer:
    """A button. `verb` names a use case in `bot.play.marks.BUTTONS`, which gets `args` as text."""

    label: str
    verb: str
    args: tuple[str | int, ...] = ()
    style: Style = "plain"
    discreet: Sparse[bool] = False  # its use case keeps a secret, so it may stay on a secret roll's card


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    description: str = ""


@dataclass(frozen=True)
class Menu:
    """Its use case gets `args` and then the values picked."""

    prompt: str
    verb: str
    args: tuple[str | int, ...]
    choices: list[Choice]
    most: int = 1


@dataclass(frozen=True)
class Blank:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    longest: int = 1000  # past that, it is a box for paragraphs


@dataclass(frozen=True)
class Form:
    """Its use case gets `args`, and each blank as a keyword."""

    title: str
    verb: str
    args: tuple[str | int, ...]
    blanks: list[Blank]


@dataclass
class Card:
    """The first line is the outcome, and starts the action's line in the log."""

    lines: list[str] = field(default_factory=list)
    tone: Tone = "plain"
    title: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # asides, shown after the lines
    news: list[str] = field(default_factory=list)  # for the whole table, even when the rest is private
    footer: list[str] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)  # user: why
    offers: list[Offer] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # a PNG is shown in the card
    private: bool = False
    portrait: str = ""  # a link, which Discord fetches and the bot never does
    speaker: Speaker | None = None
    outcome: Outcome | None = None
    apart: bool = False  # posted as a message of its own, since a public reply shows the command's options
    secret: Secrecy | None = None  # who may read of it, here and in the log
    cover: str = ""  # what the others are told of a secret; empty: nothing
    sealed: bool = False  # a secret roll, which can be viewed and revealed later
    headlines: list[str] = field(default_factory=list)  # for the log, in place of the first line
    summary: str = ""  # for the log, in place of the headlines and of the action's own events
    summarised: int = 0  # how many events those are; the fight moving on may add more
    elsewhere: dict[int, "Card"] = field(default_factory=dict)  # by channel: news of a fight that is not here
    readouts: dict[str, str] = field(default_factory=dict)  # those of the notes that a later one replaces, by key
    told: Told | None = None  # its latest roll that is not an attack

    @property
    def leading(self) -> Outcome | None:
        """The outcome, unless something else has since been said before it or added to it."""
        outcome = self.outcome
        return outcome if outcome and self.lines[: len(outcome.stands_for)] == outcome.stands_for else None

    def laid_out(self) -> list[str]:
        """The lines as they are shown under the outcome's caption."""
        outcome = self.leading
        return [*outcome.lines, *self.lines[len(outcome.stands_for) :]] if outcome else self.lines

    def as_lines(self) -> list[str]:
        """With the caption among them, for where only lines are kept."""
        outcome = self.leading
        return [outcome.caption, *self.laid_out()] if outcome and outcome.caption else [*self.laid_out()]

    @contextmanager
    def headed(self) -> Iterator[None]:
        """A roll told in here has its symbol and large total, though something has been said before it."""
        said, shown = self.lines, self.laid_out()
        if not said:
            yield
            return
        head = self.leading or Outcome([], said[0], [])
        shown = shown if self.leading else said[1:]
        self.headlines, self.lines, self.outcome = self.headlines or said[:1], [], None
        earlier = self.told
        try:
            yield
            shown = [*shown, *self.as_lines()]
        finally:
            self.lines = [*said, *self.lines]
            if (told := self.told) and told is not earlier:
                self.told = replace(told, start=told.start + len(said), stop=told.stop + len(said))
        self.outcome = Outcome([*self.lines], head.caption, shown, head.portrait)
        self.offers = list(dict.fromkeys(self.offers))  # one Why serves all of a card's rolls

    def say(self, *lines: str) -> None:
        self.lines += filter(None, lines)

    def say_and_log(self, line: str, logged: str = "") -> None:
        """An outcome that belongs in the log even if it is not the first line. `logged`: its wording there."""
        self.headlines = [*(self.headlines or self.lines[:1]), logged or line]
        self.say(line)

    def extend_headline(self, words: str) -> None:
        self.lines[0] += words
        if self.headlines:
            self.headlines[0] += words

    def log_every_line(self) -> None:
        """For a card with a line for each person."""
        self.summary = "; ".join(line.removesuffix(".") for line in (*self.lines, *self.news))

    def note(self, line: str) -> None:
        if line and line not in self.notes:
            self.notes.append(line)

    def read_out(self, key: str, line: str) -> None:
        """A note that leads the others, and takes the place of the last with its key."""
        self.notes[:] = [line, *(note for note in self.notes if note != self.readouts.get(key))]
        self.readouts[key] = line

    def offer(self, label: str, verb: str, *args: str | int, style: Style = "plain") -> None:
        self.offers.append(Offer(label, verb, args, style))

    def paged_menu(self, prompt: str, verb: str, args: tuple[str | int, ...], choices: list[Choice]) -> None:
        """As many menus as the choices need. The use case gets `args`, the page, and then the value picked."""
        pages = [choices[start : start + MENU_SIZE] for start in range(0, len(choices), MENU_SIZE)]
        for number, page in enumerate(pages):
            span = f" ({page[0].label} to {page[-1].label})" if pages[1:] else ""
            self.menus.append(Menu(prompt + span, verb, (*args, number), page))
