"""The board's list of combatants. In a crowd it sheds detail, and then rows, the foes' before the party's."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from rules.actors import effects, health
from rules.base.card import Card
from rules.base.card_parts import WAITING
from rules.base.groups import stem
from rules.base.text import bold, counted, escaped, small, strike
from rules.fights import aims, foes
from rules.fights.order import FOES, in_sight, order_of
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.world import World

ROOM = 3100  # characters once escaped; the board's first line needs the rest of Discord's 4,096
LISTED_ONE_BY_ONE = 8
DONE = "✓"


class Detail(IntEnum):
    WOUNDS = 0
    EFFECTS = 1
    TIME_LEFT = 2


# The party's detail and the foes', from the fullest board to the barest.
_DETAILS = (
    (Detail.TIME_LEFT, Detail.TIME_LEFT),
    (Detail.TIME_LEFT, Detail.EFFECTS),
    (Detail.TIME_LEFT, Detail.WOUNDS),
    (Detail.EFFECTS, Detail.WOUNDS),
    (Detail.WOUNDS, Detail.WOUNDS),
)
_MOST_EFFECTS = {Detail.WOUNDS: 0, Detail.EFFECTS: 3, Detail.TIME_LEFT: 7}


@dataclass(frozen=True, eq=False)
class Row:
    """One combatant, or like foes in a like state."""

    group: str
    text: str
    actors: list[Actor]
    initiative: tuple[int, str] | None = None  # and whose

    @property
    def size(self) -> int:
        return len(escaped(self.text)) + 6  # the line's end, and what its marks grow to


def draw(world: World, fight: Fight, up: list[Actor], card: Card, *, openly: bool = False) -> None:
    """`openly`: with the numbers and the foes that only a GM may see."""
    order, waited_on = order_of(world), {actor.id for actor in up}
    rows = _fullest_rows(world, fight, waited_on, openly=openly)
    kept = _fitting(rows, waited_on)
    said = []
    for key, members in order.groups(world, fight).items():
        if order.rerolls and (members if openly else in_sight(members)):
            said += ["", bold(order.title(key, members) + (" ◀ now" if key == fight.up else ""))]
        said += [row.text for row in rows if row.group == key and row in kept]
        if order.rerolls:
            said += _tally([row for row in rows if row.group == key and row not in kept])
    card.lines += said[1:] if order.rerolls else [*said, *_tally([row for row in rows if row not in kept])]
    if totals := [row.initiative for row in rows if row.initiative and row in kept]:
        totals.sort(key=lambda pair: -pair[0])
        card.footer.append("Initiative: " + ", ".join(f"{name} ({total})" for total, name in totals))


def _fullest_rows(world: World, fight: Fight, up: set[str], *, openly: bool) -> list[Row]:
    """Where no detail lets everyone fit, the party still keeps as much of its own as half the room allows."""
    crowded: list[Row] = []
    for details in _DETAILS:
        rows = _rows(world, fight, up, *details, openly=openly)
        if sum(row.size for row in rows) <= ROOM:
            return rows
        party_size = sum(row.size for row in rows if not row.actors[0].foe)
        if details[1] is Detail.WOUNDS and party_size <= ROOM // 2:
            return rows
        crowded = rows
    return crowded


def _fitting(rows: list[Row], up: set[str]) -> set[Row]:
    def urgency(row: Row) -> tuple[bool, ...]:
        actor = row.actors[0]
        return actor.foe, actor.id not in up, actor.down, actor.hp == actor.max_hp

    kept, room = set(), ROOM
    for row in sorted(rows, key=urgency):
        room -= row.size
        if room >= 0:
            kept.add(row)
    return kept


def _tally(left_out: list[Row]) -> list[str]:
    actors = [actor for row in left_out for actor in row.actors]
    standing = sum(not actor.down for actor in actors)
    return [f"… and {len(actors)} more, {standing} of them standing"] if actors else []


class Looks(NamedTuple):
    """What a row says besides the name."""

    up: bool
    mark: str
    meter: str
    state: str
    details: str
    initiative: int | None


def _rows(
    world: World, fight: Fight, up: set[str], party_detail: Detail, foe_detail: Detail, *, openly: bool
) -> list[Row]:
    victims = aims.proposed(world, fight) if fight.up == FOES and not fight.launched else {}
    order, rows = order_of(world), []
    for key, everyone in order.groups(world, fight).items():
        members = everyone if openly else in_sight(everyone)
        merging = len(members) > LISTED_ONE_BY_ONE or foe_detail < Detail.TIME_LEFT
        alike: dict[tuple[str, Looks], list[Actor]] = {}
        for actor in members:
            seat = fight.seats[actor.id]
            standing = "away" if actor.absent else "hidden" if actor.concealed else ""
            mark = WAITING if actor.id in up else DONE if seat.done == fight.round and not actor.down else ""
            if (victim := victims.get(actor.id)) and victim.known:
                mark = f"→ {victim.name}"
            looks = Looks(
                actor.id in up,
                mark,
                health.meter(world, actor, openly=openly),
                " · ".join(filter(None, [standing, health.state(world, actor, openly=openly)])),
                _details(fight, actor, foe_detail if actor.foe else party_detail),
                None if actor.foe and order.rerolls else seat.total,
            )
            alike.setdefault((stem(actor.name) if actor.foe and merging else actor.name, looks), []).append(actor)
        rows += [_row(key, name, looks, actors) for (name, looks), actors in alike.items()]
    return rows


def _row(group: str, name: str, looks: Looks, actors: list[Actor]) -> Row:
    """Bars come first, so that they line up."""
    name = f"{name} {foes.numbers(actors, name)}" if actors[1:] else actors[0].name
    shown = strike(name) if actors[0].down else bold(name) if looks.up else name
    line = " ".join(filter(None, [looks.meter, f"{shown}: {looks.state}" if looks.state else shown, looks.mark]))
    initiative = None if looks.initiative is None else (looks.initiative, name)
    return Row(group, "\n".join(filter(None, [line, small(looks.details)])), actors, initiative)


def _details(fight: Fight, actor: Actor, detail: Detail) -> str:
    facts = [] if actor.down else _effects(actor, detail)
    if owed := fight.owed.get(actor.id):
        facts.insert(0, f"{counted(len(owed), 'attack')} to defend against")
    return " · ".join(facts)


def _effects(actor: Actor, detail: Detail) -> list[str]:
    borne, most = list(actor.effects.values()), _MOST_EFFECTS[detail]
    shown = [effects.label(effect) if detail is Detail.TIME_LEFT else effect.name for effect in borne[:most]]
    if rest := len(borne) - len(shown):
        shown.append(f"{rest} more" if shown else counted(rest, "effect"))
    return shown
