"""The real bot, waiting as long for a lock as a test may hold it, with queues short enough to fill."""

from bot import backlog, cli, throttle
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


def soon_swamped():
    """It is swamped as soon as three are waiting, and would take the next for one of a crowd."""
    backlog.BURST_SECONDS, backlog.MOST_WAITING, backlog.FEWEST_SERVERS = 0, 3, 1
    dispatcher.CROWDED, responder.PATIENCE_SECONDS = 3, 60
    return main()
