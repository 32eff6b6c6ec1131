"""Rolling on a random table."""

from rules.base.text import bold
from rules.content.packs import Row, Table
from rules.rolls import checks, modifiers
from rules.scenes import luck
from rules.scenes.protocol import Procedures
from rules.state.actors import Actor
from rules.state.world import World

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
    return bool(row.effects or row.lasts) and Procedures.find(world) is not None
