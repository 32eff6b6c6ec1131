"""One game as a rule sees it: its state, its content, its dice, and the card on which to say what happened."""

from abc import ABC
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar, Self, TypeVar

from rules import dice
from rules.base import names
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import LONGEST_NAME
from rules.content.packs import Pack
from rules.content.shelves import Content, content_of
from rules.dice.cup import Cup, Tape
from rules.state import finding, standing_orders
from rules.state.actors import Actor, Character, Figure, ListedCharacter, ListedNpc, Npc
from rules.state.events import Event, EventKind
from rules.state.game import Fight, Game, Meta
from rules.state.requests import Request
from rules.state.rolls import Roll, RollKind
from rules.state.stored.records import Records
from rules.state.trace import OF_THE_FIGHT, Deed, Trace

A = TypeVar("A", bound=Actor)
MOST_CHARACTERS = 100
MOST_NPCS = 300
PARTY = finding.PARTY
_NOTHING_DRAWN = Trace()


class Rulebook:
    """What every game declares. Each later layer adds the `Part` that it needs of one."""

    key: str
    title: str
    features: frozenset[Feature]
    instead: ClassVar[Mapping[Feature, str]] = {}  # better advice than a missing feature's own
    settings: tuple[str, ...] = ()
    save_names: ClassVar[Mapping[str, str]] = {}  # other words for its saves, folded
    every_roll = "d20 roll"  # its word for the rolls that a plain bonus is on
    labels_conditions = False  # a condition may be any word, and does nothing by itself

    def as_played(self, world: "World") -> "Rulebook":
        """Itself, unless its title, features and the like come from that game's packs."""
        return self

    def admit(self, packs: list[Pack]) -> None:
        """Refuse packs that are for another kind of game."""
        if any(pack.declares for pack in packs):
            raise Refusal(
                f"{self.title} has no place for a pack's game, stats, counters, rolls or moves. "
                "/game start file: begins the game that a pack declares."
            )

    def adopt(self, world: "World", packs: list[Pack]) -> None:
        """Check whatever is its own in what are now the game's packs, and bring the sheets into line."""

    def part_with(self, world: "World", actor: Actor) -> None:
        """End whatever cannot go on without someone who is leaving the game."""

    def refusal(self, feature: Feature) -> str:
        return f"{self.title} has no {feature.noun}. {self.instead.get(feature, feature.advice)}"


class Part(Rulebook, ABC):
    @classmethod
    def find(cls, world: "World") -> Self | None:
        system = world.system
        return system if isinstance(system, cls) else None

    @classmethod
    def of(cls, world: "World") -> Self:
        if isinstance(system := world.system, cls):
            return system
        raise Refusal(f"{system.title} has no rules for that. /help lists what it does have.")


