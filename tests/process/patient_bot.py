"""The real bot, waiting as long for a lock as a test may hold it, with queues short enough to fill."""

from bot import cli, throttle
from bot.store.backends import engines, write_queue
from cogs.ui import dispatcher, responder

MOST_WRITERS = 10
MOST_WAITING = 30


def main():
    engines.LOCK_WAIT_SECONDS = write_queue.LONGEST_WAIT_SECONDS = 25
    write_queue.MOST_WRITERS, throttle.MOST_WAITING = MOST_WRITERS, MOST_WAITING
    return cli.main()


def crowded():
    """It finds a second interaction a crowd, and defers for no other reason."""
    dispatcher.CROWDED, responder.PATIENCE_SECONDS = 1, 60
    return main()
