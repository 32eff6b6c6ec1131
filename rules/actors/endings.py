"""A duration as it is typed: a length of time, dice, or an event. And ending effects when their event comes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil

from rules import dice
from rules.actors import effects
from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.content import durations
from rules.content.parts import Modify
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect, Until
from rules.state.game import Fight
from rules.state.rolls import RollKind
from rules.state.world import World

_LEAD = r"(?:(?:until|till|til|for) )?"
_SCENE = re.compile(
    rf"{_LEAD}(?:(?:the )?(?:end|rest) of )?(?:the |this |one |1 )?(?:scene|fight|combat|encounter)(?: ends?)?"
)
_ROLL = re.compile(rf"{_LEAD}(?:(?:the|my|your|his|her|its|their) )?next (roll|attack|defen[sc]e)(?: roll)?")
_TURN = re.compile(rf"{_LEAD}(?:(?:the )?(?:start|beginning) of )?(?:(.+?)(?:['’‘`´]s?)? )??next turn")
_BEARER = ("", "the", "my", "your", "his", "her", "their")
_SOURCE = "its"
_EVENTS: dict[RollKind, str] = {"attack": "attack", "defense": "defense", "save": "defense"}


@dataclass(frozen=True)
class Duration:
    """With neither, the effect lasts as it usually does."""

    rounds: int | None = None
    until: Until | None = None

    @property
    def scope(self) -> str:
        """The rolls that a bonus is for, where nothing else says."""
        return {"attack": "attack", "defense": "defense, save"}.get(self.until.event, "") if self.until else ""

    def limit(self, effect: Effect) -> Effect:
        if self.rounds or self.until:
            effect.rounds, effect.until = self.rounds, self.until and self.until.model_copy()
        return effect

    def condition(self, world: World, name: str, level: int | None = None) -> Effect:
        """Its usual length is not rolled where another is given."""
        return self.limit(effects.named_condition(world, name, 1 if self.until else self.rounds, level))


def check(world: World, typed: str) -> None:
    """For a duration that is kept for later. No die is rolled, and nobody is looked for."""
    if typed and not (_event(world, typed) or durations.with_dice(typed)):
        _plain_length(typed)


def read(world: World, typed: str, source: Actor | None = None) -> Duration:
    """Any dice are rolled now. `source` is the one whose move or blow gives the effect."""
    if not typed:
        return Duration()
    if until := _event(world, typed):
        awaited = _awaited(world, until.name, source) if until.event == "turn" else None
        if awaited and awaited.concealed and source is None:  # a move lands in a player's action, and names nobody
            raise Refusal(f"{awaited.name} is hidden, and the effect would name it. Give a length, such as 1 round.")
        until.who = awaited.id if awaited else ""
        until.name = awaited.name if awaited and awaited.known else ""  # its bearer can read it
        return Duration(until=until)
    return Duration(length(world, typed) if durations.with_dice(typed) else _plain_length(typed))


def length(world: World, typed: str) -> int:
    """Rounds in `10 min` or `1d4 hours`."""
    rolled = durations.with_dice(typed)
    if rolled is None:
        return durations.parse(typed)
    formula, unit = rolled
    with world.rolling(scope="duration"):
        result = dice.evaluate(formula, world.dice)
        world.log_dice("dice", None, result)
    rounds = min(max(ceil(result.total * unit), 1), durations.LONGEST)
    world.card.note(f"{result.detail} makes it {durations.spoken(rounds)}.")
    return rounds


def _plain_length(typed: str) -> int:
    try:
        return durations.parse(typed)
    except Refusal as refusal:
        others = "1d4 rounds, end of scene, next roll, next attack, next defense, or until Ogre's next turn"
        raise Refusal(f"{refusal} An effect can also last {others}.") from None


def _event(world: World, typed: str) -> Until | None:
    """A turn's `name` is still as typed."""
    text = " ".join(typed.lower().split()).rstrip(".")
    if _SCENE.fullmatch(text):
        return Until(event="scene")
    if roll := _ROLL.fullmatch(text):
        if roll[1] == "attack":
            world.require(Feature.ATTACKS)
        return Until.model_validate({"event": roll[1].replace("defence", "defense")})
    if turn := _TURN.fullmatch(text):
        if re.match(r"(the )?end of\b", turn[1] or ""):
            raise Refusal("An effect can end as a turn starts, as in until Ogre's next turn, or after 1 round.")
        return Until(event="turn", name=turn[1] or "")
    return None


def _awaited(world: World, typed: str, source: Actor | None) -> Actor | None:
    """None: the bearer. A move was written earlier, so its name may be a copy's original, or nobody's by now."""
    if typed in _BEARER:
        return None
    if typed == _SOURCE:
        return source
    if source is None:
        return world.find(typed)
    if names.matches(typed, [(source.name, source), (groups.stem(source.name), source)]):
        return source
    # An NPC's move is the GM's word, whoever rolls against it, and introduces nobody.
    known = [(one.name, one.id) for one in world.listed] if isinstance(source, Npc) else world.nameable(typed)
    found = names.matches(typed, known)
    if len(found) == 1:
        return world.present(found[0][1])
    world.card.note(f"Its duration names no one person, so it lasts until {source.name}'s next turn.")
    return source


def _end(world: World, bearer: Actor, is_over: Callable[[Effect, Until], bool]) -> str:
    """Gives the line that says so."""
    over = [effect for effect in bearer.effects.values() if effect.until and is_over(effect, effect.until)]
    if not over:
        return ""
    with world.in_passing(bearer):
        for effect in over:
            effects.end(world, bearer, effect)
            if not effect.condition:
                world.report("expired", bearer, what=effect.name)
    return effects.ended_line(bearer, [effect.name for effect in over]) if bearer.known else ""


def after_roll(
    world: World, actor: Actor | None, kind: RollKind, *, rolled: bool = True, among: set[str] | None = None
) -> None:
    """Once a roll and its damage are settled. `rolled` is false for someone whose AC was the target.

    `among` holds the ids of the effects from before the roll, where it may itself have given one.
    """

    def is_over(effect: Effect, until: Until) -> bool:
        if among is not None and effect.id not in among:
            return False
        if until.event != "roll":
            return until.event == _EVENTS.get(kind)
        if not rolled:
            return any(isinstance(part, Modify) and part.on == ["defense"] for part in effect.parts)
        return not effect.for_one_roll

    if actor and actor.effects and kind != "initiative":
        world.card.note(_end(world, actor, is_over))


def at_turn(world: World, fight: Fight, starting: Iterable[str], bearers: Iterable[Actor]) -> None:
    """The turn of those with these ids has come."""
    ids = set(starting)
    for bearer in bearers:
        if bearer.effects and (
            line := _end(world, bearer, lambda _, until: until.who in ids and until.round <= fight.round)
        ):
            world.card.news.append(line)


def at_rounds_end(world: World, fight: Fight, bearer: Actor) -> None:
    """Nothing waits for ever on the turn of someone who is not in the fight."""
    turns = [effect.until for effect in bearer.effects.values() if effect.until and effect.until.event == "turn"]
    at_turn(world, fight, (until.who for until in turns if until.who not in fight.seats), [bearer])


def at_scenes_end(world: World, bearer: Actor) -> str:
    """Gives the line that says what ended."""
    return _end(world, bearer, lambda _, until: until.event in ("scene", "turn"))
