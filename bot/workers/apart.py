"""Calls a function in a child process. A thread would not do: Python's one lock would still hold up the event loop.

Run as a module, this file is that child. Only the bot writes what it unpickles, and the other way round.
"""

import gc
import pickle
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from bot.limiter import Limiter
from bot.workers import children
from rules.base.errors import Refusal

P = ParamSpec("P")
R = TypeVar("R")

DEADLINE_SECONDS = 300
AT_ONCE = 2
MOST_WAITING = 8
_BUSY = "The bot is busy with other large games, so nothing was changed. Try again in a minute."
_queue = Limiter(lambda: Refusal(_BUSY), most_in_all=AT_ONCE + MOST_WAITING, longest_wait=DEADLINE_SECONDS)
_lanes = [0] * AT_ONCE  # calls running or waiting in each


async def apart(function: Callable[P, R], *args: P.args, **options: P.kwargs) -> R:
    """What the function returns, or the `Refusal` that it raises."""
    lane = _lanes.index(min(_lanes))
    _lanes[lane] += 1
    try:
        async with _queue.turn(lane):
            answer = pickle.loads(await _run(pickle.dumps((function, args, options))))
    finally:
        _lanes[lane] -= 1
    if isinstance(answer, Refusal):
        raise answer
    return cast("R", answer)


async def _run(call: bytes) -> bytes:
    try:
        async with children.started((sys.executable, "-P", "-m", "bot.workers.apart")) as child:
            return await children.answer(child, call, DEADLINE_SECONDS)
    except TimeoutError:
        raise Refusal("That file took too long to work through, so nothing was changed.") from None


def answer_to(call: bytes) -> bytes:
    function, args, options = pickle.loads(call)
    try:
        return pickle.dumps(function(*args, **options))
    except Refusal as refusal:
        return pickle.dumps(Refusal(str(refusal)))


if __name__ == "__main__":
    gc.set_threshold(100_000)  # at the usual rate, looking for garbage would take a third of the time
    sys.stdout.buffer.write(answer_to(sys.stdin.buffer.read()))
