"""Requests that wait for an answer. They are stored, so their buttons outlive a restart and work only once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pydantic import Field

from bot.play.core.context import Context, Instead
from bot.play.core.registry import button
from bot.play.core.results import Result
from rules.base.card import Menu
from rules.base.errors import Refusal
from rules.base.model import Model, Sparse
from rules.base.text import agreeing, bold, listed
from rules.dice.cup import Tape
from rules.state.actors import Actor
from rules.state.requests import Doubt, Request, Undecided

KIND = "aside:pending"
MOST_KEPT = 20


class Pending(Model):
    request: Request
    user: int
    tape: Tape | None = None
    unwilling: list[str] = Field(default_factory=list)  # whose consent is still needed
    remarks: Sparse[list[str]] = Field(default_factory=list)  # what was typed and is not in the request


def _keep(context: Context, asked: Pending) -> str:
    id = context.world.new_id()
    context.world.records.put_newest(KIND, id, asked, MOST_KEPT)
    return id


def _waiting(context: Context, id: str) -> Pending:
    asked = context.world.records.get(f"{KIND}:{id}", Pending)
    if asked is None:
        raise Refusal("That has been answered already, or is too old. Run the command again.")
    return asked


def ask(context: Context, request: Request, tape: Tape | None, question: Doubt | Undecided) -> None:
    id, card = _keep(context, Pending(request=request, user=context.caller.user, tape=tape)), context.card
    card.private = True
    card.say(str(question))
    if isinstance(question, Undecided):
        card.menus.append(Menu("Choose…", "decide", (id, question.field), question.choices, question.most))
    else:
        card.say("Nothing has been spent. Go ahead anyway?")
        card.offer("Confirm", "confirm", id, style="danger")


def ask_with_remarks(context: Context, question: Instead, remarks: Sequence[str]) -> Result | None:
    """They go on the question, and are kept for the card that follows its answer."""
    result = question.answer(context)
    for asked in context.world.records.touched(Pending):
        asked.remarks = [*remarks]
    for remark in remarks:
        context.card.note(remark)
    return result


@contextmanager
def keeping(remarks: Sequence[str]) -> Iterator[None]:
    """Any question that is raised inside is asked with these."""
    try:
        yield
    except Instead as question:
        raise Instead(str(question), partial(ask_with_remarks, question=question, remarks=remarks)) from None


def take(context: Context, id: str) -> Pending:
    asked = _waiting(context, id)
    if asked.user != context.caller.user:
        raise Refusal("That question was for someone else.")
    context.world.records.drop(f"{KIND}:{id}")
    return asked


def seek_consent(context: Context, actor: Actor, request: Request, tape: Tape | None, unwilling: list[Actor]) -> None:
    if request.secret:
        raise Refusal(
            "Acting against another player's character needs their consent, so it cannot be secret. Ask the GM."
        )
    asked = Pending(request=request, user=context.caller.user, tape=tape, unwilling=[victim.id for victim in unwilling])
    deed = "attack" if request.kind == "attack" else f"use {request.ability} on"
    context.card.say(f"{bold(actor.name)} wants to {deed} {listed(bold(victim.name) for victim in unwilling)}")
    context.card.say("Nothing happens until their player, or the GM, agrees.")
    context.card.pings |= {user: "do you agree?" for victim in unwilling for user in victim.players}
    context.card.offer("Confirm", "consent", _keep(context, asked), style="danger")


def agree(context: Context, id: str) -> Pending | None:
    """The request, once the last consent is in."""
    asked = _waiting(context, id)
    left = [victim for victim in map(context.world.present, asked.unwilling) if not context.controls(victim)]
    if len(left) == len(asked.unwilling):
        raise Refusal(
            f"Only the player of {listed((victim.name for victim in left), 'or')}, or the GM, can agree to that."
        )
    asked.request.agreed += [id for id in asked.unwilling if all(victim.id != id for victim in left)]
    asked.unwilling = [victim.id for victim in left]
    if left:
        context.card.say(f"Agreed. Still waiting for {listed(victim.name for victim in left)}.")
        return None
    context.world.records.drop(f"{KIND}:{id}")
    return asked


@button("decline")
def decline(context: Context, id: str) -> None:
    """One refusal of consent is enough."""
    world, asked = context.world, _waiting(context, id)
    own = [victim for victim in map(world.actor, asked.unwilling) if victim and context.controls(victim)]
    if not own:
        raise Refusal("Only a player whose consent is asked, or the GM, can decline that.")
    world.records.drop(f"{KIND}:{id}")
    context.card.say(f"{agreeing((bold(victim.name) for victim in own), 'does', 'do')} not agree, so nothing happens")
    context.card.tone = "quiet"
