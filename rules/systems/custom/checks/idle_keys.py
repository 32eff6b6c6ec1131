"""Keys that are sound and do nothing in a declared game, which the GM should hear of."""

from collections.abc import Iterator

from rules.content import parts
from rules.content.shelves import Content
from rules.systems.custom import formulas
from rules.systems.custom import sheet as sheets
from rules.systems.custom.rolls import bands


def found(content: Content) -> Iterator[str]:
    """Each as its place, with the cause."""
    has_hp = sheets.rules_of(content).hp or content.stats.get("hp") or content.counters.get("hp")
    for roll in content.rolls:
        if roll.tn is not None and formulas.TN not in bands.names_used(roll):
            yield f"roll.{roll.id}.tn (no formula uses TN)"
        if roll.stat and not bands.takes_stat(roll):
            yield f"roll.{roll.id}.stat (no formula uses STAT)"
        if roll.push and roll.push.for_each is not None and not roll.push.marks:
            yield f"roll.{roll.id}.push.for_each (it has no marks)"
        if not has_hp and "hp" in bands.names_used(roll):
            yield f"@hp in roll.{roll.id} (it is 0 without game.hp)"
    for move in content.moves:
        if move.stat and not bands.takes_stat(sheets.roll_of(content, move)):
            yield f"move.{move.id}.stat (its roll does not use STAT)"
    for counter in content.counters:
        if counter.full and not counter.max:
            yield f"counter.{counter.id}.full (it has no max)"
    for condition in content.conditions:
        for number, part in enumerate(condition.effects, 1):
            if not _counts(part):
                yield f"condition.{condition.id}.effects.{number} ({part.do})"
    yield from (f"range.{band.id}" for band in content.ranges)


def _counts(part: parts.Lasting) -> bool:
    """The others mean something only by a book's own rules."""
    if isinstance(part, parts.State):
        return {"helpless", "cannot_dodge", "no_magic"}.isdisjoint(part.flags)
    if isinstance(part, parts.Modify):
        return not part.on or not {*part.on} <= {"resist", "reduction"}
    return isinstance(part, parts.Immune | parts.Extra)
