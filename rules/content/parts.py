"""The closed set of things that an ability or a condition can do.

An amount is a dice formula over `LVL` (the level of the granting role) and `DIFF` (the target's Diff, a
character's total level, or the Diff of a condition's source).
"""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules import dice
from rules.base.errors import Refusal
from rules.base.model import Count, Model, Name, Prose, Sparse
from rules.base.text import plain

# A save is a defense roll too, so `defense` covers both. `reduction` lowers damage taken.
Kind = Literal["check", "save", "attack", "defense", "initiative", "resist", "damage", "reduction"]
D20_KINDS: tuple[Kind, ...] = ("check", "save", "attack", "defense", "initiative", "resist")
RESISTING_KINDS: tuple[Kind, ...] = ("check", "save", "defense")
# An unarmed attack is a melee attack too.
Form = Literal["melee", "ranged", "unarmed", "psychic", "hazard"]
Flag = Literal[
    "helpless",  # fails every defense roll
    "cannot_act",
    "cannot_dodge",
    "held",  # an action roll breaks free
    "no_magic",  # no spells, though other magic works
    "friendly",  # a foe does not pick the effect's source as its target, and it ends when the source does harm
    "wakes",  # ends on taking damage
    "breaks",  # ends when the bearer harms a creature with one of `traits`
]
MOST_PARTS = 12


def _formula(text: str) -> str:
    try:
        dice.formula(text, names=("LVL", "DIFF"))
    except Refusal as refusal:
        raise ValueError(plain(str(refusal))) from None
    return text


NUMBER_AS_TEXT = BeforeValidator(lambda v: str(v) if type(v) is int else v, json_schema_input_type=int | str)
Amount = Annotated[str, NUMBER_AS_TEXT, AfterValidator(_formula)]
Names = Annotated[list[Name], Field(max_length=40)]


class Span(Model):
    """A length of story time. The fields add up."""

    rounds: Amount = "0"
    minutes: Amount = "0"
    hours: Amount = "0"
    days: Amount = "0"
    weeks: Amount = "0"


# `standard` is LVL − Diff minutes and at least one round. `open` has no timer.
Lasts = Span | Literal["standard", "open"]


class Modify(Model):
    """Lasting: changes rolls. Each list that is not empty must have one entry that fits the roll."""

    do: Literal["modify"]
    on: list[Kind] = []  # empty: every d20 roll
    value: Amount = "0"
    keep: Literal["highest", "lowest"] | None = None  # roll the d20 twice
    topics: Names = []  # for `reduction`, damage types
    against: Sparse[Names] = []  # more topics, which count only on a roll that withstands them
    words: Sparse[Names] = []  # stand in for a topic where `what` holds one of them
    unless: Sparse[Names] = []  # topics on which it does not count
    forms: list[Form] = []
    traits: Names = []  # of the opponent
    conditions: Names = []  # of the opponent
    armor: bool = False  # counts as armor: takes a shield, and never adds to worn armor

    @model_validator(mode="after")
    def _against_are_topics(self) -> Self:
        self.topics = list(dict.fromkeys([*self.topics, *self.against]))
        return self

    @property
    def kinds(self) -> tuple[Kind, ...]:
        only_resists = self.against and set(self.topics) <= set(self.against)
        return tuple(self.on) or (RESISTING_KINDS if only_resists else D20_KINDS)


class State(Model):
    """Lasting: facts that the rules ask about."""

    do: Literal["state"]
    flags: list[Flag]
    traits: Names = []


class Immune(Model):
    """Lasting: suppresses these conditions, and raises a reminder on rolls with these topics."""

    do: Literal["immune"]
    conditions: Names = []
    topics: Names = []
    pauses: Sparse[bool] = False  # the conditions' timers stand still too


class Tick(Model):
    """Lasting: happens at the start of the bearer's turn."""

    do: Literal["tick"]
    every: Annotated[int, Field(ge=1, le=600)] = 1  # rounds
    damage: Amount | None = None
    type: Name | None = None  # of the damage
    save: bool = False  # a save against DIFF + 10 avoids this tick's damage
    heal: Amount | None = None
    lose_turn_on: Annotated[int, Field(ge=1, le=20)] | None = None  # a flat d20 at or over this
    remind: Prose = ""  # only said, and only in a fight


class Extra(Model):
    """Lasting: more in one turn."""

    do: Literal["extra"]
    attacks: Count = 0
    actions: Count = 0
    forms: list[Form] = []

    def fits(self, forms: Sequence[str]) -> bool:
        """Whether an action of these forms is an attack that it adds to."""
        return bool(forms) and (not self.forms or any(form in forms for form in self.forms))


class OnHit(Model):
    """Lasting: the bearer's hits give a condition for the standard duration."""

    do: Literal["on_hit"]
    condition: Name
    forms: list[Form] = []
    resist: bool = False


class Boost(Model):
    """Lasting: raises the bearer's later abilities of the same role."""

    do: Literal["boost"]
    levels: Count = 0
    doubles: Literal["range", "duration", "targets", "damage"] | None = None


