"""A roll with its reasons, and a blow that can still be answered."""

from typing import Literal

from pydantic import Field

from rules.base.model import Model, Sparse
from rules.base.names import spelling
from rules.content.parts import Form
from rules.dice.cup import Tape
from rules.state.effects import Effect, Rider

RollKind = Literal["dice", "check", "save", "attack", "defense", "damage", "resist", "initiative", "rest", "table"]
Result = Literal["success", "failure", "critical", "fumble", "major_failure", "tie", "partial"]
ModifierKind = Literal["sheet", "gear", "condition", "ability", "effect", "favor", "hope", "typed", "situation"]
Verdict = Literal["applied", "beaten", "waiting", "dropped"]
SUCCESSES: tuple[Result, ...] = ("success", "critical", "partial")


class Modifier(Model):
    source: str  # its name, for people to read
    kind: ModifierKind = "sheet"
    id: str = ""  # within its kind. One thing never counts twice
    value: int = 0
    formula: str = ""  # with dice; `value` is what they came to
    dice: int = 0  # more d20s: keep the highest or, if negative, the lowest
    # Where only the highest bonus counts, `base` adds all the same.
    group: Literal["base", "bonus", "armor"] = "bonus"
    on_tn: bool = False  # the opponent's, so it moves the target number
    toward: Sparse[str] = ""  # the number, such as a pool's size, that it goes into in place of the total
    personal: bool = False  # counts only against this opponent
    verdict: Verdict = "applied"
    why: str = ""  # what beat it, the topic that it waits on, or why it is the base
    topics: list[str] = Field(default_factory=list)  # any of which would end its wait
    spends: tuple[str, str] | None = None  # bearer and effect, if counting uses it up

    def model_post_init(self, _: object) -> None:
        self.id = self.id or spelling(self.source)

    @property
    def applied(self) -> bool:
        return self.verdict == "applied"

    @property
    def unrolled(self) -> bool:
        """It counts, and its dice are still to be rolled."""
        return bool(self.formula) and self.applied and not self.value


class Roll(Model):
    kind: RollKind
    character: str | None = None
    dice: list[int] = Field(default_factory=list)
    sides: list[int] = Field(default_factory=list)  # of each face
    entered: int = 0  # how many of the first faces came by hand
    natural: int | None = None
    base: int = 0  # before modifiers
    detail: str = ""  # how `base` came about
    total: int = 0
    base_tn: int | None = None
    tn: int | None = None
    hidden_tn: bool = False
    veiled: bool = False  # a hidden foe's own roll: players learn only the outcome
    naturals: bool = False  # a 20 always succeeds and a 1 always fails
    outcome: Result | None = None
    band: Sparse[str] = ""  # the outcome's name, where the game gives it one
    rethrown: Sparse[bool] = False  # an edge throws all its dice again
    modifiers: list[Modifier] = Field(default_factory=list)
    topics: list[str] = Field(default_factory=list)
    implied: list[str] = Field(default_factory=list)  # those of its topics that go without saying
    unread: bool = False  # it was described, and no topic was recognised

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES


class Exchange(Model):
    """A roll, a hit, or both, kept so that a reaction can change the result."""

    id: str = ""
    attacker: str | None = None
    victim: str | None = None
    roller: str | None = None
    roll: Roll | None = None
    forms: list[Form] = Field(default_factory=list)
    types: list[str] = Field(default_factory=list)  # of the damage
    damage: str = ""  # the formula, rolled once there is a hit
    boosts: list[Modifier] = Field(default_factory=list)  # on the damage
    harm: Roll | None = None
    held: Sparse[Tape | None] = None  # the damage dice of a miss, in case a reaction makes it a hit
    cuts: list[Modifier] = Field(default_factory=list)  # on what the victim takes
    blocked: bool = False
    taker: str | None = None  # who took it in the victim's place
    condition: str = ""  # given unless the defense succeeds
    level: int = 0  # of its source
    move: Sparse[str] = ""  # the name of the NPC's move that it is
    rider: Rider | None = None  # given if the roll goes the attacker's way
    given: str | None = None  # the effect that it became
    displaced: Effect | None = None  # the same condition, shorter, whose place it took
    woke: Effect | None = None  # the sleep that it ended
    ended: Sparse[list[Effect]] = Field(default_factory=list)  # all that its damage ended on whoever took it
    dealt: int = 0
    lost: int = 0
    spare: int = 0  # what a fallen victim did not need
    round: int = 0
    action: int = 0  # the one that made it
    answered: list[str] = Field(default_factory=list)  # abilities already used on it
