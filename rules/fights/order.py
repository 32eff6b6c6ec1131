"""The two ways to order a fight."""

from collections.abc import Iterable
from typing import Protocol

from rules.base.errors import Refusal
from rules.base.groups import stem
from rules.base.names import fold
from rules.base.text import listed
from rules.rolls import checks, d20
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor, Npc
from rules.state.game import Fight, Seat
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import Part, World

BEFORE, FOES, AFTER = "before", "foes", "after"
ACTS_FIRST = 15


class Order(Protocol):
    rerolls: bool  # every round

    def roll(self, world: World, fight: Fight, actors: list[Actor]) -> None:
        """Roll initiative for these, who have seats, and put them in their groups."""

    def place(self, world: World, fight: Fight, actor: Actor, total: int) -> None: ...

    def wait(self, world: World, fight: Fight, actor: Actor) -> str:
        """Put the turn off, and say until when."""

    def groups(self, world: World, fight: Fight) -> dict[str, list[Actor]]:
        """In the order in which they act."""

    def due(self, world: World, fight: Fight) -> list[Actor]:
        """Those whose moment it is, whether or not they have acted."""

    def title(self, group: str, members: list[Actor]) -> str: ...


def seated(world: World, fight: Fight) -> list[Actor]:
    return [actor for actor in map(world.actor, fight.seats) if actor is not None]


def in_sight(actors: Iterable[Actor]) -> list[Actor]:
    return [actor for actor in actors if actor.known]


def around(world: World, actor: Actor) -> list[Actor]:
    """Those in the actor's fight or, outside one, the party and the NPCs who are in none. The table knows them."""
    if fight := world.fight_of(actor):
        return in_sight(seated(world, fight))
    return in_sight(other for other in (*world.party, *world.npcs) if not world.fight_of(other))


def likely_target(world: World, actor: Actor) -> Actor | None:
    """The last one or, in a fight where that is no opponent standing, the first who is."""
    last = world.actor(actor.recent.target)
    if world.fight_of(actor):
        standing = [other for other in around(world, actor) if other.foe != actor.foe and not other.down]
        return last if last in standing else next(iter(standing), None)
    return last if last and last.known and not last.down else None


def _initiative(world: World, fight: Fight, actor: Actor) -> Roll:
    plan = Rolls.of(world).plan(world, actor, Request(kind="initiative", actor=actor.id))
    with world.in_passing(actor), world.rolling(scope=fight.dice_of("initiative", actor.id)):
        return checks.roll_and_spend(world, plan)


class ThreeGroups:
    """Those with 15 or more, then the foes, then the rest."""

    rerolls = True

    def roll(self, world: World, fight: Fight, actors: list[Actor]) -> None:
        for actor in actors:
            seat = fight.seats[actor.id]
            if seat.kept:
                seat.group = _group_of(seat.total or 0)
            elif actor.foe:
                seat.group = FOES
            elif not self._leader(fight, actor):
                made = _initiative(world, fight, actor)
                seat.total, seat.group = made.total, BEFORE if d20.judge(made, ACTS_FIRST) in _WON else AFTER
                self._reopen_for(fight, seat)

    def place(self, world: World, fight: Fight, actor: Actor, total: int) -> None:
        seat = fight.seats[actor.id]
        if self._leader(fight, actor) or (actor.foe and not seat.kept and seat.group == FOES):
            raise Refusal(
                f"{actor.name} rolls no initiative: foes act together, and a summons acts with its summoner."
                + (" With keep, a foe gets a place of its own." if actor.foe else "")
            )
        if actor.foe and not seat.kept:
            seat.total, seat.group = None, FOES
            world.card.note(f"{actor.name} acts with the other foes again.")
        else:
            seat.total, seat.group = total, _group_of(total)
            self._reopen_for(fight, seat)

    @staticmethod
    def _reopen_for(fight: Fight, seat: Seat) -> None:
        """Until the foes have gone, the first group takes a latecomer."""
        if seat.group == BEFORE and fight.up == FOES and not fight.launched and seat.done != fight.round:
            fight.up = BEFORE

    def wait(self, world: World, fight: Fight, actor: Actor) -> str:
        seat = fight.seats[self._leader(fight, actor) or actor.id]
        if seat.group != BEFORE or fight.up != BEFORE:
            raise Refusal(f"{actor.name} already acts after the foes. Press Done to pass.")
        seat.group = AFTER
        return "until after the foes"

    def groups(self, world: World, fight: Fight) -> dict[str, list[Actor]]:
        groups: dict[str, list[Actor]] = {BEFORE: [], FOES: [], AFTER: []}
        for actor in seated(world, fight):
            seat = fight.seats[self._leader(fight, actor) or actor.id]
            groups[FOES if actor.foe and not seat.kept else BEFORE if seat.group == BEFORE else AFTER].append(actor)
        return groups

    def due(self, world: World, fight: Fight) -> list[Actor]:
        groups = self.groups(world, fight)
        # Someone who joined the first group after it closed acts with the last.
        return groups[BEFORE] + groups[AFTER] if fight.up == AFTER else groups.get(fight.up, [])

    def title(self, group: str, members: list[Actor]) -> str:
        return {BEFORE: "Before the foes", FOES: "Foes", AFTER: "After the foes"}[group]

    @staticmethod
    def _leader(fight: Fight, actor: Actor) -> str | None:
        return actor.summoner if isinstance(actor, Npc) and actor.summoner in fight.seats else None


