"""Lists of foes that the GM keeps for later."""

from rules.base import names
from rules.base.errors import Refusal
from rules.base.model import Model, Name, Prose
from rules.base.text import listed
from rules.state.world import World

KIND = "encounter"
MOST_KEPT = 200


class Encounter(Model):
    id: str = ""
    name: Name
    foes: Prose  # as typed, so that it follows the NPCs and creatures that it names
    notes: Prose = ""


def each(world: World) -> list[Encounter]:
    return world.records.each(KIND, Encounter)


def by_name(world: World) -> list[tuple[str, Encounter]]:
    return [(encounter.name, encounter) for encounter in each(world)]


def find(world: World, typed: str) -> Encounter:
    if not each(world):
        raise Refusal("This game has no saved encounters. /encounter save keeps one.")
    return names.find(typed, by_name(world), "encounter")


def keep(world: World, encounter: Encounter) -> Encounter | None:
    """Gives the one of the same name that it replaces."""
    earlier = names.same(encounter.name, by_name(world))
    if earlier is None and len(each(world)) >= MOST_KEPT:
        raise Refusal(f"A game keeps at most {MOST_KEPT} encounters. Make room with /encounter delete.")
    encounter.id = earlier.id if earlier else world.new_id()
    world.records.put(f"{KIND}:{encounter.id}", encounter)
    return earlier


def delete(world: World, encounter: Encounter) -> None:
    world.records.drop(f"{KIND}:{encounter.id}")


def warn_of_loss(world: World, name: str) -> None:
    """For an NPC that is about to lose its name, which is all that an encounter knows it by."""
    if naming := [encounter.name for encounter in each(world) if _may_name(encounter.foes, name)]:
        world.card.note(f"Save {listed(naming)} again: “{name}” there would now bring a plain new foe.")


def _may_name(foes: str, name: str) -> bool:
    """`2 rats` names Rat, and `a pirate` does not."""
    return f" {' '.join(names.words(name))}" in f" {' '.join(names.words(foes))}"
