"""`/roll`."""

from bot.play.core.context import Context
from bot.play.core.registry import anywhere
from bot.play.core.results import Result
from bot.play.rolls import phrases
from rules.state.requests import Secrecy


@anywhere
async def roll(
    context: Context, text: str, secret: Secrecy | None = None, as_: str = "", rolled: str = ""
) -> Result | None:
    """Dice, a saved roll, or an action in words."""
    actor = context.roller(as_) if as_ else context.active
    phrase = await phrases.resolve(context, actor, text, secret, rolled)
    if actor and as_:
        phrase.request.actor = actor.id
    return phrases.make_alone(context, actor, phrase)