_WON = ("success", "critical")


def _group_of(total: int) -> str:
    return BEFORE if total >= ACTS_FIRST else AFTER


class TurnList:
    """One roll each, highest first. Like NPCs share a turn, and a tie goes to whoever was made first."""

    rerolls = False

    def roll(self, world: World, fight: Fight, actors: list[Actor]) -> None:
        for actor in actors:
            seat = fight.seats[actor.id]
            like = next((a for a in seated(world, fight) if fight.seats[a.id].group and _alike(a, actor)), None)
            if like:
                seat.group, seat.total = fight.seats[like.id].group, fight.seats[like.id].total
            else:
                seat.group, seat.total = actor.id, _initiative(world, fight, actor).total
        places = list(self.groups(world, fight))
        if _under_way(fight) and fight.up in places:
            for actor in actors:  # a latecomer whose place has gone by waits for the next round
                if fight.seats[actor.id].group in places[: places.index(fight.up)]:
                    fight.seats[actor.id].done = fight.round

    def place(self, world: World, fight: Fight, actor: Actor, total: int) -> None:
        group = fight.seats[actor.id].group
        for seat in fight.seats.values():
            if seat.group == group:
                seat.total = total
                if seat.done == fight.round != seat.started:  # a latecomer who was waiting for the next round
                    seat.done = 0
        if not _under_way(fight):
            fight.up = next(iter(self.groups(world, fight)))

    def wait(self, world: World, fight: Fight, actor: Actor) -> str:
        raise Refusal("A turn list has no waiting. Press Done, or have the GM move you with /init set.")

    def groups(self, world: World, fight: Fight) -> dict[str, list[Actor]]:
        groups: dict[str, list[Actor]] = {}
        for actor in sorted(seated(world, fight), key=lambda actor: _rank(fight.seats[actor.id])):
            groups.setdefault(fight.seats[actor.id].group, []).append(actor)
        return groups

    def due(self, world: World, fight: Fight) -> list[Actor]:
        return self.groups(world, fight).get(fight.up, [])

    def title(self, group: str, members: list[Actor]) -> str:
        return listed(dict.fromkeys(stem(actor.name) if len(members) > 1 else actor.name for actor in members))


def _under_way(fight: Fight) -> bool:
    return any(seat.started == fight.round for seat in fight.seats.values())


def _rank(seat: Seat) -> tuple[int, int]:
    """A group keeps its first member's id, and so its place in a tie, after that member has left."""
    return -(seat.total or 0), int(seat.group or 0)


def _alike(one: Actor, other: Actor) -> bool:
    if not (isinstance(one, Npc) and isinstance(other, Npc)):
        return False
    same_kind = fold(stem(one.name)) == fold(stem(other.name)) and one.ally == other.ally
    return same_kind and (one.initiative or one.bonus) == (other.initiative or other.bonus)


class Turns(Part):
    """For a game whose fights are not a plain turn list."""

    order: Order

    def stand_in(self, world: World, fight: Fight, actor: Actor) -> None:
        """Make the rolls that the fight waits on from someone who has gone away."""


def order_of(world: World) -> Order:
    return turns.order if (turns := Turns.find(world)) else TurnList()
