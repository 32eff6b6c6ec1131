"""The board's list of combatants. In a crowd it sheds detail, and then rows, the foes' before the party's."""

from dataclasses import dataclass
from enum import IntEnum

from rules.actors import effects, health
from rules.base.groups import stem
from rules.base.text import bold, counted, escaped, strike
from rules.fights import aims, foes
from rules.fights.order import FOES, in_sight, order_of
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.world import World

ROOM = 3100  # characters once escaped; the board's first line needs the rest of Discord's 4,096
LISTED_ONE_BY_ONE = 8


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

    @property
    def size(self) -> int:
        return len(escaped(self.text)) + 3  # the line's end, and the marks that strike out the fallen


def lines(world: World, fight: Fight, up: list[Actor]) -> list[str]:
    order, waited_on = order_of(world), {actor.id for actor in up}
    rows = _fullest_rows(world, fight, waited_on)
    kept = _fitting(rows, waited_on)
    said = []
    for key, members in order.groups(world, fight).items():
        if order.rerolls and in_sight(members):
            said += ["", bold(order.title(key, members) + (" ◀ now" if key == fight.up else ""))]
        said += [row.text for row in rows if row.group == key and row in kept]
        if order.rerolls:
            said += _tally([row for row in rows if row.group == key and row not in kept])
    return said if order.rerolls else said + _tally([row for row in rows if row not in kept])


def _fullest_rows(world: World, fight: Fight, up: set[str]) -> list[Row]:
    """Where no detail lets everyone fit, the party still keeps as much of its own as half the room allows."""
    crowded: list[Row] = []
    for details in _DETAILS:
        rows = _rows(world, fight, up, *details)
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


def _rows(world: World, fight: Fight, up: set[str], party_detail: Detail, foe_detail: Detail) -> list[Row]:
    victims = aims.proposed(world, fight) if fight.up == FOES and not fight.launched else {}
    rows = []
    for key, everyone in order_of(world).groups(world, fight).items():
        members = in_sight(everyone)
        merging = len(members) > LISTED_ONE_BY_ONE or foe_detail < Detail.TIME_LEFT
        alike: dict[tuple[str, str, str], list[Actor]] = {}
        for actor in members:
            mark = "▶" if actor.id in up else "✓" if fight.seats[actor.id].done == fight.round else "·"
            facts = _facts(world, fight, actor, foe_detail if actor.foe else party_detail)
            if (victim := victims.get(actor.id)) and victim.known:
                facts += f" → {victim.name}"
            name = stem(actor.name) if actor.foe and merging else actor.name
            alike.setdefault((mark, name, facts), []).append(actor)
        for (mark, name, facts), actors in alike.items():
            shown = f"{name} {foes.numbers(actors, name)}" if actors[1:] else actors[0].name
            rows.append(Row(key, f"{mark} {strike(shown) if actors[0].down else shown}{facts}", actors))
    return rows


def _facts(world: World, fight: Fight, actor: Actor, detail: Detail) -> str:
    total = fight.seats[actor.id].total
    initiative = "" if total is None or (actor.foe and order_of(world).rerolls) else f" ({total})"
    facts = [health.state(world, actor), *([] if actor.down else _effects(actor, detail))]
    if actor.absent:
        facts.insert(0, "away")
    if owed := fight.owed.get(actor.id):
        facts.append(f"{counted(len(owed), 'attack')} to meet")
    said = " · ".join(filter(None, facts))
    return f"{initiative}: {said}" if said else initiative


def _effects(actor: Actor, detail: Detail) -> list[str]:
    borne, most = list(actor.effects.values()), _MOST_EFFECTS[detail]
    shown = [effects.label(effect) if detail is Detail.TIME_LEFT else effect.name for effect in borne[:most]]
    if rest := len(borne) - len(shown):
        shown.append(f"{rest} more" if shown else counted(rest, "effect"))
    return shown
