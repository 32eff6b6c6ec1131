"""What happened in an action, as data. The log is written from it, and a replay is held to it."""

from collections import Counter
from typing import Literal

from rules.base.model import Model
from rules.base.text import listed

EventKind = Literal[
    "harmed",
    "dealt",  # damage to someone whom the bot does not know
    "taken_back",  # damage that a reaction has settled again
    "lingered",  # an effect does damage by itself
    "healed",
    "defeated",
    "afflicted",
    "recovered",
    "expired",
    "used",
    "gained",
    "progressed",
    "contributed",  # to a total that the roller may not know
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


class Event(Model):
    kind: EventKind
    who: str = ""  # a name, as it was then
    amount: int = 0  # for a step in a fight, its round
    what: str = ""

    @property
    def sentence(self) -> str:
        return "".join(sentences([self]))


MOST_NAMED = 30

# For one and for several, in the order in which they are told.
_SENTENCES: dict[EventKind, tuple[str, str]] = {
    "dropped": ("{who}'s attack on {what} is dropped", "the attacks of {who} on {what} are dropped"),
    "lingered": ("{what} hurts {who}",) * 2,
    "dealt": ("{amount} damage",) * 2,
    "harmed": ("{who} takes {amount} damage", "{who} take {amount} damage each"),
    "taken_back": ("{who} takes {amount} damage instead of {what}", "{who} take {amount} damage instead of {what}"),
    "healed": ("{who} regains {amount} hp", "{who} regain {amount} hp each"),
    "defeated": ("{who} is defeated", "{who} are defeated"),
    "recovered": ("{who} is no longer {what}", "{who} are no longer {what}"),
    "expired": ("{what} ends for {who}",) * 2,
    "afflicted": ("{who} is {what}", "{who} are {what}"),
    "gained": ("{who} gains {what}", "{who} gain {what}"),
    "progressed": ("{what} stands at {amount}",) * 2,
    "ticked": ("{who} is at {amount}/{what}",) * 2,
    "contributed": ("it adds {amount} to {what}",) * 2,
}


def sentences(events: list[Event]) -> list[str]:
    """For the log. Damage is added up for each person, and people with one fate share a sentence."""
    if not events:
        return []
    fates: dict[tuple[EventKind, int, str], dict[str, None]] = {}
    for event in _net(events):
        fates.setdefault((event.kind, event.amount, event.what), {})[event.who] = None
    used = {(event.who, event.what) for event in events if event.kind == "used"}
    return [
        wordings[len(people) > 1].format(who=listed(people, most=MOST_NAMED), amount=amount, what=what)
        for told, wordings in _SENTENCES.items()
        for (kind, amount, what), people in fates.items()
        # That an ability works on its user goes without saying.
        if kind == told and not (kind == "gained" and all((who, what) in used for who in people))
    ]


def _net(events: list[Event]) -> list[Event]:
    """With one amount of damage for each person. What a reaction gives back is no healing."""
    if not any(event.kind in ("harmed", "taken_back") for event in events):
        return events
    harm, before = Counter[str](), Counter[str]()
    for event in events:
        if event.kind in ("harmed", "taken_back"):
            (harm if event.kind == "harmed" else before)[event.who] += event.amount
    return [
        *(e for e in events if e.kind not in ("harmed", "taken_back") and not (e.kind == "healed" and e.who in before)),
        *(Event(kind="harmed", who=who, amount=amount) for who, amount in harm.items() if who not in before),
        *(Event(kind="taken_back", who=who, amount=harm[who], what=str(was)) for who, was in before.items()),
    ]
