"""The parts of a pack that go into the running game: its encounters, notes and clocks."""

from rules.base import names
from rules.base.errors import within
from rules.base.text import listed
from rules.campaign import clocks, encounters, notes
from rules.campaign.encounters import Encounter
from rules.content.packs import Pack
from rules.fights import foes, previews
from rules.files import pack_files
from rules.state.world import World


def install(world: World, pack: Pack, replaced: Pack | None) -> None:
    """For a pack that has just been put in. What the one that it replaces had too is left as play has made it."""
    earlier = replaced if replaced and replaced.secret == pack.secret else Pack.model_construct()
    with within("That pack was not loaded"):
        if replaced:
            withdraw(world, replaced)
        _try_out(world, pack)
        for key, encounter in pack.encounter.items():
            with within(f"encounter.{key}"):
                said = " ".join(filter(None, [encounter.text, encounter.notes]))
                if encounters.keep(world, Encounter(name=encounter.name, foes=encounter.foes, notes=said)):
                    world.card.note(f"It replaces the encounter {encounter.name}.")
        for key, note in pack.note.items():
            if note != earlier.note.get(key):
                with within(f"note.{key}"):
                    _write(world, note.name, note.text, secret=pack.secret)
        for key, clock in pack.clock.items():
            if clock != earlier.clock.get(key):
                with within(f"clock.{key}"):
                    clocks.start(world, clock.name, clock.size, hidden=pack.secret, every=clock.every or "never")


def withdraw(world: World, pack: Pack) -> None:
    """Its encounters go with its creatures, but for any that the GM has changed."""
    for prepared in pack.encounter.values():
        saved = names.same(prepared.name, encounters.by_name(world))
        if saved and saved.foes == prepared.foes:
            encounters.delete(world, saved)


def _write(world: World, title: str, text: str, *, secret: bool) -> None:
    """It takes the place of a pack's note with that title, and never of a person's."""
    if old := names.same(title, ((note.title, note) for note in notes.each(world) if note.author is None)):
        notes.delete(world, old)
    notes.write(world, title, text, secret=secret)


def _try_out(world: World, pack: Pack) -> None:
    """So that a fault shows now, and not on the evening."""
    trial = previews.copy_of(world)
    pack_files.put(trial, pack.model_copy(deep=True))
    trial.records.checkpoint()
    for key, creature in pack.creature.items():
        with within(f"creature.{key}"):
            foes.make(trial, creature.name, None)
    for key, encounter in pack.encounter.items():
        if saved := names.same(encounter.name, encounters.by_name(trial)):
            encounters.delete(trial, saved)
        with within(f"encounter.{key}.foes"):
            previews.brought(trial, encounter.foes)
        with within(f"encounter.{key}"):
            encounters.keep(trial, Encounter(name=encounter.name, foes=encounter.foes))
    world.card.notes += previews.remarks(trial)
    unused = [
        field
        for field, feature in foes.NEEDS.items()
        if not trial.has(feature) and any(getattr(creature, field) is not None for creature in pack.creature.values())
    ]
    if unused:
        world.card.note(f"Not counted in {trial.system.title}: the creatures' {listed(unused)}.")
