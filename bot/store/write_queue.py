"""Where writers wait for the database."""

from bot.limiter import Limiter
from bot.store.errors import BUSY, Unavailable

MOST_WRITERS = 2000
LONGEST_WAIT_SECONDS = 10.0


def write_queue() -> Limiter:
    return Limiter(lambda: Unavailable(BUSY), most_in_all=MOST_WRITERS, longest_wait=LONGEST_WAIT_SECONDS)
