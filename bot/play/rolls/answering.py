"""A typed check or save while the GM's call waits on its roller: it answers the call, or says that it has not."""

from bot.play.core import ledger
from bot.play.core.context import Context
from rules.base.audience import Fact
from rules.base.text import code, shortened
from rules.rolls.together import ask_words, asks
from rules.rolls.together.asks import Ask
from rules.state.actors import Actor
from rules.state.requests import Request


def meant(context: Context, actor: Actor, request: Request) -> Request:
    """The request itself, or the answer that it is. A replay answers what the action did, and nothing else."""
    world = context.world
    if request.ask or request.kind not in ask_words.KINDS:
        return request
    waiting = [call for call in ask_words.waiting_on(world, actor) if _is_known_here(context, call)]
    if earlier := world.earlier_deed(actor):
        call = asks.find(world, earlier.request.ask)
        if call and actor.id in call.answers:
            call = None
    else:
        fitting = [call for call in waiting if ask_words.is_answered_by(call, request)]
        call = min(fitting, key=lambda call: call.request.kind != request.kind, default=None)
    if others := [other for other in waiting if not call or other.id != call.id]:
        world.card.note(_reminder(actor, others, is_other=bool(call)))
    return ask_words.as_answer(world, call, actor, request) if call else request


def _is_known_here(context: Context, call: Ask) -> bool:
    """One that was made in a private room stays there, and one from a file is the GM's until they post it."""
    noted = ledger.of(context.world)
    wait = noted.waits.get(f"{asks.KIND}:{call.id}") if noted else None
    return context.onlookers.may_see(Fact(room=wait.room)) if wait else bool(call.action)


def about(call: Ask) -> str:
    words = call.request.what or call.request.hope or call.request.using
    return f" for “{shortened(words, 80)}”" if words else ""


def _reminder(actor: Actor, calls: list[Ask], *, is_other: bool) -> str:
    which = "other " * is_other + ("secret call" if calls[0].request.secret else f"call{about(calls[0])}")
    more = f", with {len(calls) - 1} more" if calls[1:] else ""
    return f"The GM's {which} still waits on {actor.name}{more}. Press its Roll, or see {code('/todo')}."
