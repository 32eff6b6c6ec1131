"""Methods that an action's context once had."""

from bot.play.core.context import Context
from rules.base.errors import Refusal
from rules.released.systems import denied


def needs(self: Context, command: str) -> None:
    if reason := denied(self.world.system).get(command):
        raise Refusal(reason)
