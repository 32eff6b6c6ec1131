"""A game as a whole: the parts that it must have, and its builder."""

from abc import abstractmethod
from dataclasses import dataclass, field

from rules.actors.protocol import Sheets
from rules.base.card import Blank, Choice
from rules.rolls.protocol import Rolls
from rules.state.actors import Character
from rules.state.world import Part, World

Answers = dict[str, list[str]]


@dataclass(frozen=True)
class Step:
    """A builder's next question: `count` more picks from `choices`, or a form of `blanks`.

    The picks, or the blanks' texts in order, are added to the answers under `key`.
    """

    key: str
    prompt: str
    choices: list[Choice] = field(default_factory=list)
    count: int = 1
    blanks: list[Blank] = field(default_factory=list)
    default: list[str] = field(default_factory=list)  # for "Pick for me"
    aside: "Step | None" = None  # a second menu, which may be left alone


@dataclass(frozen=True)
class Tip:
    """A line of /help that teaches a game's rolls."""

    typed: str  # one command or several, as a player would type them
    does: str


class Building(Part):
    """For a game whose characters can be made in the bot, and not only imported."""

    @abstractmethod
    def quick(self, world: World, calling: str, level: int) -> Character:
        """A legal character of this role or class, named after it."""

    @abstractmethod
    def build(self, world: World, answers: Answers) -> Step | Character:
        """The builder. `answers` may start with `name` and `level`; a Refusal rejects the latest answer."""

    @abstractmethod
    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        """Ask for what is missing, or raise the level and say so."""


class System(Sheets, Rolls):
    """The least that a game is. It may also be `Building`, `Turns`, `Upkeep`, `Counters` and other parts."""

    tips: tuple[Tip, ...]
