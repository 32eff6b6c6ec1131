"""The two queues that one limiter has replaced, and constants that nothing needs any more."""

from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager

from bot.store.backends.write_queue import write_queue
from bot.throttle import user_throttle

LONGEST_LISTED = 60
LABEL_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
STYLE_FIX = ".command-option-input { box-sizing: content-box; min-height: 20px; }"


class Throttle:
    def __init__(self) -> None:
        self._limiter = user_throttle()

    def turn(self, user: int) -> AbstractAsyncContextManager[None]:
        return self._limiter.turn(user)


class Turns:
    def __init__(self) -> None:
        self._limiter = write_queue()

    @property
    def writers(self) -> int:
        return self._limiter.total

    def take(self, key: Hashable) -> AbstractAsyncContextManager[None]:
        return self._limiter.turn(key)
