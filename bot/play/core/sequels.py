"""Where use cases join in at the end of every action: to note what is now waited for, and to follow orders."""

from collections.abc import Awaitable, Callable

from bot.play.core.context import Context
from bot.play.core.journal import Rewind
from bot.play.core.results import Result

Watcher = Callable[[Context, Result, Rewind], Awaitable[Result]]
Sequel = Callable[[Context, Result], Awaitable[Result]]

WATCHERS: list[Watcher] = []
SEQUELS: list[Sequel] = []


def before_saving(watcher: Watcher) -> Watcher:
    """The fights have moved on. It may change asides, and add to the card."""
    WATCHERS.append(watcher)
    return watcher


def after_saving(sequel: Sequel) -> Sequel:
    """In the same transaction. It may make further actions, and adds what they said to the result."""
    SEQUELS.append(sequel)
    return sequel
