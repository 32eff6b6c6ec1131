"""Taking an action back: Undo and Redo."""

from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind, summary_for
from bot.play.core.registry import button
from bot.store import Entry
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import listed, mention, shortened, strike
from rules.fights import turns
from rules.rolls import asks
from rules.state import patches

LATER_ACTIONS_READ = 250


def rewind_of(entry: Entry) -> Rewind:
    if entry.rewind is None:
        raise Refusal("That action is too old to change. Set things right with /hp, /rp or /condition.")
    return Rewind.model_validate_json(entry.rewind)


async def changeable(context: Context, number: str) -> Entry:
    """An entry that the caller may change."""
    entry = await context.earlier(number)
    if entry.user != context.caller.user and not context.is_gm:
        raise Refusal("Only whoever did that, or the GM, can change it.")
    if entry.undone:
        raise Refusal(
            "That roll was changed: use its new card." if Body.of(entry).replaced_by else "That was already undone."
        )
    return entry


def _public(entry: Entry) -> str:
    return summary_for(entry) or "something that only the GM can see"


async def revert(context: Context, entry: Entry, steps: list[patches.Patch]) -> None:
    world = context.world
    try:
        context.rewind.steps.append(world.records.revert(steps))
        for fight in world.fights:
            if gone := next((id for id in fight.seats if not world.actor(id)), None):
                raise patches.Conflict([f"fight:{fight.channel}", "seats", gone])
            if ahead := turns.ahead_of_time(fight):
                raise patches.Conflict([f"fight:{fight.channel}", "seats", ahead])
    except patches.Conflict as conflict:
        later = await context.transaction.entries(limit=LATER_ACTIONS_READ, after=entry.number, rewinds=True)
        standing = [other for other in later if other.rewind and other.undoable and not other.undone]
        culprits = [o for o in standing if any(patches.touches(step, conflict.path) for step in rewind_of(o).steps)]
        named = [f"#{other.number} ({shortened(_public(other), 80)})" for other in culprits[::-1]]
        raise Refusal(
            f"Later actions depend on that one: {listed(named, most=4) or 'what it changed has changed again'}. "
            "Undo those first, newest first, or set things right by hand."
        ) from None


async def undo_last(context: Context) -> None:
    entry = await context.transaction.last_undoable(None if context.is_gm else context.caller.user)
    if entry is None:
        raise Refusal("There is nothing to undo." if context.is_gm else "You have nothing to undo.")
    await _undo(context, entry)


@button("undo")
async def undo_pressed(context: Context, number: str) -> None:
    await _undo(context, await changeable(context, number))


async def _undo(context: Context, entry: Entry) -> None:
    await revert(context, entry, rewind_of(entry).steps)
    entry.undone = True
    await context.transaction.amend(entry)
    context.undoable, context.rewind.undid, context.card.tone = False, entry.number, "quiet"
    context.card.say(f"{mention(context.caller.user)} undid #{entry.number}: {strike(_public(entry))}")
    context.summary = f"Undid #{entry.number}: {_public(entry)}"
    if not summary_for(entry) and (own := summary_for(entry, context.caller.user, gm=context.is_gm)):
        context.reply.follow_ups.append(Card([f"Undone: {strike(own)}"], "quiet", private=True))
    _reopen_asks(context)
    context.card.offer("Redo", "redo", context.number)
    if not context.caller.command:
        context.reply.spent = Card([f"{strike(_public(entry))} (undone)"], "quiet")


def _reopen_asks(context: Context) -> None:
    """An ask's card loses its Roll button with the last answer, so one whose answer is undone is shown afresh."""
    world, undo_card = context.world, context.card
    changed = {path[0] for path, _, _ in context.rewind.steps[-1]}
    for key in changed.intersection(world.records.keys(asks.KIND)):
        if call := world.records.get(key, asks.Ask):
            world.card = Card()
            asks.draw(world, call)
            context.reply.follow_ups.append(world.card)
    world.card = undo_card


@button("redo")
async def redo(context: Context, number: str) -> None:
    undoing = await changeable(context, number)
    rewind = rewind_of(undoing)
    assert rewind.undid
    entry = await context.earlier(rewind.undid)
    await revert(context, undoing, rewind.steps)
    entry.undone, undoing.undone = False, True
    for changed in (entry, undoing):
        await context.transaction.amend(changed)
    context.undoable, context.rewind.undid, context.reply.replaces = False, undoing.number, True
    context.card.say(f"#{entry.number} stands again: {_public(entry)}")
    context.card.offer("Undo", "undo", entry.number)
