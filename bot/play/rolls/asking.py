"""`/ask`: one card, one press from each player."""

from collections.abc import Iterator
from dataclasses import replace

from bot.play.core import live_cards
from bot.play.core.context import Context
from bot.play.core.registry import button, reads
from bot.play.core.results import Result
from bot.play.rolls import acting, ask_names
from bot.play.rolls.ask_names import Called
from rules.base.audience import GM_ONLY
from rules.base.card import Card
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code
from rules.rolls.language import said_options, wording
from rules.rolls.together import asks
from rules.rolls.together.asks import Ask, AskKind
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.world import World


def ask(context: Context, kind: AskKind, request: Request, who: str, dangerous: bool) -> Result:
    context.require_gm("ask for rolls")
    world = context.world
    called = Called(request.what, who) if who else ask_names.read(world, request.what)
    request.what = called.what
    asked = world.find_all(called.who or "party")
    if len(asked) > asks.MOST_ASKED:
        raise Refusal(f"One card takes at most {asks.MOST_ASKED} people.")
    request = wording.read(world, asked[0] if asked else None, request, {*wording.TARGET, "damage", "secret"}).request
    if request.secret == "me":  # it is the GM who says so
        request.secret = "blind"
    context.card.apart = request.secret is not None
    call = asks.begin(world, kind, request, asked, dangerous=dangerous)
    context.card.pings |= {user: "roll" for actor in asked for user in actor.players}
    if npcs := [actor for actor in asked if isinstance(actor, Npc) and not actor.players]:
        _answer_for(context, call, npcs)
    hints = [*filter(None, [called.hint]), *_hints(world, request)]
    return Result(shows=f"{asks.KIND}:{call.id}", follow_ups=[Card(hints, "quiet", private=True)] if hints else [])


def _hints(world: World, request: Request) -> Iterator[str]:
    """What the GM may have meant otherwise."""
    grade = said_options.vague_grade(said_options.masked(world, request.what))
    if grade and request.diff is None and not request.tn:
        option = code("diff:4" if world.has(Feature.DIFF) else "tn:15")
        yield f"“{grade}” sets no number. To set one, Undo and add it, as in {option}."
    if request.secret == "gm":
        yield f"Each player who answers sees their result, and any number to reach. {code('secret:blind')} hides both."


def _answer_for(context: Context, call: Ask, npcs: list[Npc]) -> None:
    """At once. Of a hidden foe's roll the card tells only the outcome."""
    if not call.request.secret:
        context.card.headlines = [asks.headline(call)]
    for npc in npcs:
        acting.attempt(context, npc, asks.request_for(context.world, call, npc))


@live_cards.draws(asks.KIND)
def _draw(world: World, id: str) -> Card | None:
    call, said = asks.find(world, id), world.card
    if call is None:
        return None
    world.card = drawn = Card()
    (asks.draw_covered if call.request.secret else _draw_open)(world, call)
    world.card = said
    if call.action:  # one from a file has none to undo
        drawn.offer("Undo the call (GM)" if call.answers else "Undo", "undo", call.action)
    return drawn


def _draw_open(world: World, call: Ask) -> None:
    asks.draw(world, call)
    wording.name_unread(world, call.request)


@button("view_answers")
@reads
def view_answers(context: Context, id: str) -> None:
    call = open_call(context, id)
    if not context.shows(GM_ONLY):
        raise Refusal("Only the GM can see everyone's results.")
    _draw_open(context.world, call)
    context.card.offers = [offer for offer in context.card.offers if offer.verb in ("answer", "repeat")]


def open_call(context: Context, id: str) -> Ask:
    call = asks.find(context.world, id)
    if call is None:
        raise Refusal("That call was taken back, or is too old. /check and /save still roll.")
    return call


def _roll_for(context: Context, call: Ask, candidates: list[Actor], mode: str, refusal: str) -> Result:
    """The caller's own. A GM with none rolls for everyone who is left."""
    own = [actor for actor in candidates if context.caller.user in actor.players] or (
        candidates if context.is_gm else []
    )
    if not own:
        raise Refusal(refusal)
    for actor in own:
        request = asks.request_for(context.world, call, actor)
        result = acting.attempt(context, actor, Request.model_validate(request.model_dump() | {"mode": mode or None}))
    return replace(result, undo="button") if own[1:] else result


@button("answer")
def answer(context: Context, id: str, mode: str) -> Result:
    call = open_call(context, id)
    if call.request.secret:
        live_cards.pressed(context, f"{asks.KIND}:{id}")
    was_asked = any(context.controls(actor) for id in call.asked if (actor := context.world.actor(id)))
    refusal = "You have rolled already." if was_asked else "This roll was not asked of you."
    return _roll_for(context, call, asks.unanswered(context.world, call), mode, refusal)


@button("repeat")
def repeat(context: Context, id: str, drawn_at: str, only: str = "") -> Result:
    call = open_call(context, id)
    hopeful = [actor for actor in asks.may_repeat(context.world, call) if call.answers[actor.id].entry <= int(drawn_at)]
    hopeful = [actor for actor in hopeful if only in ("", actor.id)]
    return _roll_for(context, call, hopeful, "", "You have no failed save to repeat here, or have just repeated it.")
