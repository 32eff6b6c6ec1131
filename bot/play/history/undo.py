"""Undo and Redo: an action goes, or comes back, with its follow-ons."""

from functools import partial

from bot.play.core import live_cards
from bot.play.core.context import Context
from bot.play.core.journal import Rewind, is_open, quoted
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.core.timeline import Depends, Step, Timeline
from bot.play.history import rewriting
from bot.store import Entry
from bot.store.transaction import REWINDS_KEPT
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.text import counted, mention, strike
from rules.rolls.together import asks
from rules.state.stored.records import differences

LONGEST_QUOTED = 300


def _quoted(context: Context, entry: Entry) -> str:
    return quoted(entry, context.reader if context.card.private else context.onlookers, LONGEST_QUOTED)


async def changeable(context: Context, number: str) -> Entry:
    """An entry that the caller may take back."""
    entry = await context.earlier(number)
    if entry.user != context.caller.user and not context.is_gm:
        raise Refusal("Only whoever did that, or the GM, can change it.")
    if entry.undone:
        raise Refusal("That was already undone.")
    return entry


async def undo_last(context: Context) -> Result:
    user = None if context.is_gm else context.caller.user
    entry = await _last_undoable(context, user)
    newest = next(iter(await context.transaction.entries(limit=1, user=user, rewinds=True)), None)
    instead = Rewind.of(newest).final if newest and newest.rewind else ""
    if entry is None:
        raise Refusal(f"{'There is' if context.is_gm else 'You have'} nothing to undo. {instead}".strip())
    if newest and instead:
        context.card.private = True
        context.card.say(f"The last action cannot be undone: {_quoted(context, newest)}.", instead)
        context.card.say(f"Before it came: {_quoted(context, entry)}")
        context.card.offer("Undo that earlier action", "undo", entry.number)
        return Result()
    return await _undo(context, entry, unseen=True)


async def _last_undoable(context: Context, user: int | None) -> Entry | None:
    """Someone else's own saved rolls are no part of the game, and so not the GM's to undo."""

    def theirs(entry: Entry) -> bool:
        return entry.user != context.caller.user and Rewind.of(entry).saved_rolls is not None

    entry = await context.transaction.last_undoable(user)
    if entry is None or not theirs(entry):
        return entry
    earlier = await context.transaction.entries(limit=REWINDS_KEPT, before=entry.number, rewinds=True)
    return next((e for e in reversed(earlier) if e.rewind and e.undoable and not e.undone and not theirs(e)), None)


@button("undo")
async def undo_pressed(context: Context, number: str) -> Result:
    return await _undo(context, await changeable(context, number))


async def _undo(context: Context, entry: Entry, *, unseen: bool = False) -> Result:
    """`unseen`: the caller did not pick the action by its card, and may have had a later one in mind."""
    world, card, rewind = context.world, context.card, Rewind.of(entry)
    if rewind.saved_rolls is not None:
        return await _undo_saving(context, entry, rewind.saved_rolls)
    timeline = await Timeline.since(context, [rewind.post] if rewind.post else rewind.place)
    pressed = entry
    step, *follow_ons = _going_with(timeline, timeline.step(entry))
    entry = step.logged
    were, before = rewriting.moments(world), timeline.before
    await timeline.rewrite(without=[step, *follow_ons])
    await timeline.save()
    await _mark(context, [entry, *(other.logged for other in follow_ons)], undone=True)
    card.tone = "quiet"
    card.say(f"{mention(context.caller.user)} undid: {strike(_quoted(context, entry))}")
    card.say(*(f"With it goes: {strike(_quoted(context, other.logged))}" for other in follow_ons))
    numbers = [other.logged.number for other in follow_ons]
    card.summary = f"Undid #{entry.number}{''.join(f', #{number}' for number in numbers)}: {_quoted(context, entry)}"
    follow_ups = _reopened(context, before) if entry.channel == context.caller.channel else []
    shut = [one.logged for one in (step, *follow_ons) if one.rewind.post or one is step]
    shut = [one for one in shut if not is_open(one, context.onlookers)]
    if not shut:
        card.say(_left_standing(context, timeline, step), _how_far_back(context, timeline, entry) if unseen else "")
        rewriting.report_changes(world, timeline.before)
        rewriting.report_thresholds(world, timeline.before)
    elif (own := quoted(shut[0], context.reader, LONGEST_QUOTED)) != _quoted(context, shut[0]):
        follow_ups.insert(0, Card([f"Undone: {strike(own)}"], "quiet", private=True))
    rewriting.announce(context, timeline, were)
    card.offer("Redo", "redo", context.number)
    others = [one for one in (step, *follow_ons) if one.logged.number != pressed.number]
    return Result(
        undo="never",
        takes_back=True,
        rewind=Rewind(place=[context.number], undid=entry.number, undid_too=numbers),
        follow_ups=follow_ups,
        spent=None if context.caller.command else _struck(context, pressed),
        struck={one.rewind.action: _struck(context, one.logged) for one in others if not context.caller.command},
    )


