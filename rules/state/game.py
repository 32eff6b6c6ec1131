"""A game's own record, and its fights."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.base.model import Count, Model, Name, Number, Prose, Sparse
from rules.content import real_time
from rules.state.trace import OF_THE_FIGHT

MOST_GMS = 10
MOST_FIGHTS = 50
MOST_MACROS = 50  # for a person, and for a game
TIMERS = ("nudge", "time_limit")  # the settings that every game has

RealTime = Annotated[str, Field(max_length=100), AfterValidator(real_time.tidied)]


class Settings(Model):
    armor_stacks: Literal["off", "on"] = Field("off", description="Armor adds to the highest other bonus")
    penalties: Literal["add", "worst"] = Field("add", description="Penalties add up, or only the worst counts")
    # The default is for games that were stored or exported without it. A new game starts on `topic`.
    role_fit: Literal["topic", "highest"] = Field("highest", description="Which role an action roll adds")
    one_ability_per_round: Literal["on", "off"] = Field("on", description="In a fight, reactions included")
    heat: Literal["crew", "personal"] = Field("crew", description="Who carries Heat")
    auto_defend: Literal["off", "on"] = Field("off", description="Go rolls every defense at once")
    foe_stats: Literal["hidden", "shown"] = Field("hidden", description="Whether players see foes' numbers")
    hand_rolls: Literal["everyone", "gm", "nobody"] = Field("everyone", description="Who may enter physical dice")
    major_failure: int = Field(10, ge=1, le=100, description="A save missed by this much is a Major Failure")
    units: Literal["metric", "imperial"] = Field("metric", description="For distances and weights")
    nudge: RealTime = Field("off", description="Ping those who are waited on after this long")
    time_limit: RealTime = Field("off", description="Roll what is owed, or pass the turn, after this long")


class Game(Model):
    name: Name
    system: str
    home: int = 0  # the channel in which it began
    gms: list[int] = Field(default_factory=list, max_length=MOST_GMS)
    settings: Settings = Field(default_factory=lambda: Settings(role_fit="topic"))
    clock: Annotated[int, Field(ge=0)] = 0  # rounds of story time
    active: dict[int, str] = Field(default_factory=dict)  # user: character
    trackers: dict[str, Count] = Field(default_factory=dict)  # the crew's
    macros: dict[Name, Prose] = Field(default_factory=dict)  # shared saved rolls


class Meta(Model):
    """Outside the journal: numbers never run backwards, so an old button cannot reach a new thing."""

    serial: int = 0
    entries: int = 0  # `World.entries`, for a game whose journal is empty
    formerly: list[int] = Field(default_factory=list)  # its ids before large imports, which old buttons carry
    boards: dict[int, int] = Field(default_factory=dict)  # channel: message
    cards: dict[str, tuple[int, int]] = Field(default_factory=dict)  # record: its live card's channel and message


class Seat(Model):
    """One combatant's place in a fight. Rounds are kept by number, so an old undo cannot touch this one's turn."""

    group: str = ""
    total: Number | None = None
    kept: Sparse[bool] = False  # that total holds when the order is rolled again
    started: int = 0  # the round in which start-of-turn effects last ran
    done: int = 0  # the round in which the turn last ended
    acts: tuple[int, int] = (0, 0)  # round, actions taken in it
    forms: Sparse[list[list[str]]] = Field(
        default_factory=list
    )  # of each of those actions; none where it was no attack
    abilities: list[int] = Field(default_factory=list)  # the last rounds in which one was used
    owes: list[str] = Field(default_factory=list)  # of one who has left: the attackers still to defend against


class Fight(Model):
    id: str
    channel: int
    round: int = 1
    up: str = ""
    seats: dict[str, Seat] = Field(default_factory=dict)
    aims: dict[str, str] = Field(default_factory=dict)  # the GM's targets, foe: victim, or "" to hold back
    further_aims: dict[str, list[str]] = Field(default_factory=dict)  # of its second and later attacks
    aimed_moves: Sparse[dict[str, list[str]]] = Field(default_factory=dict)  # for each of its targets; "" is none
    launched: bool = False  # the foes have attacked this round
    owed: dict[str, list[str]] = Field(default_factory=dict)  # victim: attackers still to defend against
    left: dict[str, Seat] = Field(default_factory=dict)  # given up this round, and kept in case of a return

    @property
    def moment(self) -> str:
        """What a button was made for."""
        return f"{self.id}.{self.round}.{self.up}"

    def dice_of(self, purpose: str, actor_id: str) -> str:
        """The scope of dice that belong to this round, and not to the action that happens to roll them."""
        return f"{OF_THE_FIGHT}{purpose} {self.id}.{self.round} {actor_id}"
