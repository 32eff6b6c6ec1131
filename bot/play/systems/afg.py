"""`/aid` and `/accost`: a check that shifts someone else's next one."""

from dataclasses import replace

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.rolls import acting, asking
from rules.base.card import Choice, Menu
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.rolls.together import asks
from rules.state.requests import Request


def aid(context: Context, deed: str, who: str, request: Request, as_: str = "", rolled: str = "") -> Result:
    """`deed` is aid or accost."""
    context.world.require(Feature.AID)
    request.option, request.targets, request.tn = deed, context.world.find(who).name, ""
    return acting.act(context, request, as_, rolled)


@button("weigh_in")
def weigh_in(context: Context, id: str, deed: str, *picked: str) -> Result | None:
    """Aid or Accost someone who has yet to roll."""
    call, helper = asking.open_call(context, id), context.me()
    others = [actor for actor in asks.unanswered(context.world, call) if actor is not helper]
    others = [actor for actor in others if not picked or actor.id in picked]
    if not others:
        raise Refusal(f"Nobody else is left to {deed}: it comes before their roll.")
    if helper.id in call.helpers:
        raise Refusal(f"{helper.name} has already tried to sway this roll.")
    if others[1:]:
        context.card.private = True
        context.card.say(f"Whom does {helper.name} {deed}?")
        context.card.menus.append(Menu("Choose…", "weigh_in", (id, deed), [Choice(a.name, a.id) for a in others]))
        return None
    call.helpers[helper.id] = True
    request = Request(kind="check", what=call.request.what, using=call.request.using)
    return replace(aid(context, deed, others[0].name, request), follows=call.action)