def _left_standing(context: Context, timeline: Timeline, gone: Step) -> str:
    """A reaction may have turned someone else's roll, which now counts as it first fell."""
    answered = (one.logged for one in timeline.steps if one.rewind.action == gone.rewind.follows)
    roll = next(answered, None) if gone.rewind.place[1:] else None
    return f"That leaves: {_quoted(context, roll)}" if roll and is_open(roll, context.onlookers) else ""


def _how_far_back(context: Context, timeline: Timeline, entry: Entry) -> str:
    later = [step for step in timeline.steps if step.logged.number > entry.number and not step.dropped]
    fight = [f"fight:{context.caller.channel}"]
    changes = (change for step in later for patch in step.rewind.steps for change in patch)
    by_others = sum(step.logged.user != entry.user and is_open(step.logged, context.onlookers) for step in later)
    if any(path == fight and not before for path, before, _ in changes):
        when = "the fight began"
    elif by_others:
        when = f"{counted(by_others, 'action')} by others"
    else:
        return ""
    return f"That was from before {when}. If you meant something later, press Redo."


def _struck(context: Context, entry: Entry) -> Card:
    return Card([f"{strike(quoted(entry, context.onlookers, LONGEST_QUOTED))} (undone)"], "quiet")


def _going_with(timeline: Timeline, step: Step) -> list[Step]:
    """It and the rest of its post, with their follow-ons, in order."""
    post = [other for other in timeline.steps if other.rewind.post == step.rewind.post] if step.rewind.post else [step]
    going = {*post, *(follower for one in post for follower in timeline.follow_ons(one))}
    return sorted(going, key=lambda one: (one is not post[0], timeline.steps.index(one)))


async def _mark(context: Context, entries: list[Entry], *, undone: bool) -> None:
    for entry in entries:
        entry.undone = undone
        await context.transaction.amend(entry)


def _reopened(context: Context, before: dict[str, str]) -> list[Card]:
    """An ask whose card cannot be found has lost its Roll button, and so is shown afresh."""
    world = context.world
    changed = {path[0] for path, _, _ in differences(before, world.records.snapshot())}
    unplaced = changed.intersection(world.records.keys(asks.KIND)) - world.meta.cards.keys()
    return [card for key in sorted(unplaced) if (card := live_cards.draw(world, key))]


async def _undo_saving(context: Context, entry: Entry, earlier: dict[str, str]) -> Result:
    await _mark(context, [entry], undone=True)
    card = context.card
    card.private, card.secret, card.tone = True, "me", "quiet"
    card.say(f"Undone: {strike(entry.summary)}")
    rewind = Rewind(place=[context.number], undid=entry.number)
    return Result(undo="never", rewind=rewind, afterwards=partial(_restore_rolls, context, earlier))


async def _restore_rolls(context: Context, earlier: dict[str, str]) -> None:
    user = context.caller.user
    for name, dice in earlier.items():
        await (context.store.save_macro(user, name, dice) if dice else context.store.delete_macro(user, name))


@button("redo")
async def redo(context: Context, number: str) -> Result:
    undoing = await changeable(context, number)
    undid = Rewind.of(undoing)
    assert undid.undid
    entries = [await context.earlier(each) for each in (undid.undid, *undid.undid_too)]
    if not entries[0].undone:
        raise Refusal("That stands again already.")
    steps = [Step(entry, Rewind.of(entry)) for entry in entries]
    world = context.world
    were = rewriting.moments(world)
    timeline = await Timeline.since(context, steps[0].rewind.place)
    turn = [event for event in steps[0].rewind.settled if event.kind == "acted"]
    if any(
        event in turn
        for other in timeline.steps
        if other.logged.number > undoing.number
        for event in other.rewind.settled
    ):
        raise Refusal(f"{turn[0].who} has taken that turn afresh. Undo that first, or leave things as they are.")
    try:
        await timeline.rewrite(adding=steps)
    except Depends:
        raise Refusal("The game has moved on, and that would not come out the same now. Do it afresh.") from None
    await _mark(context, entries, undone=False)
    await timeline.save()
    await _mark(context, [undoing], undone=True)
    context.card.summary = f"#{entries[0].number} stands again: {_quoted(context, entries[0])}"
    context.card.say(f"This stands again: {_quoted(context, entries[0])}")
    in_the_open = all(is_open(one.logged, context.onlookers) for one in steps if one.rewind.post or one is steps[0])
    if in_the_open and (redone := steps[-1].replay):
        rewriting.report_changes(world, redone.world.records.snapshot(), rewriting.changed_by(steps[0]))
        rewriting.report_thresholds(world, timeline.before)
    rewriting.announce(context, timeline, were)
    context.card.offer("Undo", "undo", entries[0].number)
    return Result(
        undo="never",
        replaces=True,
        edits=[edit for step in steps for edit in step.result.edits],
        rewind=Rewind(place=[context.number], undid=undoing.number),
    )
