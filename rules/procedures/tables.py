"""Rolling on a random table, and making a row's effects happen."""

from rules import checks, modifiers
from rules.packs import Mode, Row, Table
from rules.parts import Damage
from rules.procedures import luck
from rules.state.actors import Actor
from rules.state.effects import Known, Spell
from rules.state.scenes import Drawn
from rules.systems.intrigue import sheet as sheets
from rules.systems.intrigue.abilities.landing import Landing
from rules.text import bold
from rules.world import World

REACTIONS = "reactions"


def roll(world: World, table: Table, bonus: str = "", subject: Actor | None = None) -> Row:
    """A total past either end of the table counts as that end."""
    faces = table.faces
    made = luck.throw(world, subject, modifiers.typed(bonus), sides=len(faces))
    counts_as = min(max(made.total, 1), len(faces))
    row = faces[counts_as - 1]
    whose = f" for {subject.name}" if subject else ""
    world.card.say(f"{table.name}{whose}: {bold(row.name or row.text)}", row.text if row.name else "")
    total = f" = {made.total}" if bonus else ""
    clamped = f", which counts as {counts_as}" if counts_as != made.total else ""
    world.card.say(checks.working(made) + total + clamped)
    return row


def can_apply(world: World, row: Row) -> bool:
    """Effects are written as parts of abilities, so they need a system that has those."""
    return bool(row.effects or row.lasts) and "use" not in world.system.lacks


def apply(world: World, drawn: Drawn, subject: Actor) -> None:
    """`LVL` is the subject's total level. Nobody deals the damage, so nobody's bonus adds to it."""
    parts = [
        part.model_copy(update={"to": "self"}) if isinstance(part, Damage) and part.to == "target" else part
        for part in drawn.row.effects
    ]
    spell = Spell(known=Known(name=drawn.table, role=drawn.table), level=sheets.diff_of(subject), mode=Mode())
    world.card.say(f"{drawn.table} takes effect on {bold(subject.name)}")
    Landing(world, subject, spell, [], drawn.row.model_copy(update={"effects": parts})).happen()
    drawn.applied = True
