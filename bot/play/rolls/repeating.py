"""Again: the same request, with new dice."""

from bot.play.core.context import Context
from bot.play.core.journal import Rewind
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.rolls import acting, throwing
from rules.state.stored import patches


@button("again")
async def again(context: Context, number: str) -> Result | None:
    entry = await context.earlier(number)
    rewind = Rewind.of(entry)
    request = next((deed.request for deed in rewind.trace.deeds.values()), rewind.request)
    assert request, "only a request's card offers Again"
    actor = context.control(context.world.present(request.actor)) if request.actor else None
    if request.kind == "dice":
        return throwing.throw(context, actor or context.active, request)
    if any(map(patches.is_firm, rewind.steps)) and not entry.undone:
        await context.once(number, "again", "That was rolled again already. Press Again on the newer card.")
    afresh = {"ability": "", "confirmed": False, "edited": False, "pushed": False, "agreed": []}
    return context.do(acting.resume, request.model_copy(update=afresh))
