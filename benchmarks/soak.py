"""300 commands a second for five minutes: `python -m benchmarks.soak`. Reads memory from /proc, so needs Linux.

Commands go out on schedule whether or not earlier ones have been answered, and are timed from when they were due.
"""

import argparse
import asyncio
import itertools
import re
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table
from tests.harness.loopback import Silence

TABLES = 100
MOST_P99_MS = 100
MOST_MEGABYTES = 200
MOST_GROWTH = 1.05


async def script(discord, *, fighting):
    """What one table does over and over. In a fight, each change also edits the board."""
    table = await Table.join(discord)
    gm, player = table.gm, table.player
    await gm("/game start")
    await seat_robin(player)
    if fighting:
        await gm("/init start", foes="3 goblin 1, ogre 4")
    return [
        Request(player, "/attack", **ATTACK),
        Request(player, "/undo"),
        Request(player, "/check", what="sneak past the guard", diff=3),
        Request(player, "/roll", dice="4d6kh3"),
        Request(player, "/hp", change="-3"),
        Request(player, "/sheet"),
        Request(player, "/save", what="poison", diff=2),
        Request(player, "/hp", change="+3"),
        Request(player, "/log show"),
        Request(gm, "/init next") if fighting else Request(player, "/attack", **ATTACK),
    ]


def mixed(scripts):
    """The tables take turns. They begin a step apart, so that every moment has all the commands."""
    late = [itertools.chain([None] * (n % len(steps)), itertools.cycle(steps)) for n, steps in enumerate(scripts)]
    return filter(None, itertools.chain.from_iterable(zip(*late, strict=True)))


def megabytes(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+) kB", status)[1]) * 1024 / 1e6


class Soak:
    def __init__(self):
        self.milliseconds, self.memory, self.missed = [], [], 0

    async def run(self, requests, process, rate, seconds):
        began = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            for number, request in enumerate(itertools.islice(requests, rate * seconds)):
                due = began + number / rate
                await asyncio.sleep(due - time.perf_counter())
                tasks.create_task(self._send(request, due))
                if number % rate == 0:
                    self.memory.append(megabytes(process, "VmRSS"))

    async def _send(self, request, due):
        try:
            await request.seconds()
        except Silence:
            self.missed += 1
        self.milliseconds.append(1000 * (time.perf_counter() - due))


async def main(rate, seconds):
    """The figures come before the rig's check of outcomes, which fails if the bot has dropped commands."""
    soak = Soak()
    async with running() as (discord, _):
        scripts = [await script(discord, fighting=number % 4 == 0) for number in range(TABLES)]
        requests = mixed(scripts)
        await soak.run(requests, discord.processes[0], rate, seconds)
        return report(soak, seconds, peak=megabytes(discord.processes[0], "VmHWM"))


def report(soak, seconds, peak):
    # The first fifth is left out, while caches fill.
    fifth = max(seconds // 5, 1)
    early, late = median(soak.memory[fifth : 2 * fifth]), median(soak.memory[-fifth:])
    p99 = quantiles(soak.milliseconds, n=100)[-1]
    print(f"{len(soak.milliseconds):,} commands in {seconds} s")
    print(f"median {median(soak.milliseconds):.1f} ms, slowest {max(soak.milliseconds):.0f} ms")
    growth = f"memory from {early:.0f} MB to {late:.0f} MB, {late / early:.3f}×"
    return [
        verdict(f"p99 {p99:.1f} ms", f"under {MOST_P99_MS}", p99 < MOST_P99_MS),
        verdict(f"{soak.missed} missed the 3 s deadline", "none", not soak.missed),
        verdict(f"memory at its peak {peak:.0f} MB", f"under {MOST_MEGABYTES}", peak < MOST_MEGABYTES),
        verdict(growth, f"at most {MOST_GROWTH}×", late / early <= MOST_GROWTH),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=300, help="commands a second")
    parser.add_argument("--seconds", type=int, default=300)
    arguments = parser.parse_args()
    sys.exit(not all(asyncio.run(main(arguments.rate, arguments.seconds))))
