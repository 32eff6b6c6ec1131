"""A turn in a fight: the board's buttons for the players."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.fights.running import fight_here, in_fight
from bot.play.rolls import acting
from rules.base.errors import Refusal
from rules.base.text import agreeing, bold, listed
from rules.fights import turns
from rules.fights.order import order_of, seated
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.requests import Request


def _own(context: Context, fight: Fight) -> list[Actor]:
    """The caller's combatants. A GM with none of their own up means the NPCs that are."""
    up = turns.waiting(context.world, fight)
    own = [actor for actor in seated(context.world, fight) if context.caller.user in actor.players]
    if context.is_gm and not any(actor in up for actor in own):
        own = [actor for actor in up if actor.known and not actor.players] or own
    if not own:
        way = "Use who or as to act for one." if context.is_gm else "/init join adds yours."
        raise Refusal(f"You have no character in this fight. {way}")
    return own


def _to_act(context: Context, fight: Fight, who: str = "") -> list[Actor]:
    """Those named or, of the caller's own, those who are up. Out of turn, any who have yet to act."""
    up = order_of(context.world).due(context.world, fight)
    own = in_fight(fight, context.subjects(who)) if who else _own(context, fight)
    meant = own if who else [actor for actor in own if actor in up] or own
    left = [actor for actor in meant if fight.seats[actor.id].done != fight.round]
    if not left:
        who = agreeing((actor.name for actor in meant), "has", "have")
        raise Refusal(f"{who} already acted this round. /attack, /check and /use still work out of turn.")
    return left


@button("wait")
def wait(context: Context, moment: str = "", who: str = "") -> None:
    world, fight = context.world, fight_here(context, moment)
    waiting = _to_act(context, fight, who)
    for actor in waiting if who else waiting[:1]:
        world.report_step("acted", fight, actor)
        context.card.say(f"{bold(actor.name)} waits {order_of(world).wait(world, fight, actor)}")
    context.card.tone = "quiet"
    context.card.log_every_line()


@button("done")
def done(context: Context, moment: str = "", who: str = "") -> None:
    fight = fight_here(context, moment)
    own = _to_act(context, fight, who)
    for actor in own:
        context.world.report_step("acted", fight, actor)
        turns.end_turn(context.world, fight, actor)
    context.card.say(f"{listed((bold(actor.name) for actor in own), most=4)} {'are' if own[1:] else 'is'} done")
    context.card.tone = "quiet"


@button("attack")
def attack(context: Context, moment: str) -> Result:
    own = _to_act(context, fight_here(context, moment))
    return acting.attempt(context, next(filter(turns.able, own), own[0]), Request(kind="attack"))
