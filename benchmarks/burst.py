"""How many sheet rolls sent at one instant are all answered in time: `python -m benchmarks.burst 1000 2000 3000`."""

import asyncio
import itertools
import sys

from benchmarks.rig import ATTACK, Request, running, seat_robin
from tests.harness import Table
from tests.harness.loopback import Silence

TABLES = 200


async def answered(request):
    try:
        return await request.seconds()
    except Silence:
        return None


async def main(size):
    async with running(all_must_succeed=False) as (discord, _):
        players = [(await Table.join(discord)).player for _ in range(TABLES)]
        for player in players:
            await seat_robin(player)
        requests = itertools.cycle([Request(player, "/attack", **ATTACK) for player in players])
        times = await asyncio.gather(*map(answered, itertools.islice(requests, size)))
    slowest = max(filter(None, times), default=0)
    print(f"{size:,} at once: {times.count(None):,} missed the 3 s deadline; the last answer took {slowest:.1f} s")


if __name__ == "__main__":
    for size in sys.argv[1:] or ["1000"]:
        asyncio.run(main(int(size)))
