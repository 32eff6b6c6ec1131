"""Taking an action back, or making it again: Undo, Redo, Fix, the topic buttons and Again."""

from bot.play import acting, rolling
from bot.play.entries import Body, Rewind, may_see, summary_for
from bot.play.marks import button, reads
from bot.play.sitting import Sitting
from bot.store import Entry
from rules import amounts, names, patches
from rules.card import Blank, Card, Form
from rules.errors import Refusal
from rules.fights import turns
from rules.requests import Request
from rules.state.actors import Actor
from rules.text import listed, mention, shortened, strike

LATER_ACTIONS_READ = 250


def _rewind_of(entry: Entry) -> Rewind:
    if entry.rewind is None:
        raise Refusal("That action is too old to change. Set things right with /hp, /rp or /condition.")
    return Rewind.model_validate_json(entry.rewind)


async def _open(sitting: Sitting, number: str) -> Entry:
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


async def _revert(sitting: Sitting, entry: Entry, steps: list[patches.Patch]) -> None:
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
        culprits = [o for o in standing if any(patches.touches(step, conflict.path) for step in _rewind_of(o).steps)]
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
    await _undo(sitting, await _open(sitting, number))


async def _undo(sitting: Sitting, entry: Entry) -> None:
    await _revert(sitting, entry, _rewind_of(entry).steps)
    entry.undone = True
    await sitting.transaction.amend(entry)
    sitting.undoable, sitting.rewind.undid, sitting.card.tone = False, entry.number, "quiet"
    if summary := summary_for(entry):
        sitting.card.say(f"{mention(sitting.caller.user)} undid #{entry.number}: {strike(summary)}")
    else:
        summary = summary_for(entry, sitting.caller.user, gm=sitting.is_gm)
        sitting.card.say(f"Undone: {strike(summary)}")
        sitting.for_gm_only()
    sitting.summary = f"Undid #{entry.number}: {summary}"
    sitting.card.offer("Redo", "redo", sitting.number)
    if not sitting.caller.command:
        sitting.reply.spent = Card([f"{strike(_public(entry))} (undone)"], "quiet")


@button("redo")
async def redo(sitting: Sitting, number: str) -> None:
    undoing = await _open(sitting, number)
    rewind = _rewind_of(undoing)
    assert rewind.undid
    entry = await sitting.earlier(rewind.undid)
    await _revert(sitting, undoing, rewind.steps)
    entry.undone, undoing.undone = False, True
    for changed in (entry, undoing):
        await sitting.transaction.amend(changed)
    sitting.undoable, sitting.rewind.undid, sitting.reply.replaces = False, undoing.number, True
    sitting.card.say(f"#{entry.number} stands again: {_public(entry)}")
    sitting.card.offer("Undo", "undo", entry.number)
    if not summary_for(entry):
        sitting.for_gm_only()


async def _fixable(sitting: Sitting, number: str) -> tuple[Entry, Rewind, Request]:
    entry = await _open(sitting, number)
    rewind = _rewind_of(entry)
    if rewind.request is None:
        raise Refusal("Several people's rolls were made in that one action, so it can only be undone: /undo.")
    if not may_see(entry, Body.of(entry), sitting.caller.user, gm=sitting.is_gm):
        raise Refusal("That roll is not yours to change.")
    return entry, rewind, rewind.request


@button("fix")
@reads
async def fix_form(sitting: Sitting, number: str) -> None:
    _, _, request = await _fixable(sitting, number)
    blanks = sitting.world.system.fixable(request)
    blanks.append(Blank("dropped", "Leave out", ", ".join(request.dropped), "Modifiers that should not count, by name"))
    sitting.reply.form = Form("Fix it, with the same dice", "fixed", (number,), blanks)


@button("fixed")
async def fix(sitting: Sitting, number: str, **fields: str) -> None:
    entry, rewind, request = await _fixable(sitting, number)
    sources = [
        modifier.source for roll in Body.of(entry).rolls for modifier in roll.modifiers if modifier.group != "base"
    ]
    changes: dict[str, object] = dict(fields)
    changes["dropped"] = [
        names.pick(name, sources, "modifier on this roll") for name in names.split(fields.get("dropped", ""))
    ]
    if "diff" in fields:
        changes["diff"] = amounts.whole(fields["diff"]) if fields["diff"] else None
        changes["tn"] = "" if fields["diff"] else request.tn
    if fields.get("what", request.what) != request.what:
        changes["topics"] = []
    await _replay(sitting, entry, rewind, Request.model_validate(request.model_dump() | changes))


@button("topic")
async def add_topic(sitting: Sitting, number: str, topic: str) -> None:
    entry, rewind, request = await _fixable(sitting, number)
    request.topics.append(topic)
    await _replay(sitting, entry, rewind, request)


async def _replay(sitting: Sitting, entry: Entry, earlier: Rewind, request: Request) -> None:
    """The new entry takes over the old one's steps, so one Undo takes back both."""
    world, rewind, old = sitting.world, sitting.rewind, Body.of(entry)
    moments = [fight.moment for fight in world.fights]
    if entry.number == world.meta.entries:
        # Nothing has happened since, so a round that it ended is reopened too, and ends again on the same dice.
        await _revert(sitting, entry, earlier.steps[earlier.deed :])
        rewind.steps, rewind.flow = earlier.steps[: earlier.deed], earlier.flow
    else:
        await _revert(sitting, entry, [earlier.steps[earlier.deed]])
        rewind.steps[:0] = earlier.steps
    actor = world.present(request.actor)
    _check_again(sitting, actor, request)
    rewind.notes, rewind.news = earlier.notes, earlier.news
    world.card.notes, world.card.news = list(earlier.notes), list(earlier.news)
    sitting.reply.replaces, sitting.author, sitting.announced, request.edited = True, entry.user, moments, True
    acting.perform(sitting, actor, request, earlier.tape)
    old.replaced_by, entry.undone = sitting.number, True
    entry.body = old.text()
    await sitting.transaction.amend(entry)


def _check_again(sitting: Sitting, actor: Actor, request: Request) -> None:
    request.confirmed = True
    # An ability spent on an attack was paid for before the deed, and stays paid.
    asked = request.model_copy(update={"ability": request.ability if request.kind == "use" else ""})
    cost = sitting.world.system.cost(sitting.world, actor, asked)
    if unwilling := acting.others_among(sitting, cost):
        raise Refusal(
            f"That needs the consent of {listed(victim.name for victim in unwilling)}. Undo it and ask afresh."
        )


@button("again")
async def again(sitting: Sitting, number: str) -> None:
    entry = await sitting.earlier(number)
    rewind = _rewind_of(entry)
    request = rewind.request
    assert request, "only a request's card offers Again"
    actor = sitting.control(sitting.world.present(request.actor)) if request.actor else None
    if request.kind == "dice":
        rolling.throw(sitting, actor or sitting.active, request)
        return
    if any(not patches.is_soft(path) for step in rewind.steps for path, _, _ in step) and not entry.undone:
        await sitting.once(number, "again", "That was rolled again already. Press Again on the newer card.")
    assert actor
    acting.attempt(sitting, actor, request.model_copy(update={"ability": "", "confirmed": False, "edited": False}))