class World:
    attended = True  # someone is there to press a button

    def __init__(
        self,
        records: Records,
        source: dice.Source,
        systems: Mapping[str, Rulebook],
        earlier: Trace | None = None,
        action: int = 0,
        entries: int = 0,
    ) -> None:
        """For a replay: `earlier` is what the action drew before, and `action` is its number."""
        self.records = records
        self.card = Card()
        self.rolls: list[Roll] = []
        self.events: list[Event] = []
        self.moment = ""  # of the fight in which the action is a step, as it found it
        # Those of them that belong to a moment of the fight, such as initiative, and not to the action.
        self.of_the_fight: list[Roll | Event] = []
        self.by_gm = False  # whether a GM is acting
        self.singled_out: dict[str, Npc] = {}  # those whom the action is about, and whom the table did not know
        self._source = source
        self._systems = systems
        self._action = action
        self._entries = entries
        self._earlier = earlier or _NOTHING_DRAWN
        self._ids: list[str] = []
        self._deeds: dict[str, Deed] = {}
        self._scopes: dict[str, int] = {}  # how often each has been used
        self.dice = Cup(source, self._earlier.tapes.get(""))
        self._cups = {"": self.dice}

    @property
    def game(self) -> Game:
        game = self.records.get("game", Game)
        assert game, "every game has its record"
        return game

    @property
    def meta(self) -> Meta:
        if not (meta := self.records.get("meta", Meta)):
            self.records.put("meta", meta := Meta())
        return meta

    @property
    def system(self) -> Rulebook:
        return self._systems[self.game.system].as_played(self)

    @property
    def content(self) -> Content:
        whole = content_of(self.game.system, self.records.texts("pack"))
        return whole if self.by_gm else whole.for_players

    def has(self, feature: Feature) -> bool:
        return feature in self.system.features

    def require(self, feature: Feature) -> None:
        if not self.has(feature):
            raise Refusal(self.system.refusal(feature))

    @property
    def action(self) -> int:
        """The number by which buttons and records know this action. A Fix does not change it."""
        return self._action or self.entries + 1

    @property
    def entries(self) -> int:
        """The last number in the log. No record counts them, so that a roll which changes nothing writes none."""
        return self._entries or self.meta.entries

    @entries.setter
    def entries(self, last: int) -> None:
        self._entries = last

    @property
    def deeds(self) -> list[Deed]:
        return list(self._deeds.values())

    @property
    def trace(self) -> Trace:
        """Dice that an earlier run drew and this one did not are kept, so that no Fix can roll them afresh."""
        drawn = {scope: cup.tape for scope, cup in self._cups.items() if cup.drew}
        unused = {scope: tape for scope, tape in self._earlier.tapes.items() if not scope.startswith(OF_THE_FIGHT)}
        return Trace(ids=self._ids, tapes=unused | drawn, deeds=self._deeds)

    def new_id(self) -> str:
        if len(self._ids) < len(self._earlier.ids):
            self._ids.append(self._earlier.ids[len(self._ids)])
        else:
            self.meta.serial += 1
            self._ids.append(str(self.meta.serial))
        return self._ids[-1]

    def report(self, kind: EventKind, who: Actor | None = None, amount: int = 0, what: str = "") -> None:
        if who and kind == "attacked":
            self.reveal(who)
        if not (who and who.concealed):
            self.events.append(Event(kind=kind, who=who.name if who else "", amount=amount, what=what))

    def report_step(self, kind: EventKind, fight: Fight, who: Actor | None = None, what: str = "") -> None:
        self.moment = self.moment or fight.moment
        self.report(kind, who, fight.round, what)

    def deed(self, request: Request, *fields: str) -> Deed:
        """Every roll that Fix can change starts here, and goes on with the deed's request in place of its own."""
        earlier = sum(deed.request.actor == request.actor for deed in self._deeds.values())
        slot = f"{request.actor}.{earlier + 1}" if earlier else request.actor
        before = self._earlier.deeds.get(slot)
        deed = self._deeds[slot] = before.again(request) if before else Deed(request=request)
        deed.slot = slot
        deed.fields = list(fields)
        return deed

    def earlier_deed(self, actor: Actor) -> Deed | None:
        """In a replay: their first deed, as the action made it before."""
        return self._earlier.deeds.get(actor.id)

    @contextmanager
    def performing(self, deed: Deed, tape: Tape | None = None) -> Iterator[Cup]:
        """With dice of its own, so that a Fix leaves the others' alone. With no tape, it takes those entered."""
        first, outer = len(self.rolls), self.dice
        with self.rolling(tape or Tape(spare=outer.tape.spare), deed.slot) as cup:
            yield cup
        if tape is None:
            outer.go_on_from(cup)
        deed.rolls = self.rolls[first:]

    @contextmanager
    def rolling(self, tape: Tape | None = None, scope: str = "") -> Iterator[Cup]:
        """Other dice for a while: entered faces or, with no tape, the bot's own. A replay finds them by `scope`."""
        self._scopes[scope] = self._scopes.get(scope, 0) + 1
        key = f"{scope}#{self._scopes[scope]}"
        usual, rolls, events = self.dice, len(self.rolls), len(self.events)
        self.dice = self._cups[key] = Cup(self._source, self._earlier.tapes.get(key, tape))
        try:
            yield self.dice
        finally:
            self.dice = usual
        if scope.startswith(OF_THE_FIGHT):
            self.of_the_fight += [*self.rolls[rolls:], *self.events[events:]]

    def log(self, roll: Roll) -> Roll:
        roll.entered = self.dice.claim_entered(len(roll.dice))
        self.rolls.append(roll)
        return roll

    def log_dice(self, kind: RollKind, who: Actor | None, result: dice.Result) -> Roll:
        roll = Roll(
            kind=kind,
            character=who.name if who else None,
            dice=result.faces,
            sides=result.sides,
            natural=result.natural,
            base=result.total,
            detail=result.detail,
            total=result.total,
            tn=result.tn,
            outcome=result.outcome,
        )
        return self.log(roll)

    @property
    def characters(self) -> list[Character]:
        """Retired ones are left out."""
        return [character for character in self.records.each("character", Character) if not character.retired]

    @property
    def party(self) -> list[Character]:
        """Without those who are away."""
        return [character for character in self.whole_party if not character.away]

    @property
    def whole_party(self) -> list[Character]:
        """Each player's active character, and any that is lent or has no player."""
        return [c for one in self.listed_party if (c := self.records.get(f"character:{one.id}", Character))]

    @property
    def listed_party(self) -> list[ListedCharacter | Character]:
        active = set(self.game.active.values())
        return [c for c in self.listed_characters if c.id in active or c.lent_to or c.owner is None]

    @property
    def npcs(self) -> list[Npc]:
        return self.records.each("npc", Npc)

    @property
    def actors(self) -> list[Actor]:
        return [*self.characters, *self.npcs]

    @property
    def listed_characters(self) -> list[ListedCharacter | Character]:
        return [one for one in self.records.listed("character", ListedCharacter, Character) if not one.retired]

    @property
    def listed_npcs(self) -> list[ListedNpc | Npc]:
        return self.records.listed("npc", ListedNpc, Npc)

    @property
    def listed(self) -> list[Figure]:
        """The `actors` as the index has them, with none loaded."""
        return [*self.listed_characters, *self.listed_npcs]

    @property
    def ids_by_name(self) -> list[tuple[str, str]]:
        """Without any who are hidden from the one acting."""
        return [(one.name, one.id) for one in self.listed if self.by_gm or not one.concealed]

    @property
    def fights(self) -> list[Fight]:
        return self.records.each("fight", Fight)

    def actor(self, id: str | None) -> Actor | None:
        if id is None:
            return None
        return self.records.get(f"character:{id}", Character) or self.records.get(f"npc:{id}", Npc)

    def in_play(self, id: str | None) -> Actor | None:
        """Neither removed nor retired."""
        actor = self.actor(id)
        return None if isinstance(actor, Character) and actor.retired else actor

    def present(self, id: str | None) -> Actor:
        """Someone named by an earlier card."""
        actor = self.in_play(id)
        if actor is None:
            raise Refusal("That character is no longer in the game.")
        return actor

    def fight_of(self, actor: Figure) -> Fight | None:
        for fight in self.fights:
            if actor.id in fight.seats:
                return fight
        return None

    def hides(self, actor: Figure | None) -> bool:
        """Whether players may not see this one's numbers."""
        return actor is not None and (actor.concealed or (actor.foe and self.game.settings.foe_stats == "hidden"))

    def reveal(self, actor: Actor) -> None:
        """The table meets it. One that was hidden has the turn for which it was passed over."""
        if not isinstance(actor, Npc):
            return
        if actor.hidden:
            self.card.note(f"{actor.name} comes out of hiding.")
            if (
                (fight := self.fight_of(actor))
                and (seat := fight.seats[actor.id]).acts[0] != fight.round
                and seat.done == fight.round
            ):
                seat.done = 0
        actor.hidden = actor.unmet = False

    def single_out(self, actor: A) -> A:
        if isinstance(actor, Npc) and not actor.known:
            self.singled_out[actor.id] = actor
        return actor

    @contextmanager
    def in_passing(self, actor: Actor) -> Iterator[None]:
        """For what befalls everyone. Of someone whom the table does not know, nothing is said or logged."""
        if actor.known:
            yield
            return
        card, rolls, events = self.card, len(self.rolls), len(self.events)
        self.card = Card()
        try:
            yield
        finally:
            self.card = card
        del self.events[events:]
        for roll in self.rolls[rolls:]:
            roll.veiled = True

    def nameable(self, typed: str) -> list[tuple[str, str]]:
        return finding.nameable(self, typed)

    def find(self, typed: str) -> Actor:
        return finding.find(self, typed)

    def find_all(self, typed: str) -> list[Actor]:
        return finding.find_all(self, typed)

    def taken_names(self) -> set[str]:
        """As `names.spelling` gives them."""
        everyone = [*self.records.listed("character", ListedCharacter, Character), *self.listed_npcs]
        return {PARTY, *(names.spelling(one.name) for one in everyone)}

    def free_names(self, name: str, count: int = 1, *, from_one: bool = False) -> list[str]:
        """The name itself if one is wanted and it is free; otherwise the name with the next free numbers."""
        taken = self.taken_names()
        if count == 1 and names.spelling(name) not in taken:
            return [name]
        first = 2 if names.spelling(name) in taken and not from_one else 1
        numbered = (f"{name[: LONGEST_NAME - 4]} {n}" for n in range(first, first + len(taken) + count))
        return [name for name in numbered if names.spelling(name) not in taken][:count]

    def add(self, actor: A) -> A:
        kind, most = ("npc", MOST_NPCS) if isinstance(actor, Npc) else ("character", MOST_CHARACTERS)
        if len(self.records.keys(kind)) >= most:
            way = "Remove some with /npc remove." if kind == "npc" else "Retired ones count; import over one of yours."
            raise Refusal(f"A game holds at most {most} of these. {way}")
        actor.id = self.new_id()
        self.records.put(f"{kind}:{actor.id}", actor)
        return actor

    def unseat(self, actor: Actor) -> None:
        if fight := self.fight_of(actor):
            del fight.seats[actor.id]
            standing_orders.drop_action(self.records, actor)
            fight.aims = {foe: victim for foe, victim in fight.aims.items() if actor.id not in (foe, victim)}
            left = {victim: [foe for foe in foes if foe != actor.id] for victim, foes in fight.owed.items()}
            fight.owed = {victim: foes for victim, foes in left.items() if foes and victim != actor.id}

    def remove(self, actor: Actor) -> None:
        self.system.part_with(self, actor)
        self.unseat(actor)
        standing_orders.keep(self.records, actor, standing_orders.Orders())
        self.records.drop(f"{'npc' if isinstance(actor, Npc) else 'character'}:{actor.id}")
        self.game.active = {user: id for user, id in self.game.active.items() if id != actor.id}

    def ping_gms(self, why: str) -> None:
        self.card.pings |= dict.fromkeys(self.game.gms, why)
