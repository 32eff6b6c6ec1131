"""All that an action drew on besides the game itself, so that it can be made again and come out the same."""

from pydantic import Field

from rules.base.model import Model
from rules.dice.cup import Tape
from rules.state.requests import Request
from rules.state.rolls import Roll

# Starts the name of dice that belong to a moment of the fight, whichever action reaches that moment.
OF_THE_FIGHT = "@"
# A rule fills these in where they were left out. In a replay the choice stands, though its default has changed.
_CHOSEN = ("targets", "weapon", "option")


class Deed(Model):
    """One character's roll within an action: the unit that Fix changes."""

    request: Request
    fields: list[str] = Field(default_factory=list)  # all that Fix may change; empty: whatever the game offers
    fixed: list[str] = Field(default_factory=list)  # those that it has changed
    ruled: list[str] = Field(default_factory=list)  # of those, the GM's
    slot: str = Field("", exclude=True)
    typed_answer: bool = Field(False, exclude=True)  # to a call, whose button was not pressed
    rolls: list[Roll] = Field(default_factory=list, exclude=True)

    def again(self, request: Request) -> "Deed":
        kept = self.request.model_copy(deep=True)
        changes = {name: getattr(kept, name) for name in (*_CHOSEN, *self.fixed)}
        return Deed(request=request.model_copy(update=changes), fixed=self.fixed, ruled=self.ruled)


class Trace(Model):
    ids: list[str] = Field(default_factory=list)
    tapes: dict[str, Tape] = Field(default_factory=dict)
    deeds: dict[str, Deed] = Field(default_factory=dict)  # by slot: the actor's id, then `id.2` for their second
