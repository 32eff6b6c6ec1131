"""All that a game is waiting for. `/todo`, nudges and time limits read this one list, which is drawn from the state."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.play.core.context import Context
from bot.play.core.results import USUAL, Result
from bot.play.rolls import acting, contests, offers, pending
from rules.actors import riders
from rules.base.card import Offer
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import agreeing, bold, counted, listed
from rules.fights import moves, turns
from rules.fights.order import FOES
from rules.rolls.together import asks
from rules.rolls.together.contests import Challenge
from rules.state.actors import Actor, Figure
from rules.state.game import Fight
from rules.state.world import World

Default = Callable[[Context, list[Actor]], Result]


@dataclass(frozen=True)
class Wait:
    key: str  # the same for as long as it is the same wait
    what: str  # fit for anyone who can see its place
    actors: Sequence[Figure]  # with none, it waits on the GM
    offers: Sequence[Offer]  # the usual buttons, which work in its place
    # Its place is its fight's, or else its action's, or else wherever it first appeared.
    fight: Fight | None = None
    action: int = 0
    card: str = ""  # the record whose live card shows it
    default: Default | None = None  # what a time limit does for them
    is_turn: bool = False
    secret: bool = False  # each one's result is
    on_sheet: bool = False  # and so is known in every room, and is its owner's alone

    def users(self, world: World) -> list[int]:
        if self.on_sheet:
            return [actor.owner for actor in self.actors if actor.owner]
        each = [actor.players or world.game.gms for actor in self.actors] or [world.game.gms]
        return list(dict.fromkeys(user for users in each for user in users))

    @property
    def whom(self) -> str:
        return listed((actor.name for actor in self.actors), most=6) or "the GM"

    @property
    def timed(self) -> list[Figure]:
        """Those for whom a time limit acts. It never takes a turn of the GM's."""
        mine = [actor for actor in self.actors if not self.is_turn or (actor.players and not actor.foe)]
        return mine if self.default else []


Finder = Callable[[World], Iterable[Wait]]
_FINDERS: list[Finder] = []


def finds(finder: Finder) -> Finder:
    """It only reads, and so can `glance` at records in place of loading them."""
    _FINDERS.append(finder)
    return finder


def every(world: World) -> list[Wait]:
    return [wait for finder in _FINDERS for wait in finder(world)]


def find(world: World, key: str) -> Wait:
    if wait := next((wait for wait in every(world) if wait.key == key), None):
        return wait
    raise Refusal("That is no longer waiting. /todo shows what is.")


def turn_key(fight: Fight) -> str:
    return f"turn:{fight.moment}"


@finds
def _turns(world: World) -> Iterator[Wait]:
    for fight in world.fights:
        key, moment = turn_key(fight), fight.moment
        up = turns.to_act(world, fight)
        if up and fight.up == FOES:
            buttons = [Offer("Go", "go", (moment,), "main"), Offer("Moves", "moves", (moment,))]
            yield Wait(key, f"The foes' turn in round {fight.round}", [], buttons, fight)
        elif up:
            buttons = _turn_buttons(world, fight, up)
            yield Wait(key, f"A turn in round {fight.round}", up, buttons, fight, default=_pass, is_turn=True)


@finds
def endings(world: World) -> Iterator[Wait]:
    for fight in world.fights:
        if turns.won(world, fight) or turns.lost(world, fight):
            ending = Offer("End the fight", "end_fight", (fight.moment,), "main")
            yield Wait(f"end:{fight.id}", "The end of a fight that is decided", [], [ending], fight)


def _turn_buttons(world: World, fight: Fight, up: list[Actor]) -> list[Offer]:
    at = (fight.moment,)
    fitting = {
        Offer("Attack", "attack", at, "main"): world.has(Feature.ATTACKS),
        Offer("Moves", "moves", at): any(actor.foe for actor in up),
        Offer("Done", "done", at): True,
    }
    return [offer for offer, fits in fitting.items() if fits]


def _pass(context: Context, actors: list[Actor]) -> Result:
    world = context.world
    context.card.say(f"{agreeing((bold(actor.name) for actor in actors), 'passes', 'pass')} the turn")
    context.card.tone = "quiet"
    for actor in actors:
        fight = world.fight_of(actor)
        assert fight
        world.report_step("acted", fight, actor)
        turns.end_turn(world, fight, actor)
    return USUAL


@finds
def _defenses(world: World) -> Iterator[Wait]:
    for fight in (fight for fight in world.fights if fight.owed):
        victims = [world.present(id) for id in fight.owed]
        button = Offer("Defend", "defend", (fight.moment,), "main")
        what = f"A defense in round {fight.round}"
        yield Wait(f"defense:{fight.id}.{fight.round}", what, victims, [button], fight, default=defend)


