"""Who may take charge of a game."""

from bot.play.sitting import Sitting
from rules.errors import Refusal
from rules.model import Model

VACANCY = "aside:vacancy"


class Vacancy(Model):
    """Marks a game whose last GM has deleted their data. Its secrets are still in it."""


def require_authority(sitting: Sitting, deed: str) -> None:
    world = sitting.world
    if sitting.is_gm or sitting.caller.manages:
        return
    if world.game.gms:
        raise Refusal(f"This game has a GM. Only they, or someone who may manage this channel, can {deed}.")
    if world.records.get(VACANCY, Vacancy):
        raise Refusal("This game's GM has left. Someone who may manage this channel can take over with /game start.")


def make_gm(sitting: Sitting, user: int) -> None:
    game = sitting.world.game
    game.gms = list(dict.fromkeys([*game.gms, user]))
    sitting.world.records.drop(VACANCY)
