"""Who may take charge of a game."""

from bot.play.core.context import VACANCY, Context
from rules.base.errors import Refusal
from rules.base.model import Model


class Vacancy(Model):
    """Marks a game whose last GM has deleted their data. Its secrets are still in it."""


def require_authority(context: Context, deed: str) -> None:
    world = context.world
    if context.is_gm or context.caller.manages:
        return
    if world.game.gms:
        raise Refusal(f"This game has a GM. Only they, or someone who may manage this channel, can {deed}.")
    if world.records.get(VACANCY, Vacancy):
        raise Refusal("This game's GM has left. Someone who may manage this channel can take over with /game start.")


def make_gm(context: Context, user: int) -> None:
    game = context.world.game
    game.gms = list(dict.fromkeys([*game.gms, user]))
    context.world.records.drop(VACANCY)
