"""`/encounter odds`."""

from bot.play.core.context import Context
from bot.play.core.registry import reads
from rules.base.errors import Refusal


@reads
def encounter_odds(context: Context, typed_foes: str, who: str) -> None:
    context.require_gm("see an encounter's odds")
    raise Refusal("An encounter's odds cannot be worked out yet.")
