"""A new character's first roll."""

from bot.play.core.context import Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.rolls import acting
from rules.actors.protocol import Sheets
from rules.base.text import small
from rules.state.requests import Request


@button("try")
def try_a_roll(context: Context, actor_id: str) -> Result:
    """A check with the first thing on the sheet."""
    world, tappable = context.world, context.caller.tappable
    usable = Sheets.of(world).words(world, context.control(world.present(actor_id)), "using", "check")
    result = acting.resume(context, Request(kind="check", actor=actor_id, using=usable[0].value if usable else ""))
    context.card.note(small(f"Next: {tappable('check')} what you try, or {tappable('help')}"))
    return result
