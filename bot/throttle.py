"""One action at a time for each user, so that a flood waits on itself and on nobody else."""

from bot.limiter import Limiter
from rules.base.errors import Refusal

MOST_WAITING = 200


def user_throttle() -> Limiter:
    flooding = f"Slow down: {MOST_WAITING} of your commands are already waiting. This one changed nothing."
    return Limiter(lambda: Refusal(flooding), most_per_key=MOST_WAITING)
