"""Saved encounters."""

from bot.play.characters import npcs
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.fights import running
from rules.base import names
from rules.base.audience import GM_ONLY
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import checked_name
from rules.base.text import bold, shortened
from rules.campaign import encounters
from rules.campaign.encounters import Encounter
from rules.fights import previews

PAGE = 10
LONGEST_SHOWN = 140


def save(context: Context, name: str, typed_foes: str, notes: str) -> None:
    context.require_gm("save encounters")
    world, card = context.world, context.card
    encounter = Encounter(name=checked_name(name), foes=typed_foes, notes="" if names.fold(notes) == "none" else notes)
    trial = previews.copy_of(world)
    if earlier := names.same(name, encounters.by_name(trial)):
        encounters.delete(trial, earlier)
        encounter.notes = encounter.notes if notes else earlier.notes
    brought = previews.brought(trial, typed_foes)
    encounters.keep(world, encounter)
    card.say(f"Encounter {bold(encounter.name)} is {'replaced' if earlier else 'saved'}: {encounter.foes}")
    card.say(encounter.notes, *npcs.describe(trial, brought))
    card.notes += previews.remarks(trial)
    if trial.rolls:
        card.note("That is the most that its dice can bring. They are rolled when it begins.")
    card.footer.append(f"/init start foes:{encounter.name} begins it")
    context.for_gm_only()


@button("encounters")
@reads
def list_all(context: Context, first: str = "0") -> None:
    context.require_gm("see saved encounters")
    card, saved, start = context.card, encounters.each(context.world), int(first)
    card.title, card.private = "Encounters", True
    for encounter in saved[start : start + PAGE]:
        card.say(f"{bold(encounter.name)}: {shortened(encounter.foes, LONGEST_SHOWN)}")
        card.say(shortened(encounter.notes, LONGEST_SHOWN))
    number = "Diff" if context.world.has(Feature.DIFF) else "initiative bonus"
    card.footer += [f"Each foe is written as count, name, {number}"] if saved else []
    if not saved:
        card.say("None yet. /encounter save keeps a list of foes for later.")
    card.paged_menu("Start one here…", "encounter", (), [Choice(e.name, e.id) for e in saved[start : start + PAGE]])
    if saved[start + PAGE :]:
        card.offer("More", "encounters", start + PAGE)


@button("encounter")
def start(context: Context, _page: str, id: str) -> None:
    context.require_gm("start a fight")
    encounter = context.world.records.get(f"{encounters.KIND}:{id}", Encounter)
    if encounter is None:
        raise Refusal("That encounter has been deleted. /encounter list shows the others.")
    running.start(context, encounter.name, "")


def delete(context: Context, name: str) -> None:
    context.require_gm("delete encounters")
    encounter = encounters.find(context.world, name)
    encounters.delete(context.world, encounter)
    context.card.say(f"Encounter {bold(encounter.name)} is deleted")
    context.for_gm_only()


def offered(context: Context) -> list[Choice]:
    saved = encounters.each(context.world) if context.reader.may_see(GM_ONLY) else []
    return [Choice(f"{encounter.name} ({shortened(encounter.foes, 45)})", encounter.name) for encounter in saved]
