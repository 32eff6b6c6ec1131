"""Playing a fight to its end with nobody at the table: the game's own rules, plain attacks and the foes' moves."""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from functools import cached_property
from typing import Any

from pydantic import Field

from rules import dice
from rules.actors import gear
from rules.base.card_parts import CELLS, bar
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import Model
from rules.base.text import agreeing, bold, counted
from rules.content.shelves import Content
from rules.fights import turns
from rules.fights.moves import Moves
from rules.rolls.protocol import Rolls
from rules.state.actors import Actor, Character, Figure, Npc
from rules.state.game import Fight, Game
from rules.state.stored.records import Records
from rules.state.world import Rulebook, World

MOST_ROUNDS = 50
MOST_COMBATANTS = 40
_CHANNEL = 0


class Tally(Model):
    fights: int = 0
    won: int = 0
    lost: int = 0
    rounds: Counter[int] = Field(default_factory=Counter)  # of those that were decided
    dropped: Counter[str] = Field(default_factory=Counter)  # by name

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.won += other.won
        self.lost += other.lost
        self.rounds.update(other.rounds)
        self.dropped.update(other.dropped)


class _Copy(World):
    """One fight that nobody reads, undoes or joins. So it keeps no trace, and looks each thing up only once."""

    attended = False

    def __init__(self, records: Records, source: dice.Source, systems: Mapping[str, Rulebook]) -> None:
        super().__init__(records, source, systems)
        self.cast: dict[str | None, Actor] = {actor.id: actor for actor in self.actors}

    @cached_property
    def game(self) -> Game:
        return super().game

    @cached_property
    def system(self) -> Rulebook:
        return super().system

    @cached_property
    def content(self) -> Content:
        return super().content

    @cached_property
    def party(self) -> list[Character]:
        return super().party

    def fight_of(self, actor: Figure) -> Fight | None:
        fight = self.records.get(f"fight:{_CHANNEL}", Fight)
        return fight if fight and actor.id in fight.seats else None

    def actor(self, id: str | None) -> Actor | None:
        return self.cast.get(id)

    def find_all(self, typed: str) -> list[Actor]:
        return [actor for actor in self.cast.values() if actor.name == typed] or super().find_all(typed)

    def remove(self, actor: Actor) -> None:
        super().remove(actor)
        del self.cast[actor.id]

    def report(self, *_: Any, **__: Any) -> None:
        pass

    def rolling(self, *_: Any, **__: Any) -> Any:
        return nullcontext(self.dice)

    performing = in_passing = rolling


def stage(world: World, everyone: list[Actor]) -> dict[str, str]:
    """The records of a game that holds only these. It spoils the world, which must be one that is not saved."""
    if len(everyone) > MOST_COMBATANTS:
        raise Refusal(f"Odds are for at most {MOST_COMBATANTS} combatants, and that makes {len(everyone)}.")
    if endless := [actor.name for actor in everyone if not actor.max_hp]:
        way = "Set them with /hp or /npc edit"
        raise Refusal(f"{agreeing(endless, 'has', 'have')} no hit points, and so can never drop. {way}.")
    if not world.has(Feature.DIFF) and (harmless := [actor.name for actor in everyone if not _does_harm(actor)]):
        world.card.note(f"{agreeing(harmless, 'has', 'have')} no damage dice, and so did no harm.")
    world.game.settings.auto_defend = "on"
    for actor in everyone:
        actor.facing = []
        world.reveal(actor)
    world.records.checkpoint()
    kept = {"game", "meta", *world.records.keys("pack")}
    kept |= {f"{'npc' if isinstance(actor, Npc) else 'character'}:{actor.id}" for actor in everyone}
    return {key: text for key, text in world.records.snapshot().items() if key in kept}


def _does_harm(actor: Actor) -> bool:
    if isinstance(actor, Npc):
        return bool(actor.damage) or any(move.damage for move in actor.moves)
    return any(item.damage for item in gear.weapons(actor))


def play(records: Mapping[str, str], source: dice.Source, systems: Mapping[str, Rulebook], tally: Tally) -> None:
    """One fight among all who are in those records."""
    world = _Copy(Records(records), source, systems)
    everyone = world.actors
    fight = turns.start(world, _CHANNEL, everyone)
    party = [actor for actor in everyone if not actor.foe]
    fallen: set[str] = set()
    last_round = 1
    while fight.round <= MOST_ROUNDS and not (turns.won(world, fight) or turns.lost(world, fight)):
        last_round = fight.round
        _step(world, fight)
        fallen |= {actor.name for actor in party if actor.down}
    tally.fights += 1
    if fight.round <= MOST_ROUNDS:
        tally.lost += turns.lost(world, fight)
        tally.won += not turns.lost(world, fight)
        tally.rounds[last_round] += 1
    for actor in party:
        tally.dropped[actor.name] += actor.name in fallen


def _step(world: World, fight: Fight) -> None:
    up = turns.waiting(world, fight)
    if not up:
        turns.advance(world, fight)
    elif up[0].foe:
        Moves.of(world).foes_go(world, fight)
    else:
        for actor in up:
            _take_turn(world, fight, actor)


def _take_turn(world: World, fight: Fight, actor: Actor) -> None:
    """As the Attack button does, for as long as the turn lasts."""
    rolls, seat = Rolls.of(world), fight.seats[actor.id]
    while seat.done != fight.round and not turns.won(world, fight) and turns.begin_turn(world, fight, actor):
        request = Moves.of(world).usual_action(actor)
        try:
            cost = rolls.cost(world, actor, request)
            turns.take_action(world, fight, actor, cost)
            rolls.prepare(world, actor, request)
            rolls.perform(world, actor, request)
        except Refusal:  # the rules allow them no attack just now
            turns.end_turn(world, fight, actor)


def describe(tally: Tally) -> tuple[str, list[str]]:
    """A headline, and the lines under it."""

    def share(count: int) -> str:
        """Never 0% or 100% for what did, or did not, happen at least once."""
        percent = round(100 * count / tally.fights)
        return f"{min(max(percent, 1), 99) if 0 < count < tally.fights else percent}%"

    lines = []
    if lengths := sorted(tally.rounds.elements()):
        tenth = len(lengths) // 10
        usual = f"most take {lengths[tenth]} to {lengths[-1 - tenth]}" if lengths[tenth] < lengths[-1 - tenth] else ""
        mean = f"A fight lasts {bold(f'{sum(lengths) / len(lengths):.1f} rounds')} on average"
        lines.append("; ".join(filter(None, [mean, usual])) + ".")
    if undecided := tally.fights - tally.won - tally.lost:
        lines.append(f"{share(undecided)} were still undecided after {MOST_ROUNDS} rounds.")
    for name, count in tally.dropped.items():
        lines.append(f"{bar(count * CELLS, tally.fights * CELLS, 'strain')} {name} drops in {bold(share(count))}")
    return f"The party wins {bold(share(tally.won))} of {counted(tally.fights, 'fight')}", lines
