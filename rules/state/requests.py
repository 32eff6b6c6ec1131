"""What a player asked for, kept in the journal so that Again and Fix can ask for it once more."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.base.card import Choice
from rules.base.card import Secrecy as Secrecy
from rules.base.errors import Refusal
from rules.base.model import Count, Model, Number, Prose, Sparse
from rules.state.actors import Actor, Coming
from rules.state.effects import Rider

UNTRACKED = "someone else"  # as a target: one whom the bot does not know
Edge = Literal["advantage", "disadvantage", "2 extra rolls", "3 extra rolls"]


class Request(Model):
    """Names are as typed. A rule writes back the ones that it chose by default."""

    kind: Literal["dice", "check", "save", "attack", "defense", "initiative", "use"]
    actor: str = ""  # id
    what: Prose = ""  # for `dice`, the notation
    using: Prose = ""
    diff: Count | None = None
    tn: Prose = ""
    targets: Prose = ""  # or whom the roll is against
    opponents: list[str] = Field(default_factory=list)  # ids, in place of `targets`; one for each attack
    bonus: Prose = ""
    edge: Edge | None = None
    secret: Secrecy | None = None
    weapon: Prose = ""
    ability: Prose = ""  # the one used, or spent on an attack
    option: Prose = ""
    level: Count | None = None
    range: Literal["normal", "shooting"] | None = None
    form: Literal["melee", "ranged", "psychic", "hazard"] | None = None
    damage: Prose = ""
    condition: Prose = ""  # given by a failed defense
    inflicts: Sparse[Prose] = ""  # the condition that a success gives its target
    duration: Sparse[Prose] = ""  # of that
    moves: Sparse[list[Coming]] = Field(default_factory=list)  # those that it meets or, for an attack, makes
    mode: Literal["take 10", "passive", "choose to fail"] | None = None
    project: Prose = ""
    hope: Prose = ""
    source_level: Number | None = None
    topics: list[str] = Field(default_factory=list)  # beside those read from `what`
    dropped: list[str] = Field(default_factory=list)  # modifiers that the table ruled out
    ask: str = ""  # the call that it answers
    extra: bool = False  # a defense against an attack that is none of those owed
    agreed: list[str] = Field(default_factory=list)  # ids of other players' characters whose consent it has
    pushed: Sparse[bool] = False  # some of its dice are thrown again
    confirmed: bool = False
    by_gm: bool = False
    edited: bool = False

    @property
    def rider(self) -> Rider | None:
        if not self.inflicts:
            return None
        return Rider(condition=self.inflicts, duration=self.duration, source=self.actor, unconfirmed=not self.by_gm)


class Doubt(Refusal):
    """It can be done, but looks like a waste. The caller may confirm it."""


class Undecided(Refusal):
    """The request needs one more choice, which goes into `field`."""

    def __init__(
        self, question: str, field: Literal["targets", "option"], choices: list[Choice], most: int = 1
    ) -> None:
        super().__init__(question)
        self.field, self.choices, self.most = field, choices, most


@dataclass(frozen=True)
class Cost:
    """What a request takes from its actor's turn, and from whom it needs leave."""

    action: bool = False
    ability: bool = False
    forms: tuple[str, ...] = ()  # of the attack, if it is one
    victims: tuple[Actor, ...] = ()  # whom it would act on against their will
