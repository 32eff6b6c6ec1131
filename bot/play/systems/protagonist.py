"""The GM's passive and cumulative checks, and verdicts on saves."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from rules.base.text import bold
from rules.rolls.together import asks, projects
from rules.systems.protagonist import plans, saves


def passive(context: Context, using: str, what: str) -> Result:
    context.require_gm("see everyone's passive ratings")
    plans.rate_party(context.world, using, what)
    context.for_gm_only()
    return Result(undo="command")


@button("hope_verdict")
def give_verdict(context: Context, actor_id: str, action: str, verdict: str) -> Result:
    world, card = context.world, context.card
    if world.game.gms:
        context.require_gm("say how that save went")
    actor, succeeded = context.control(world.present(actor_id)), verdict == "success"
    request = saves.give_verdict(world, actor, int(action), succeeded=succeeded)
    if request.secret:
        card.private = True
        card.secret = "gm" if world.game.gms else "me"
    call = asks.find(world, request.ask)
    if call is None or actor.id not in call.answers:
        return Result(follows=int(action))
    asks.judge(world, call, actor, succeeded=succeeded)
    if request.secret:
        return Result(follows=int(action))
    return Result(shows=f"{asks.KIND}:{call.id}", replaces=True, undo="command", follows=int(action))


def start(context: Context, name: str, thresholds: str) -> None:
    context.require_gm("start a cumulative check")
    project = projects.start(context.world, name, projects.read_thresholds(thresholds))
    context.card.say(projects.progress(project))
    context.card.say(*(f"At {bold(step.at)}: {step.text or 'no text'}" for step in project.thresholds))
    context.card.note("Players see each of these only when they reach it.")
    context.for_gm_only(projects.progress(project), f"Add to it with /check project:{project.name}")
