"""What the benchmarks of the whole bot share: a bot in its own process, requests to time, and verdicts."""

import asyncio
import re
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.loopback import LoopbackDiscord, Monitor
from tests.harness.typing_in import command_data
from tests.harness.wire import Interaction

COUNTED = re.compile(r'_count\{name="(.*)",outcome="(.*)"\} (\d+)')
PAUSE_SECONDS = 0.01
ATTACK = {"weapon": "sword", "diff": 2}


@asynccontextmanager
async def running(entry="rolepoint", *, all_must_succeed=True):
    """Gives the stand-in and the database's file, which is in TMPDIR: that must be a real disk, not memory."""
    with TemporaryDirectory(prefix="rolepoint-benchmark-") as folder:
        file, monitor = Path(folder) / "bot.db", Monitor()
        async with LoopbackDiscord.running(Path(folder), f"sqlite:///{file}") as discord:
            discord.rest.checking = False
            await discord.start_bot(entry=entry, HEALTH_PORT=monitor.port)
            yield discord, file
            if entry == "rolepoint" and all_must_succeed:
                await _check_outcomes(monitor)


async def _check_outcomes(monitor):
    """A refusal is quick, and would flatter the figures."""
    _, metrics = await monitor.get("/metrics")
    counted = COUNTED.findall(metrics)
    assert counted, "the bot counted no command"
    failed = Counter()
    for _, outcome, count in counted:
        failed[outcome] += int(count) * (outcome != "ok")
    if failed.total():
        raise SystemExit(f"Not every command succeeded: {dict(+failed)}: MISSED")


class Request:
    """A command, or with `focused` its autocomplete, ready to be sent many times."""

    def __init__(self, person, command, /, channel=None, focused=None, **options):
        self._discord, self._user, self._channel = person.discord, person.id, channel or person.table.channel
        self._kind = Interaction.AUTOCOMPLETE if focused else Interaction.COMMAND
        self._data = command_data(self._discord, self._channel, command, options, focused)

    async def seconds(self):
        began = time.perf_counter()
        await self._discord.exchange(self._kind, self._user, self._channel, self._data, None)
        return time.perf_counter() - began

    async def seconds_alone(self):
        """After a pause, in which the bot finishes with the one before, such as by editing a board."""
        await asyncio.sleep(PAUSE_SECONDS)
        return await self.seconds()


async def seat_robin(player):
    """A sheet with a condition, so that each roll has modifiers to work out."""
    await player("/character example")
    await player("/condition add", name="Hexed")


def verdict(figure, target, met):
    print(f"{figure}, target {target}: {'met' if met else 'MISSED'}")
    return met
