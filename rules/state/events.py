"""What happened in an action, as data. The log is written from it, and a replay is held to it."""

from typing import Literal

from rules.base.model import Model

EventKind = Literal[
    "harmed",
    "healed",
    "defeated",
    "gained",
    "progressed",
    "acted",
    "attacked",
    "moved_on",
    "dropped",
    "shared",
    "joined",
    # For a chapter's recap.
    "opened",
    "stood",
    "fought",
    "levelled",
    "earned",
    "found",
    "revealed",
    "ticked",
]

# Steps in a fight. A round is not reopened behind one.
TURN_STEPS: tuple[EventKind, ...] = ("acted", "attacked", "moved_on")
# What the table was told and played on. The rest may follow the past when that changes.
SETTLED: tuple[EventKind, ...] = (*TURN_STEPS, "joined", "dropped", "harmed")

_SENTENCES: dict[EventKind, str] = {
    "ticked": "{who} is at {amount}/{what}",
    "harmed": "{who} takes {amount} damage",
    "healed": "{who} regains {amount} hp",
    "defeated": "{who} is defeated",
    "gained": "{who}: {what}",
    "progressed": "{what} stands at {amount}",
    "attacked": "{who} attacks {what}",
    "dropped": "{who}'s attack on {what} is dropped",
}


class Event(Model):
    kind: EventKind
    who: str = ""  # a name, as it was then
    amount: int = 0  # for a step in a fight, its round
    what: str = ""

    @property
    def sentence(self) -> str:
        return _SENTENCES.get(self.kind, "").format(who=self.who, amount=self.amount, what=self.what)
