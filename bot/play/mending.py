"""Taking an action back: Undo and Redo."""

from bot.play.entries import Body, Rewind, summary_for
from bot.play.marks import button
from bot.play.sitting import Sitting
from bot.store import Entry
from rules import asks, patches
from rules.card import Card
from rules.errors import Refusal
from rules.fights import turns
from rules.text import listed, mention, shortened, strike

LATER_ACTIONS_READ = 250


def rewind_of(entry: Entry) -> Rewind:
    if entry.rewind is None:
        raise Refusal("That action is too old to change. Set things right with /hp, /rp or /condition.")
    return Rewind.model_validate_json(entry.rewind)


async def changeable(sitting: Sitting, number: str) -> Entry:
    """An entry that the caller may change."""
    entry = await sitting.earlier(number)
    if entry.user != sitting.caller.user and not sitting.is_gm:
        raise Refusal("Only whoever did that, or the GM, can change it.")
    if entry.undone:
        raise Refusal(
            "That roll was changed: use its new card." if Body.of(entry).replaced_by else "That was already undone."
        )
    return entry


def _public(entry: Entry) -> str:
    return summary_for(entry) or "something that only the GM can see"


async def revert(sitting: Sitting, entry: Entry, steps: list[patches.Patch]) -> None:
    world = sitting.world
    try:
        sitting.rewind.steps.append(world.records.revert(steps))
        for fight in world.fights:
            if gone := next((id for id in fight.seats if not world.actor(id)), None):
                raise patches.Conflict([f"fight:{fight.channel}", "seats", gone])
            if ahead := turns.ahead_of_time(fight):
                raise patches.Conflict([f"fight:{fight.channel}", "seats", ahead])
    except patches.Conflict as conflict:
        later = await sitting.transaction.entries(limit=LATER_ACTIONS_READ, after=entry.number, rewinds=True)
        standing = [other for other in later if other.rewind and other.undoable and not other.undone]
        culprits = [o for o in standing if any(patches.touches(step, conflict.path) for step in rewind_of(o).steps)]
        named = [f"#{other.number} ({shortened(_public(other), 80)})" for other in culprits[::-1]]
        raise Refusal(
            f"Later actions depend on that one: {listed(named, most=4) or 'what it changed has changed again'}. "
            "Undo those first, newest first, or set things right by hand."
        ) from None


async def undo_last(sitting: Sitting) -> None:
    entry = await sitting.transaction.last_undoable(None if sitting.is_gm else sitting.caller.user)
    if entry is None:
        raise Refusal("There is nothing to undo." if sitting.is_gm else "You have nothing to undo.")
    await _undo(sitting, entry)


@button("undo")
async def undo_pressed(sitting: Sitting, number: str) -> None:
    await _undo(sitting, await changeable(sitting, number))


async def _undo(sitting: Sitting, entry: Entry) -> None:
    await revert(sitting, entry, rewind_of(entry).steps)
    entry.undone = True
    await sitting.transaction.amend(entry)
    sitting.undoable, sitting.rewind.undid, sitting.card.tone = False, entry.number, "quiet"
    sitting.card.say(f"{mention(sitting.caller.user)} undid #{entry.number}: {strike(_public(entry))}")
    sitting.summary = f"Undid #{entry.number}: {_public(entry)}"
    if not summary_for(entry) and (own := summary_for(entry, sitting.caller.user, gm=sitting.is_gm)):
        sitting.reply.follow_ups.append(Card([f"Undone: {strike(own)}"], "quiet", private=True))
    _reopen_asks(sitting)
    sitting.card.offer("Redo", "redo", sitting.number)
    if not sitting.caller.command:
        sitting.reply.spent = Card([f"{strike(_public(entry))} (undone)"], "quiet")


def _reopen_asks(sitting: Sitting) -> None:
    """An ask's card loses its Roll button with the last answer, so one whose answer is undone is shown afresh."""
    world, undo_card = sitting.world, sitting.card
    changed = {path[0] for path, _, _ in sitting.rewind.steps[-1]}
    for key in changed.intersection(world.records.keys(asks.KIND)):
        if call := world.records.get(key, asks.Ask):
            world.card = Card()
            asks.draw(world, call)
            sitting.reply.follow_ups.append(world.card)
    world.card = undo_card


@button("redo")
async def redo(sitting: Sitting, number: str) -> None:
    undoing = await changeable(sitting, number)
    rewind = rewind_of(undoing)
    assert rewind.undid
    entry = await sitting.earlier(rewind.undid)
    await revert(sitting, undoing, rewind.steps)
    entry.undone, undoing.undone = False, True
    for changed in (entry, undoing):
        await sitting.transaction.amend(changed)
    sitting.undoable, sitting.rewind.undid, sitting.reply.replaces = False, undoing.number, True
    sitting.card.say(f"#{entry.number} stands again: {_public(entry)}")
    sitting.card.offer("Undo", "undo", entry.number)
