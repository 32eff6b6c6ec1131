"""What each kind of entry says when it is looked up."""

import re
from abc import abstractmethod

from rules.actors import health, trackers
from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.text import bold, code, listed, signed
from rules.content import amounts
from rules.content.packs import Ability, Armor, Condition, Creature, Entry, Range, Role, Table, Topic, Tracker, Weapon
from rules.content.parts import Outcome, RollTable
from rules.content.shelves import content_of
from rules.fights import foes, moves
from rules.lookup import abilities
from rules.lookup.measures import both
from rules.state.actors import Character
from rules.state.world import Part, World

_BACKTICKS = re.compile("`([^`]+)`")


class DeclaredPages(Part):
    """For a game whose stats, counters, rolls and moves come from its packs."""

    @abstractmethod
    def facts(self, world: World, reader: Character | None, entry: Entry) -> list[str]:
        """Nothing for an entry of another kind."""


def worded(text: str, level: int | None = None) -> str:
    """Pack text with its formulas filled in, and its commands set as code."""
    filled = amounts.fill(text, {"LVL": level} if level else None)
    return _BACKTICKS.sub(lambda quoted: code(quoted[1]), filled)


def write(world: World, reader: Character | None, entry: Entry) -> list[str]:
    game = abilities.AbilityPages.find(world)
    level, whose = game.level_for(reader, entry) if game and isinstance(entry, Ability) else (None, "")
    lines = [entry.text, *_facts(world, entry, level)]
    if entry.ruling:
        lines.append(f"{bold('Ruling')}: {entry.ruling}")
    if entry.house_rule:
        lines.append(f"{bold('House rule')}: {entry.house_rule}")
    if entry.aliases and not isinstance(entry, Topic):
        lines.append(f"Also called: {', '.join(entry.aliases)}")
    for table in _tables(world, entry):
        lines += _rows(table)
    said = [worded(line, level) for line in lines if line]
    # A character's name and a roll's dice may hold braces, so they are kept out of the filling.
    declared = own.facts(world, reader, entry) if (own := DeclaredPages.find(world)) else []
    return [*said, *filter(None, [*declared, whose, _standing(world, reader, entry)])]


def _facts(world: World, entry: Entry, level: int | None) -> list[str]:
    match entry:
        case Ability():
            return [abilities.facts(world, entry), *abilities.details(entry, level)]
        case Role():
            return _role(world, entry)
        case Condition():
            lasts = [f"{bold('Lasts')}: {abilities.span(entry.lasts)}"] if entry.lasts else []
            outcome = Outcome(effects=[*entry.effects], lasts="open")
            return lasts + ([] if entry.text else abilities.numbers(outcome, None, world.system.every_roll))
        case Tracker():
            return _tracker(world, entry)
        case Weapon():
            return _weapon(world, entry)
        case Armor():
            return [f"{bold('Defense')}: {signed(entry.bonus)}"]
        case Range():
            return [f"{bold('Reach')}: {_reach(world, entry)}"]
        case Creature():
            return _creature(world, entry)
        case Topic():
            return [f"{bold('Read from')}: {listed(entry.aliases, most=40)}"] if entry.aliases else []
    return []


def _role(world: World, role: Role) -> list[str]:
    lists: dict[str, list[str]] = {"Abilities": []}
    for ability in world.content.abilities_of(role.name):
        held = [name.partition("/") for name in ability.roles]
        sub_lists = [sub for parent, _, sub in held if names.fold(parent) == names.fold(role.name)]
        for sub_list in sub_lists or [""]:
            lists.setdefault(sub_list or "Abilities", []).append(ability.name)
    lines = [f"{bold(heading)}: {', '.join(sorted(held))}" for heading, held in lists.items() if held]
    fits = ", ".join(role.topics) or "every topic"
    return [f"{bold('Hit points')}: {role.hp} a level", f"{bold('Fits')}: {fits}", *lines]


def _tracker(world: World, tracker: Tracker) -> list[str]:
    about = trackers.weighs_on(tracker, world.system.every_roll)
    return [
        ""
        if signed(tracker.penalty) in tracker.text
        else f"{bold(f'From {tracker.penalty_at}')}: {signed(tracker.penalty)} on {about}",
        f"{bold(f'At {tracker.crisis_at}')}: {tracker.crisis or 'The GM may step in.'}",
        f"{bold('May take 1 off')}: {tracker.relief}" if tracker.relief else "",
    ]


def _standing(world: World, reader: Character | None, entry: Entry) -> str:
    if not (reader and isinstance(entry, Tracker)):
        return ""
    who = "The crew" if trackers.shared(world, entry) else reader.name
    return f"{who} has {trackers.points(world, reader, entry)} now."


def _weapon(world: World, weapon: Weapon) -> list[str]:
    lines = [f"{bold('Damage')}: {', '.join(filter(None, [weapon.damage, weapon.type, weapon.form]))}"]
    if band := world.content.ranges.get(weapon.range or ""):
        lines.append(f"{bold('Range')}: {band.name}, {_reach(world, band)}")
    return lines


def _reach(world: World, band: Range) -> str:
    far = both(f"{band.meters:,} m", f"{band.feet:,} feet", world.game.settings.units == "metric")
    return f"{far}, at {signed(band.penalty)} to hit that far" if band.penalty else far


def _creature(world: World, creature: Creature) -> list[str]:
    """The book's examples are open to all, but a homebrew creature is one of the GM's foes."""
    printed = content_of(world.game.system).creatures.get(creature.id) == creature
    if not printed and world.by_gm:
        return _stat_block(world, creature)
    if not printed and world.game.settings.foe_stats == "hidden":
        return ["Its numbers are hidden in this game."]
    return [
        "" if creature.diff is None else f"{bold('Diff')}: {creature.diff}",
        f"{bold('Traits')}: {listed(creature.traits)}" if creature.traits else "",
    ]


def _stat_block(world: World, creature: Creature) -> list[str]:
    npc = foes.make(world, creature.name, None)
    numbers = [text for _, text in Sheets.of(world).describe(world, npc)]
    facts = [health.state(world, npc, openly=True), *numbers, *npc.traits, *["hidden"] * npc.hidden]
    return [" · ".join(filter(None, facts)), *moves.describe(world, npc), npc.notes]


def _tables(world: World, entry: Entry) -> list[Table]:
    """The entry itself, or the tables that it rolls on."""
    if isinstance(entry, Table):
        return [entry]
    wanted = [entry.table] if isinstance(entry, Tracker) and entry.table else []
    if isinstance(entry, Ability):
        parts = [part for mode in (entry, *entry.modes.values()) for part in mode.effects]
        wanted = [part.table for part in parts if isinstance(part, RollTable)]
    return [table for name in dict.fromkeys(wanted) if (table := world.content.tables.get(name))]


def _rows(table: Table) -> list[str]:
    lines = [bold(f"{table.name}, {table.dice or table.notation.removeprefix('1')}")]
    lines += [f"{bold(totals)} {f'{row.name}: ' if row.name else ''}{row.text}" for totals, row in table.ranges]
    return lines
