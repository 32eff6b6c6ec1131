"""Methods that an action's context once had."""

from bot.play.core.context import Context
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.released.systems import denied


def needs(self: Context, command: str) -> None:
    if reason := denied(self.world.system).get(command):
        raise Refusal(reason)


def mark(self: Context) -> None:
    """The runner now ends an action's one step, so this only checks the records."""
    for record in self.world.records.touched(Model):
        record.model_validate_json(record.model_dump_json(exclude_none=True))


def start_over(self: Context) -> None:
    self.enter(self.transaction.game)
