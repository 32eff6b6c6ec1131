"""An NPC's moves: keeping them, choosing one, and making it. Each game says how its targets meet it."""

from abc import abstractmethod
from collections.abc import Mapping

from rules.actors import riders
from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.text import bold, counted, listed
from rules.content import durations
from rules.content.moves import MOST_MOVES, MOST_TARGETS, Move
from rules.dice.cup import Tape
from rules.fights import turns
from rules.fights.order import Turns, in_sight, seated
from rules.rolls.protocol import Rolls
from rules.state import standing_orders
from rules.state.actors import Actor, Coming, Npc
from rules.state.game import Fight
from rules.state.requests import Request
from rules.state.world import Part, World


class Moves(Part):
    """For a game in which NPCs have moves."""

    answer = "Save"  # on the button with which a player meets one

    @abstractmethod
    def meeting(self, world: World, foe: Npc, move: Move | None, victim: Actor) -> Request:
        """The roll, the victim's or the foe's, that settles a move on one target. None is a plain attack."""

    @abstractmethod
    def foes_go(self, world: World, fight: Fight) -> None:
        """The foes who are up follow their orders."""

    def await_answer(self, world: World, foe: Npc, victim: Actor) -> None:
        """A move is waiting on its victim's roll."""

    def usual_action(self, actor: Actor) -> Request:
        """What one of the party does in a rehearsal."""
        return Request(kind="attack", actor=actor.id)


def find(npc: Npc, typed: str) -> Move:
    if not npc.moves:
        raise Refusal(f"{npc.name} has no moves. /npc move gives it one.")
    return names.find(typed, ((move.name, move) for move in npc.moves), f"move of {npc.name}'s")


def named(npc: Npc, name: str) -> Move | None:
    return names.same(name, ((move.name, move) for move in npc.moves))


def teach(world: World, npc: Npc, move: Move) -> None:
    """It takes the place of one of the same name."""
    move.condition = riders.checked(world, move.condition, move.duration)
    if earlier := named(npc, move.name):
        npc.moves[npc.moves.index(earlier)] = move
        if left := min(npc.recharging.pop(earlier.name, 0), move.every if move.every > 1 else 0):
            npc.recharging[move.name] = left
    elif len(npc.moves) >= MOST_MOVES:
        raise Refusal(f"{npc.name} already has {MOST_MOVES} moves, which is the most. Take one away with remove.")
    else:
        npc.moves.append(move)


def forget(npc: Npc, move: Move) -> None:
    npc.moves.remove(move)
    npc.recharging.pop(move.name, None)


def reach(move: Move | None) -> int:
    if move is None:
        return 1
    return MOST_TARGETS if move.targets == "all" else move.targets


def repeats(move: Move | None) -> bool:
    """Whether a foe goes on making it with its further attacks."""
    return move is None or (move.every == 1 and move.targets == 1)


def is_ready(npc: Npc, move: Move) -> bool:
    return move.name not in npc.recharging


def ready_when(world: World, npc: Npc, move: Move) -> str:
    left, fight = npc.recharging[move.name], world.fight_of(npc)
    if fight:
        return f"in round {fight.round + left}, {counted(left, 'round')} from now"
    return f"in {durations.spoken(left)} of story time"


def check_ready(world: World, npc: Npc, move: Move) -> None:
    if not is_ready(npc, move):
        way = "" if world.fight_of(npc) else " /time pass lets it go by."
        raise Refusal(f"{npc.name}'s {move.name} is not ready. It will be {ready_when(world, npc, move)}.{way}")


def check_targets(npc: Npc, victims: list[Actor]) -> None:
    if npc in victims:
        raise Refusal(f"{npc.name} cannot be their own target.")
    if unseen := [victim.name for victim in victims if victim.concealed]:
        raise Refusal(f"{unseen[0]} is hidden, and the attack would be in the open. Use /npc reveal first.")


def check_reach(npc: Npc, move: Move, victims: list[Actor], uses: int = 1) -> None:
    if len(victims) > reach(move) * uses:
        most = counted(reach(move), "target")
        raise Refusal(f"{npc.name}'s {move.name} reaches {most}, and {len(victims)} are named.")


