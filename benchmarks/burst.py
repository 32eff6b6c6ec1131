"""Sheet rolls sent at one instant, beside as many constants from bare discord.py: `python -m benchmarks.burst`."""

import argparse
import asyncio
import itertools
import sys
import time

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table
from tests.harness.loopback import rest, standin

TABLES = 200
DEADLINE_SECONDS = rest.DEADLINE_SECONDS


async def acknowledged_after(pending):
    await pending.acknowledged.wait()
    return time.monotonic() - pending.sent_at


async def burst(discord, requests, size):
    """The seconds until each was acknowledged, and until the last was answered."""
    earlier = set(discord.rest.pending)
    answers = asyncio.gather(*(request.seconds() for request in itertools.islice(itertools.cycle(requests), size)))
    await asyncio.sleep(0)
    sent = [pending for token, pending in discord.rest.pending.items() if token not in earlier]
    assert len(sent) == size
    return await asyncio.gather(*map(acknowledged_after, sent)), max(await answers)


async def main(size):
    # The stand-in takes late answers too, so that a miss has a size.
    rest.DEADLINE_SECONDS = standin.DEADLINE_SECONDS = standin.DEFERRED_PATIENCE_SECONDS = 120
    async with running("benchmarks.bare_bot:main") as (bare, _):
        pings = [Request((await Table.join(bare)).player, "/ping") for _ in range(TABLES)]
        floor, _ = await burst(bare, pings, size)
    async with running() as (discord, _):
        players = [(await Table.join(discord)).player for _ in range(TABLES)]
        await asyncio.gather(*map(seat_robin, players))
        times, last = await burst(discord, [Request(player, "/attack", **ATTACK) for player in players], size)
    print(f"{size:,} at once: acknowledged in {max(times):.2f} s against {max(floor):.2f} s, ", end="")
    print(f"{max(times) / max(floor):.2f}×; all answered in {last:.1f} s")
    late = sum(seconds > DEADLINE_SECONDS for seconds in times)
    return verdict(f"{late:,} missed the {DEADLINE_SECONDS} s deadline", "none", not late)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, nargs="?", default=3000)
    sys.exit(not asyncio.run(main(parser.parse_args().size)))
