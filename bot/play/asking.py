"""`/ask`: one card, one press from each player."""

from bot.play import acting, aiding
from bot.play.marks import button
from bot.play.sitting import Sitting
from rules import asks
from rules.asks import Ask, AskKind
from rules.card import Choice, Menu
from rules.errors import Refusal
from rules.requests import Request
from rules.state.actors import Actor
from rules.text import listed, plain


def ask(sitting: Sitting, kind: AskKind, request: Request, who: str, dangerous: bool) -> None:
    sitting.require_gm("ask for rolls")
    world = sitting.world
    asked = world.find_all(who or "party")
    if len(asked) > asks.MOST_ASKED:
        raise Refusal(f"One card takes at most {asks.MOST_ASKED} people.")
    if hidden := [actor.name for actor in asked if world.hides(actor)]:
        raise Refusal(
            f"The card would show the numbers of {listed(hidden)}. Roll for them with /check or /save, and as."
        )
    call = asks.begin(world, kind, request, asked, dangerous=dangerous)
    asks.draw(world, call)
    sitting.card.pings |= {user: "roll" for actor in asked for user in actor.players}


def _open(sitting: Sitting, id: str) -> Ask:
    call = asks.find(sitting.world, id)
    if call is None:
        raise Refusal("That call was taken back, or is too old. /check and /save still roll.")
    return call


def _roll_for(sitting: Sitting, call: Ask, candidates: list[Actor], mode: str, refusal: str) -> None:
    """The caller's own. A GM with none rolls for everyone who is left."""
    own = [actor for actor in candidates if sitting.caller.user in actor.players] or (
        candidates if sitting.is_gm else []
    )
    if not own:
        raise Refusal(refusal)
    for actor in own:
        request = asks.request_for(sitting.world, call, actor)
        acting.attempt(sitting, actor, Request.model_validate(request.model_dump() | {"mode": mode or None}))
    if own[1:]:
        asks.withdraw_fixes(sitting.world, call, own)
        sitting.rewind.request, sitting.undo_button = None, True
        sitting.summary = f"{listed(actor.name for actor in own)} roll for {plain(call.request.what)}"


@button("answer")
def answer(sitting: Sitting, id: str, mode: str) -> None:
    call = _open(sitting, id)
    was_asked = any(sitting.controls(actor) for id in call.asked if (actor := sitting.world.actor(id)))
    refusal = "You have rolled already." if was_asked else "This roll was not asked of you."
    _roll_for(sitting, call, asks.unanswered(sitting.world, call), mode, refusal)


@button("repeat")
def repeat(sitting: Sitting, id: str, drawn_at: str) -> None:
    call = _open(sitting, id)
    hopeful = [actor for actor in asks.may_repeat(sitting.world, call) if call.answers[actor.id].entry <= int(drawn_at)]
    _roll_for(sitting, call, hopeful, "", "You have no failed save to repeat here, or have just repeated it.")


@button("weigh_in")
def weigh_in(sitting: Sitting, id: str, deed: str, *picked: str) -> None:
    """Aid or Accost someone who has yet to roll."""
    call, helper = _open(sitting, id), sitting.me()
    others = [actor for actor in asks.unanswered(sitting.world, call) if actor is not helper]
    others = [actor for actor in others if not picked or actor.id in picked]
    if not others:
        raise Refusal(f"Nobody else is left to {deed}: it comes before their roll.")
    if helper.id in call.helpers:
        raise Refusal(f"{helper.name} has already tried to sway this roll.")
    if others[1:]:
        sitting.card.private = True
        sitting.card.say(f"Whom does {helper.name} {deed}?")
        sitting.card.menus.append(Menu("Choose…", "weigh_in", (id, deed), [Choice(a.name, a.id) for a in others]))
        return
    call.helpers[helper.id] = True
    request = Request(kind="check", what=call.request.what, using=call.request.using)
    aiding.aid(sitting, deed, others[0].name, request)
