"""Works out odds and draws charts in a child process, which can be killed and never holds up the event loop.

Run as a module, this file is that child: one JSON request on stdin, one JSON answer on stdout.
"""

import asyncio
import base64
import contextlib
import gc
import json
import os
import pkgutil
import random
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.workers import children
from rules.base.errors import Refusal
from rules.base.text import plain
from rules.dice import parse
from rules.dice.chances.fairness import Tally
from rules.dice.chances.odds import describe_odds, odds

if TYPE_CHECKING:  # a child that prices plain dice need not load the rules of a game
    from rules.rolls.mechanic import Mechanic, Wager

CHILD = (sys.executable, "-P", "-m", "bot.workers.odds_worker")
_NICENESS = 10
_STOPPING = "The bot is restarting. Try again in a moment."


@dataclass(frozen=True)
class Report:
    headline: str
    lines: list[str]
    png: bytes


class OddsWorker:
    """Keep one for the whole bot, and close it at shutdown. Whatever cannot be answered raises a `Refusal`."""

    def __init__(
        self, *, deadline: float = 15, at_once: int = 2, most_waiting: int = 6, command: Sequence[str] = CHILD
    ) -> None:
        self._deadline = deadline  # seconds, for each child
        self._command = command
        self._slots = asyncio.Semaphore(at_once)
        self._places = at_once + most_waiting
        self._children: set[children.Child] = set()
        self._closed = False

    async def dice(self, text: str, values: Mapping[str, int] | None = None, tn: int | None = None) -> Report:
        """The odds of dice notation. Raises `NotDice` at once for text that may be a check instead."""
        parse(text)
        return await self._ask({"job": "dice", "text": text, "values": dict(values or {}), "tn": tn})

    async def d20(self, title: str, wager: "Wager", mechanic: "Mechanic | None" = None) -> Report:
        """The odds of a roll from a sheet. The report shows its target number."""
        job = {"job": "d20", "title": title, "wager": wager.model_dump(), "mechanic": "rules.rolls.d20:D20", "keys": {}}
        if mechanic:
            job["mechanic"] = f"{type(mechanic).__module__}:{type(mechanic).__qualname__}"
            job["keys"] = mechanic.model_dump(mode="json")
        return await self._ask(job)

    async def faces(self, tally: Tally) -> Report:
        """One die's face counts, charted against the fair line."""
        return await self._ask({"job": "faces", "sides": tally.sides, "counts": tally.counts})

    async def fights(self, records: Mapping[str, str], fewest: int) -> Any:
        """The tally, as JSON, of at least so many fights among everyone in these records."""
        return await self._answer({"job": "fights", "records": records, "fewest": fewest}, "combatants")

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(children.stop, self._children))

    async def _ask(self, request: dict[str, Any]) -> Report:
        answer = await self._answer(request, "dice")
        return Report(answer["headline"], answer["lines"], base64.b64decode(answer["png"]))

    async def _answer(self, request: dict[str, Any], too_many: str) -> Any:
        if not self._places:
            raise Refusal("The bot is busy working out other odds. Try again in a few seconds.")
        self._places -= 1
        try:
            async with self._slots:
                answer = json.loads(await self._run(json.dumps(request).encode()))
        except TimeoutError:
            raise Refusal(f"Those odds took too long to work out. Try fewer {too_many}, or try again later.") from None
        finally:
            self._places += 1
        if "refusal" in answer:
            raise Refusal(answer["refusal"])
        return answer

    async def _run(self, request: bytes) -> bytes:
        self._check_open()
        async with children.started(self._command) as child:
            self._children.add(child)
            try:
                if sys.platform != "win32":
                    with contextlib.suppress(OSError):
                        os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
                self._check_open()  # it may have closed while the child was starting
                return await children.answer(child, request, self._deadline)
            except RuntimeError:
                self._check_open()
                raise
            finally:
                self._children.discard(child)

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal(_STOPPING)


def _report(request: dict[str, Any]) -> Report:
    from bot.workers import charts

    if request["job"] == "faces":
        tally = Tally(request["sides"], tuple(request["counts"]))
        return Report(tally.summary, [], charts.faces_chart(tally))
    if request["job"] == "d20":
        from rules.rolls.mechanic import Wager

        mechanic: Mechanic = pkgutil.resolve_name(request["mechanic"]).model_validate(request["keys"])
        found = mechanic.odds(Wager.model_validate(request["wager"]), random.Random())
        title = plain(request["title"])
    else:
        script = parse(request["text"])
        found = odds(script, request["values"], tn=request["tn"], rng=random.Random())
        title = script.text
    headline, lines = describe_odds(found)
    return Report(headline, lines, charts.odds_chart(found, title))


def _work(request: dict[str, Any]) -> dict[str, Any]:
    if request["job"] == "fights":
        from bot.workers.rehearsing import rehearse

        return rehearse(request["records"], request["fewest"], random.Random()).model_dump()
    report = _report(request)
    return {"headline": report.headline, "lines": report.lines, "png": base64.b64encode(report.png).decode()}


def _serve() -> None:
    try:
        answer = _work(json.load(sys.stdin))
    except Refusal as refusal:
        answer = {"refusal": str(refusal)}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # a short life leaves little garbage worth looking for
    _serve()
    gc.freeze()  # or exiting would walk every module
