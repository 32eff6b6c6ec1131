"""The TOML schema of game content. The built-in data and homebrew share it.

An entry's key is its id. Its name defaults to the key in title case. Text may hold formulas in braces, such
as `{LVL*3}`, which are filled in for the reader.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.base.model import HIGHEST_DIFF, LARGEST_NUMBER, Count, Link, Model, Name, Prose, Purse, Sparse
from rules.base.text import clean_lines
from rules.content import table_ranges
from rules.content.declared import Counter, DeclaredMove, DeclaredRoll, GameRules, Stat
from rules.content.entry import Entry as Entry
from rules.content.moves import Moves
from rules.content.parts import Amount, LastingParts, Names, Outcome, Span

HEADER = ("format", "name", "secret", "game")  # the keys of a pack that are no sections
LONGEST_NOTE = 4000
LARGEST_CLOCK = 1000

Wordings = Annotated[list[Annotated[str, Field(min_length=1, max_length=120)]], Field(max_length=300)]
HitPoints = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
Difficulty = Annotated[int, Field(ge=0, le=HIGHEST_DIFF)]
Bonus = Annotated[int, Field(ge=-100, le=1000)]


class Needs(Model):
    """What a target must be."""

    traits: Names = []
    not_traits: Sparse[Names] = []
    conditions: Names = []
    max_diff: Amount | None = None
    total_diff: Amount | None = None
    defeated: bool = False
    rested: bool = False  # once after each rest of the user's


class Mode(Outcome):
    """One way to use an ability."""

    label: Prose = ""  # a few words for the menu of modes
    # `anyone` defaults to the user. `ally` is anyone else who is willing. A `foe` is unwilling and resists.
    target: Literal["self", "anyone", "ally", "foe"] = "self"
    most: Amount | Literal["all"] = "1"  # targets; `all` allies default to the rest of the party
    and_self: bool = False  # the user gains it beside the targets
    resist: bool = True  # foes only
    area: Sparse[bool] = False  # the user and their allied NPCs may stand among the foes, and do not resist
    # The effect stays on the user and counts only against the target. An `only` one ends on attacking another.
    binds: Literal["target", "only"] | None = None
    needs: Needs = Needs()
    work: Span | None = None  # story time that passes before the effects happen; never begun in a fight
    reaction: bool = False  # also offered on the card of a roll or a hit that it would change
    dodge: bool = False  # not for those who cannot move


class Ability(Entry, Mode):
    """Its own mode fields are the defaults of each of its `modes`."""

    roles: Names = []  # `Cleric`, or `Cleric/Druid` for a sub-list; empty: every role
    action: bool = False
    cost: Count = 1
    magic: bool | None = None  # default: as the role
    range: Prose = ""  # default, where it has targets: LVL × 3 m
    gm: Prose = ""  # the part that stays with the GM
    # With no option, the first mode that takes that many targets is used, unless the user must `choose`.
    modes: dict[Name, Mode] = Field({}, max_length=12)
    choose: bool = False


class Role(Entry):
    hp: Annotated[int, Field(ge=0, le=100)]
    magic: bool = False
    picks: Names = []  # the abilities that a quick character takes first
    gear: Names = []
    favors: Literal["attack", "defense"] = "attack"
    topics: Names = []  # of the action rolls that it fits; empty: all of them


class Condition(Entry):
    effects: LastingParts = []
    topic: Name | None = None  # of a save against it
    lasts: Span | None = None  # default: until removed
    diff: Count | None = None  # of its source, when none is given


class Tracker(Entry):
    topics: Names = []
    against: Sparse[Names] = []  # more topics, which count only on a roll that withstands them
    penalty: Annotated[int, Field(ge=-20, le=0)] = -1
    penalty_at: Count = 3
    crisis_at: Count = 6
    crisis: Prose = ""  # what the GM may then do
    relief: Prose = ""  # what may take a point off
    table: Name | None = None  # of crises
    crew: bool = False  # shared by the party while the `heat` setting is `crew`


class Weapon(Entry):
    damage: Amount
    form: Literal["melee", "ranged", "unarmed", "psychic"] = "melee"
    range: Name | None = None  # the farthest band
    type: Name | None = None  # of damage
    starting: bool = True  # the builder offers it


class Armor(Entry):
    bonus: Count
    shield: bool = False


class Range(Entry):
    meters: Count
    feet: Count
    penalty: Annotated[int, Field(ge=-100, le=100)] = 0


class Topic(Entry):
    """Free text is read by its name, its `aliases` and its `words`. A later pack adds to each list."""

    aliases: list[Name] = Field([], max_length=120)  # also suggested, and usable as its name in a pack
    words: Wordings = []
    hints: Wordings = []  # count only when nothing else is recognised
    unless: Wordings = []  # hold one of the words, but mean something else
    follows: Names = []  # if any: after another topic in the same clause, it counts only if that is one of these
    any_role: bool = False


class Row(Outcome):
    text: Prose
    name: Name | None = None
    weight: Annotated[int, Field(ge=1, le=100)] = 1  # how many totals of the dice give this row
    range: Name | None = None  # the totals themselves

    @field_validator("range", mode="before")
    @classmethod
    def _as_text(cls, written: object) -> object:
        """It may also be a number, or a pair of them."""
        if isinstance(written, list) and len(written) == 2:
            written = f"{written[0]} to {written[1]}"
        if isinstance(written, int | str):
            written = str(written)
            table_ranges.totals_in(written)
        return written

    @model_validator(mode="after")
    def _range_or_weight(self) -> Self:
        if self.range and self.weight != 1:
            raise ValueError("a row has a range or a weight, not both")
        return self


class Table(Entry):
    dice: Name | None = None  # default: one die, with just the faces that the rows need
    rows: list[Row] = Field(min_length=1, max_length=100)

    @property
    def ranges(self) -> list[tuple[table_ranges.Totals, Row]]:
        """Lowest first."""
        spans = table_ranges.laid_out(self.dice, [(row.range, row.weight) for row in self.rows])
        return sorted(zip(spans, self.rows, strict=True), key=lambda pair: pair[0])

    @property
    def notation(self) -> str:
        return self.dice or f"1d{self.ranges[-1][0].high}"

    @property
    def faces(self) -> list[Row]:
        """The row for each total, lowest first."""
        return [row for totals, row in self.ranges for _ in range(totals.low, totals.high + 1)]

    def row_for(self, total: int) -> tuple[int, Row]:
        """A bonus can lead to a total that has no row. It counts as the next one down, or else as the lowest."""
        ranges = self.ranges
        totals, row = next((pair for pair in reversed(ranges) if pair[0].low <= total), ranges[0])
        is_open = totals.open_above if total > totals.high else totals.open_below
        return total if is_open else min(max(total, totals.low), totals.high), row

    @field_validator("dice")
    @classmethod
    def _rollable(cls, notation: str | None) -> str | None:
        if notation:
            table_ranges.totals_of(notation)
        return notation

    @model_validator(mode="after")
    def _one_row_for_each_total(self) -> Self:
        table_ranges.check(self.dice, [totals for totals, _ in self.ranges])
        return self

    @model_validator(mode="before")
    @classmethod
    def _plain_rows(cls, table: object) -> object:
        if isinstance(table, dict) and isinstance(table.get("rows"), list):
            return table | {"rows": [{"text": row} if isinstance(row, str) else row for row in table["rows"]]}
        return table


class Creature(Entry):
    """A pattern for NPCs, with the options of `/npc add`."""

    diff: Count | None = None
    traits: Names = []
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None  # with both, `hp` is what it has left
    damage: Amount | None = None
    ac: Difficulty | None = None
    tn: Difficulty | None = None
    attacks: Annotated[int, Field(ge=0, le=10)] | None = None
    bonus: Bonus | None = None
    initiative: Bonus | None = None
    speed: Difficulty | None = None
    ally: Sparse[bool] = False
    hidden: Sparse[bool] = False
    notes: Sparse[Prose] = ""
    portrait: Sparse[Link] = ""
    moves: Sparse[Moves] = []
    money: Sparse[Purse] = {}
    gear: Sparse[Names] = []  # as `/gear add` takes them

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.hp and self.max_hp and self.hp > self.max_hp:
            raise ValueError("hp is more than max_hp")
        return self


class PreparedEncounter(Entry):
    foes: Prose
    notes: Prose = ""


class PreparedNote(Entry):
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE), AfterValidator(clean_lines)]


class PreparedClock(Entry):
    size: Annotated[int, Field(ge=1, le=LARGEST_CLOCK)]
    every: Prose = ""


class Pack(Model):
    format: Literal[1] = 1
    name: Name | None = None
    secret: Sparse[bool] = False  # no player sees any of it
    game: Sparse[GameRules | None] = None  # with it, the pack declares a whole game
    stat: Sparse[dict[Name, Stat]] = {}
    counter: Sparse[dict[Name, Counter]] = {}
    roll: Sparse[dict[Name, DeclaredRoll]] = {}
    move: Sparse[dict[Name, DeclaredMove]] = {}
    role: dict[Name, Role] = {}
    ability: dict[Name, Ability] = {}
    condition: dict[Name, Condition] = {}
    tracker: dict[Name, Tracker] = {}
    weapon: dict[Name, Weapon] = {}
    armor: dict[Name, Armor] = {}
    range: dict[Name, Range] = {}
    topic: dict[Name, Topic] = {}
    table: dict[Name, Table] = {}
    creature: dict[Name, Creature] = {}
    rule: dict[Name, Entry] = {}  # a page of lookup text
    encounter: Sparse[dict[Name, PreparedEncounter]] = {}
    note: Sparse[dict[Name, PreparedNote]] = {}
    clock: Sparse[dict[Name, PreparedClock]] = {}

    @property
    def declares(self) -> bool:
        """Whether it holds anything that only a declared game has."""
        return bool(self.game or self.stat or self.counter or self.roll or self.move)

    @property
    def in_the_open(self) -> "Pack":
        """Without its hidden creatures."""
        shown = {key: creature for key, creature in self.creature.items() if not creature.hidden}
        return self if len(shown) == len(self.creature) else self.model_copy(update={"creature": shown})

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, pack: object) -> object:
        """Give each entry its id and default name, and each mode its ability's defaults."""
        if not isinstance(pack, dict):
            return pack
        return {
            section: {key: _filled(key, entry) for key, entry in entries.items()}
            if isinstance(entries, dict) and section not in HEADER
            else entries
            for section, entries in pack.items()
        }

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if not self.model_fields_set - set(HEADER):
            raise ValueError("the pack has no entries")
        return self


def usual_name(key: str) -> str:
    return key.replace("-", " ").replace("_", " ").title()


def _filled(key: str, entry: object) -> object:
    if not isinstance(entry, dict):
        return entry
    filled = {"name": usual_name(key)} | entry | {"id": key}
    if isinstance(modes := entry.get("modes"), dict):
        shared = {field: value for field, value in entry.items() if field in Mode.model_fields}
        filled["modes"] = {name: shared | mode if isinstance(mode, dict) else mode for name, mode in modes.items()}
    return filled