def gist(world: World, npc: Npc, move: Move) -> str:
    """Its numbers, for the GM."""
    facts = [
        move.kind or "",
        f"{move.damage} damage" if move.damage else "no damage" if move.condition else "its usual damage",
        move.condition + (f" ({move.duration})" if move.duration else ""),
        "" if move.targets == 1 else f"{move.targets} targets",
        f"once in {move.every} rounds" if move.every > 1 else "",
        "" if is_ready(npc, move) else f"ready {ready_when(world, npc, move)}",
    ]
    return " · ".join(filter(None, facts))


def describe(world: World, npc: Npc) -> list[str]:
    return [f"{bold(move.name)}: {gist(world, npc, move)}" for move in npc.moves]


def opponents(world: World, npc: Npc) -> list[Actor]:
    """Those of the other side who are standing: in its fight or, outside one, the party."""
    fight = world.fight_of(npc)
    near = seated(world, fight) if fight else [member for member in world.party if not world.fight_of(member)]
    return [other for other in in_sight(near) if other.foe != npc.foe and not (other.down or other.absent)]


def coming(foe: Npc, move: Move) -> Coming:
    return Coming(foe=foe.id, move=move.model_copy())


def spend(world: World, npc: Npc, move: Move | None) -> None:
    """Its condition may have come from a file, or gone with a pack. That is for the GM to see, and not its target."""
    if move:
        with within(f"{npc.name}'s {move.name}"):
            riders.checked(world, move.condition, move.duration)
    if move and move.every > 1:
        npc.recharging[move.name] = move.every


def unasked(world: World, victim: Actor) -> bool:
    """Whether the bot rolls for them without a press."""
    if isinstance(victim, Npc) or not turns.able(victim):
        return True
    return world.game.settings.auto_defend == "on" or standing_orders.of(world.records, victim).defend


def stand_in(world: World, victim: Actor) -> None:
    """Make the rolls that attacks and moves already wait on."""
    if (fight := world.fight_of(victim)) and (game := Turns.find(world)):
        game.stand_in(world, fight, victim)
    for one in facing(world, victim):
        meet(world, victim, one)


def make(
    world: World, foe: Npc, move: Move | None, victims: list[Actor], entered: Mapping[str, Tape] | None = None
) -> None:
    """Settle it on each target, or leave it for a player to meet. `entered`: dice from the table, by target."""
    game, card = Moves.of(world), world.card
    world.reveal(foe)
    if move:
        card.say_and_log(f"{bold(foe.name)} uses {bold(move.name)} on {listed(victim.name for victim in victims)}")
    spend(world, foe, move)
    waiting = []
    for victim in victims:
        if fight := world.fight_of(foe):
            world.report_step("attacked", fight, foe, victim.name)
        request = game.meeting(world, foe, move, victim)
        at_once = request.actor == foe.id or bool(entered) or unasked(world, victim)
        if move and request.actor == victim.id:
            # A roll meets the foe's first move that waits, and an older one may be there.
            victim.facing.insert(0 if at_once else len(victim.facing), coming(foe, move))
            game.await_answer(world, foe, victim)
        if at_once:
            roll(world, request, (entered or {}).get(victim.id))
        else:
            waiting.append(victim)
            card.pings |= dict.fromkeys(victim.players or world.game.gms, game.answer.lower())
    if waiting:
        card.say(f"Waiting on {listed(bold(victim.name) for victim in waiting)} to {game.answer.lower()}.")
        card.offer(game.answer, "meet", foe.id, style="main")
        card.tone = "bad"


def roll(world: World, request: Request, tape: Tape | None = None) -> None:
    actor, deed = world.present(request.actor), world.deed(request)
    Rolls.of(world).prepare(world, actor, deed.request)
    with world.performing(deed, tape) as cup:
        Rolls.of(world).perform(world, actor, deed.request)
    world.card.footer += cup.unused if tape else []


def facing(world: World, victim: Actor) -> list[Coming]:
    """The moves that still wait on them. One is dropped if its maker falls first."""
    return [one for one in victim.facing if (foe := world.actor(one.foe)) and not foe.down]


def meet(world: World, victim: Actor, one: Coming) -> None:
    roll(world, Moves.of(world).meeting(world, maker(world, one), one.move, victim))


def maker(world: World, one: Coming) -> Npc:
    foe = world.present(one.foe)
    assert isinstance(foe, Npc), "only NPCs have moves"
    return foe
