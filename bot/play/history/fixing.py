"""Making a roll over: with the same dice (Fix, the topic buttons) or with new ones (Again)."""

from bot.play.core.context import Context
from bot.play.core.journal import Body, Rewind, may_see
from bot.play.core.registry import button, reads
from bot.play.history.undo import changeable, revert, rewind_of
from bot.play.rolls import acting, rolling
from bot.store import Entry
from rules.base import names
from rules.base.card import Blank, Form
from rules.base.errors import Refusal
from rules.base.text import listed
from rules.content import amounts
from rules.rolls.protocol import Rolls
from rules.state import patches
from rules.state.actors import Actor
from rules.state.requests import Request


async def _fixable(context: Context, number: str) -> tuple[Entry, Rewind, Request]:
    entry = await changeable(context, number)
    rewind = rewind_of(entry)
    if rewind.request is None:
        raise Refusal("Several people's rolls were made in that one action, so it can only be undone: /undo.")
    if not may_see(entry, Body.of(entry), context.caller.user, gm=context.is_gm):
        raise Refusal("That roll is not yours to change.")
    return entry, rewind, rewind.request


@button("fix")
@reads
async def fix_form(context: Context, number: str) -> None:
    _, _, request = await _fixable(context, number)
    blanks = Rolls.of(context.world).fixable(request)
    blanks.append(Blank("dropped", "Leave out", ", ".join(request.dropped), "Modifiers that should not count, by name"))
    context.reply.form = Form("Fix it, with the same dice", "fixed", (number,), blanks)


@button("fixed")
async def fix(context: Context, number: str, **fields: str) -> None:
    entry, rewind, request = await _fixable(context, number)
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
    await _replay(context, entry, rewind, Request.model_validate(request.model_dump() | changes))


@button("topic")
async def add_topic(context: Context, number: str, topic: str) -> None:
    entry, rewind, request = await _fixable(context, number)
    request.topics.append(topic)
    await _replay(context, entry, rewind, request)


async def _replay(context: Context, entry: Entry, earlier: Rewind, request: Request) -> None:
    """The new entry takes over the old one's steps, so one Undo takes back both."""
    world, rewind, old = context.world, context.rewind, Body.of(entry)
    moments = [fight.moment for fight in world.fights]
    if entry.number == world.meta.entries:
        # Nothing has happened since, so a round that it ended is reopened too, and ends again on the same dice.
        await revert(context, entry, earlier.steps[earlier.deed :])
        rewind.steps, rewind.flow = earlier.steps[: earlier.deed], earlier.flow
    else:
        await revert(context, entry, [earlier.steps[earlier.deed]])
        rewind.steps[:0] = earlier.steps
    actor = world.present(request.actor)
    _check_again(context, actor, request)
    rewind.notes, rewind.news = earlier.notes, earlier.news
    world.card.notes, world.card.news = list(earlier.notes), list(earlier.news)
    context.reply.replaces, context.author, context.announced, request.edited = True, entry.user, moments, True
    acting.perform(context, actor, request, earlier.tape)
    old.replaced_by, entry.undone = context.number, True
    entry.body = old.text()
    await context.transaction.amend(entry)


def _check_again(context: Context, actor: Actor, request: Request) -> None:
    request.confirmed = True
    # An ability spent on an attack was paid for before the deed, and stays paid.
    asked = request.model_copy(update={"ability": request.ability if request.kind == "use" else ""})
    cost = Rolls.of(context.world).cost(context.world, actor, asked)
    if unwilling := acting.others_among(context, cost):
        raise Refusal(
            f"That needs the consent of {listed(victim.name for victim in unwilling)}. Undo it and ask afresh."
        )


@button("again")
async def again(context: Context, number: str) -> None:
    entry = await context.earlier(number)
    rewind = rewind_of(entry)
    request = rewind.request
    assert request, "only a request's card offers Again"
    actor = context.control(context.world.present(request.actor)) if request.actor else None
    if request.kind == "dice":
        rolling.throw(context, actor or context.active, request)
        return
    if any(not patches.is_soft(path) for step in rewind.steps for path, _, _ in step) and not entry.undone:
        await context.once(number, "again", "That was rolled again already. Press Again on the newer card.")
    assert actor
    acting.attempt(context, actor, request.model_copy(update={"ability": "", "confirmed": False, "edited": False}))