class Guard(Model):
    """Lasting: meets an attack on the bearer.

    `block` stops one of `forms` or `topics`, or one described by one of `words`, and rerolls the defense against any
    other. `cover` sends the damage to whoever gave the effect. `decoy` lets each of the effect's uses stand in as a
    false target.
    """

    do: Literal["guard"]
    how: Literal["block", "cover", "decoy"]
    forms: list[Form] = []
    topics: Names = []
    words: Sparse[Names] = []


class Strike(Model):
    """Lasting: while it lasts, using the ability again makes one attack on each target for no role point."""

    do: Literal["strike"]
    damage: Amount
    bonus: Amount | None = None  # in place of the Attack Bonus
    form: Form = "ranged"
    at_once: bool = False  # the first use attacks too, and each later one takes the action


class Ask(Model):
    """Lasting: each of the effect's uses is a question that the GM answers."""

    do: Literal["ask"]


class Damage(Model):
    """One roll, which each target takes in full."""

    do: Literal["damage"]
    amount: Amount
    types: Names = []  # the user may pick one; the first is the default
    drain: bool = False  # the user heals what the target lost
    to: Literal["target", "self", "ally"] = "target"  # `ally`: the named target, or else the user's first companion


class Restore(Model):
    do: Literal["restore"]
    hp: Amount = "0"
    rp: Amount = "0"  # may be negative
    shared: bool = False  # the hit points are divided among the targets
    revive: bool = False  # works on the dead


class Inflict(Model):
    """Gives a condition for as long as the mode lasts."""

    do: Literal["inflict"]
    condition: Name
    wakes: bool = False  # damage ends it
    escape: Count | None = None  # a defense roll against this number breaks free


class Cure(Model):
    """Ends one thing on the target. The user picks it if there are several."""

    do: Literal["cure"]
    conditions: Names = []  # empty: any condition
    magic: bool = False  # instead ends someone else's spell or summoned creature, or one of `conditions`
    max_level: Amount | None = None  # of the thing's source


class Summon(Model):
    """Brings allied NPCs for as long as the mode lasts."""

    do: Literal["summon"]
    name: Name
    diff: Amount = "1"  # the most; the user may ask for less
    count: Amount = "1"
    hp: Amount | None = None
    traits: Names = []
    fights: bool = True


class Reborn(Model):
    """Makes a new sheet for a fallen target, with this many levels but no more than they had."""

    do: Literal["reborn"]
    levels: Amount


class Dismiss(Model):
    """Takes the target out of the game."""

    do: Literal["dismiss"]


class Craft(Model):
    """Makes an item. `potion` and `item` hold one of the user's abilities of the same role; `weapon` and `armor`
    raise a piece of their gear to `plus`; `dose` holds the lasting parts in `gives` for one hit."""

    do: Literal["craft"]
    makes: Literal["potion", "item", "weapon", "armor", "dose"]
    plus: Count = 0
    charges: Amount = "1"
    name: Name | None = None
    gives: list[Annotated[Modify | OnHit, Field(discriminator="do")]] = Field([], max_length=MOST_PARTS)


class Recharge(Model):
    """Gives one charge back to an item that the target holds."""

    do: Literal["recharge"]


class Test(Model):
    """A d20 + LVL roll of its own."""

    do: Literal["test"]
    tn: Count
    success: Prose
    failure: Prose


class Provoke(Model):
    """A foe gets a free attack on the user."""

    do: Literal["provoke"]


class Tell(Model):
    """A line on the card. Formulas in braces are worked out, dice too."""

    do: Literal["tell"]
    text: Prose


class RollTable(Model):
    """Rolls on a table of the pack. The row's effects fall on the user."""

    do: Literal["table"]
    table: Name


Lasting = Modify | State | Immune | Tick | Extra | OnHit | Boost | Guard | Strike | Ask
Instant = (
    Damage | Restore | Inflict | Cure | Summon | Reborn | Dismiss | Craft | Recharge | Test | Provoke | Tell | RollTable
)
LastingParts = Annotated[list[Annotated[Lasting, Field(discriminator="do")]], Field(max_length=MOST_PARTS)]
Parts = Annotated[list[Annotated[Lasting | Instant, Field(discriminator="do")]], Field(max_length=MOST_PARTS)]


class Outcome(Model):
    """Parts and how long the lasting ones stay. With `lasts` and no lasting part, it is a named timer."""

    effects: Parts = []
    lasts: Lasts | None = None
    uses: Amount | None = None  # it ends after counting on this many rolls, hits, questions or abilities

    @model_validator(mode="after")
    def _ends(self) -> Self:
        if self.lasts is None and self.uses is None and any(isinstance(part, Lasting) for part in self.effects):
            raise ValueError('a lasting effect needs `lasts` or `uses`; lasts = "open" has no timer')
        return self

    @property
    def one_shot(self) -> bool:
        """It does nothing but wait for one roll or one hit."""
        waits = bool(self.effects) and all(isinstance(part, Modify | Guard | OnHit) for part in self.effects)
        return waits and self.uses == "1" and self.lasts is None
