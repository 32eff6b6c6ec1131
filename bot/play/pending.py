"""Requests that wait for an answer. They are stored, so their buttons outlive a restart and work only once."""

from pydantic import Field

from bot.play.sitting import Sitting
from rules.card import Menu
from rules.cup import Tape
from rules.errors import Refusal
from rules.model import Model
from rules.requests import Doubt, Request, Undecided
from rules.state.actors import Actor
from rules.text import bold, listed

KIND = "aside:pending"
MOST_KEPT = 20


class Pending(Model):
    request: Request
    user: int
    tape: Tape | None = None
    unwilling: list[str] = Field(default_factory=list)  # whose consent is still needed


def _keep(sitting: Sitting, asked: Pending) -> str:
    id = sitting.world.new_id()
    sitting.world.records.put_newest(KIND, id, asked, MOST_KEPT)
    return id


def _waiting(sitting: Sitting, id: str) -> Pending:
    asked = sitting.world.records.get(f"{KIND}:{id}", Pending)
    if asked is None:
        raise Refusal("That has been answered already, or is too old. Run the command again.")
    return asked


def ask(sitting: Sitting, request: Request, tape: Tape | None, question: Doubt | Undecided) -> None:
    id, card = _keep(sitting, Pending(request=request, user=sitting.caller.user, tape=tape)), sitting.card
    card.private = True
    card.say(str(question))
    if isinstance(question, Undecided):
        card.menus.append(Menu("Choose…", "decide", (id, question.field), question.choices, question.most))
    else:
        card.say("Nothing has been spent. Go ahead anyway?")
        card.offer("Confirm", "confirm", id, style="danger")


def take(sitting: Sitting, id: str) -> Pending:
    asked = _waiting(sitting, id)
    if asked.user != sitting.caller.user:
        raise Refusal("That question was for someone else.")
    sitting.world.records.drop(f"{KIND}:{id}")
    return asked


def seek_consent(sitting: Sitting, actor: Actor, request: Request, tape: Tape | None, unwilling: list[Actor]) -> None:
    if request.secret:
        raise Refusal(
            "Acting against another player's character needs their consent, so it cannot be secret. Ask the GM."
        )
    asked = Pending(request=request, user=sitting.caller.user, tape=tape, unwilling=[victim.id for victim in unwilling])
    deed = "attack" if request.kind == "attack" else f"use {request.ability} on"
    sitting.card.say(f"{bold(actor.name)} wants to {deed} {listed(bold(victim.name) for victim in unwilling)}")
    sitting.card.say("Nothing happens until their player, or the GM, agrees.")
    sitting.card.pings |= {user: "do you agree?" for victim in unwilling for user in victim.players}
    sitting.card.offer("Confirm", "consent", _keep(sitting, asked), style="danger")


def agree(sitting: Sitting, id: str) -> Pending | None:
    """The request, once the last consent is in."""
    asked = _waiting(sitting, id)
    left = [victim for victim in map(sitting.world.present, asked.unwilling) if not sitting.controls(victim)]
    if len(left) == len(asked.unwilling):
        raise Refusal(
            f"Only the player of {listed((victim.name for victim in left), 'or')}, or the GM, can agree to that."
        )
    asked.unwilling = [victim.id for victim in left]
    if left:
        sitting.card.say(f"Agreed. Still waiting for {listed(victim.name for victim in left)}.")
        return None
    sitting.world.records.drop(f"{KIND}:{id}")
    return asked
