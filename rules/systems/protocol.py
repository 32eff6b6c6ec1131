"""All that the rest of the bot knows about a system."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from rules.card import Blank, Choice
from rules.checks import Plan
from rules.fights.order import Order
from rules.requests import Cost, Request
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.world import World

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


class System(Protocol):
    key: str
    title: str
    order: Order
    rerolls_ties: bool  # in a contest
    # What the system has no use for, and what to use instead. Keys: `rp`, `check mode`, or `* diff` in any command,
    # and `take 10` or `choose to fail` for those buttons.
    lacks: Mapping[str, str]
    settings: tuple[str, ...]
    labels_conditions: bool  # a condition may be any word, and does nothing by itself
    example_name: str
    tips: tuple[str, ...]  # the lines of /help that teach its rolls

    def example(self, world: World) -> Character: ...

    def quick(self, world: World, calling: str, level: int) -> Character:
        """A legal character of this role or class, named after it."""

    def build(self, world: World, answers: Answers) -> Step | Character:
        """The builder. `answers` may start with `name` and `level`; a Refusal rejects the latest answer."""

    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        """Ask for what is missing, or raise the level and say so."""

    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        """Change one of `words("field")`, and say what changed."""

    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        """From the keys of a file that are the system's own, with full hit points."""

    def write_sheet(self, world: World, character: Character) -> dict[str, Any]: ...

    def summary(self, world: World, character: Character) -> str:
        """One line: `Fighter 5, Rogue 2 · 7/7 role points`."""

    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        """The system's sections of a sheet, or an NPC's numbers."""

    def values(self, actor: Actor) -> dict[str, int]:
        """For `@attack` and the like."""

    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        """For autocomplete: `what`, `using`, `tn`, `weapon`, `quick`, `field`."""

    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        """Whether text that is not dice holds a topic, a role or an ability score."""

    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        """`number` ends a foe's entry in `/init start`."""

    def target_number(self, request: Request) -> int | None:
        """What its `tn` or `diff` means here."""

    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        """The d20 roll that a request would make. Changes nothing but the request."""

    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        """Check a request before any of it happens."""

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        """The part of a request that Fix leaves standing."""

    def perform(self, world: World, actor: Actor, request: Request) -> None:
        """Roll, apply the result, and say it on the card."""

    def fixable(self, request: Request) -> list[Blank]:
        """Up to four fields of a request that Fix offers to change."""

    def tick(self, world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
        """An effect's per-turn parts: at the start of a turn, or over `rounds` outside a fight. False: turn lost."""

    def finish_work(self, world: World, worker: Actor, spell: Spell) -> None: ...