@finds
def _moves(world: World) -> Iterator[Wait]:
    """Those that no fight lists among its attacks."""
    owed = {(victim, foe) for fight in world.fights for victim, foes in fight.owed.items() for foe in foes}
    coming: dict[str, dict[str, Actor]] = {}
    for victim in (world.present(one.id) for one in world.listed_characters if one.facing):
        for one in moves.facing(world, victim):
            if (victim.id, one.foe) not in owed:
                coming.setdefault(one.foe, {})[victim.id] = victim
    for id, victims in coming.items():
        foe, answer = world.present(id), moves.Moves.of(world).answer
        made = dict.fromkeys(one.move.name for victim in victims.values() for one in victim.facing if one.foe == id)
        what = f"A roll against {bold(listed(made))}" + (f", from {foe.name}" if foe.known else "")
        button = Offer(answer, "meet", (id,), "main")
        yield Wait(f"move:{id}", what, [*victims.values()], [button], world.fight_of(foe), default=_meeting(id))


def defend(context: Context, victims: list[Actor]) -> Result:
    for victim in victims:
        moves.stand_in(context.world, victim)
    context.card.offers += offers.for_moves(context.world)
    return USUAL


def _meeting(foe_id: str) -> Default:
    def meet(context: Context, victims: list[Actor]) -> Result:
        world = context.world
        for victim in victims:
            for one in moves.facing(world, victim):
                if one.foe == foe_id:
                    moves.meet(world, victim, one)
        context.card.offers += offers.for_moves(world)
        return USUAL

    return meet


@finds
def _asks(world: World) -> Iterator[Wait]:
    for call in world.records.glance(asks.KIND, asks.Ask):
        key = f"{asks.KIND}:{call.id}"
        left = asks.unanswered(world, call)
        # One from a file stays with the GM until they post it.
        if left and (call.action or key in world.meta.cards):
            secret = call.request.secret is not None
            button = Offer("Roll", "answer", (call.id, ""), "main")
            what, answer = asks.headline(call, covered=secret), _answering(call.id)
            yield Wait(key, what, left, [button], action=call.action, card=key, default=answer, secret=secret)


def _answering(id: str) -> Default:
    def answer(context: Context, actors: list[Actor]) -> Result:
        call = asks.find(context.world, id)
        assert call
        return [acting.attempt(context, actor, asks.request_for(context.world, call, actor)) for actor in actors][-1]

    return answer


@finds
def _contests(world: World) -> Iterator[Wait]:
    """To press is also to accept, so no time limit does it."""
    for key in world.records.keys(contests.OPEN):
        challenge = world.records.get(key, Challenge)
        assert challenge
        challenger, opponent = world.in_play(challenge.request.actor), world.in_play(challenge.answer.actor)
        if challenger and opponent:
            button = Offer("Roll", "contest", (key.partition(":")[2],), "main")
            what = f"A contest against {bold(challenger.name)}"
            if challenge.request.what and not challenge.request.secret:
                what += f" ({challenge.request.what})"
            yield Wait(key, what, [opponent], [button], action=challenge.action, card=key)


@finds
def _consents(world: World) -> Iterator[Wait]:
    for key in world.records.keys(pending.KIND):
        asked, id = world.records.get(key, pending.Pending), key.rpartition(":")[2]
        assert asked
        unwilling = [victim for victim in map(world.in_play, asked.unwilling) if victim]
        if unwilling and (actor := world.in_play(asked.request.actor)):
            deed = "an attack" if asked.request.kind == "attack" else asked.request.ability
            buttons = [Offer("Confirm", "consent", (id,), "danger"), Offer("Decline", "decline", (id,))]
            yield Wait(f"consent:{id}", f"Consent to {deed} by {bold(actor.name)}", unwilling, buttons)


@finds
def _conditions(world: World) -> Iterator[Wait]:
    """Those that a player's roll gives once the GM confirms them."""
    for key in world.records.keys(riders.KIND):
        waiting, action = world.records.get(key, riders.Waiting), int(key.partition(":")[2])
        assert waiting
        if victims := [victim.name for id in waiting.victims if (victim := world.actor(id)) and victim.known]:
            what = f"Whether {agreeing(victims, 'is', 'are')} {bold(waiting.rider.condition)}"
            yield Wait(key, what, [], [Offer("Confirm", "rider", (action,), "main")], action=action)


@finds
def _levels(world: World) -> Iterator[Wait]:
    for one in world.listed_characters:
        if one.levels_granted and one.owner:
            what = f"{counted(one.levels_granted, 'level')} to take"
            button = Offer("Level up", "levelup", (one.id,), "main")
            yield Wait(f"level:{one.id}", what, [one], [button], on_sheet=True)
