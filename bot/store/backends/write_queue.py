"""Where writers and heavy reads wait for the database."""

from bot.limiter import Limiter
from bot.store.errors import BUSY, Unavailable

MOST_WRITERS = 2000
LONGEST_WAIT_SECONDS = 10.0
MOST_HEAVY_READS = 20
HEAVY_READ_WAIT_SECONDS = 120.0
HEAVY_READS_BUSY = "Many exports and statistics are being made right now. Try again in a minute."


def write_queue() -> Limiter:
    return Limiter(lambda: Unavailable(BUSY), most_in_all=MOST_WRITERS, longest_wait=LONGEST_WAIT_SECONDS)


def heavy_read_queue() -> Limiter:
    return Limiter(
        lambda: Unavailable(HEAVY_READS_BUSY), most_in_all=MOST_HEAVY_READS, longest_wait=HEAVY_READ_WAIT_SECONDS
    )
