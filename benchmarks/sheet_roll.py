"""A sheet roll, committed to disk, as a ratio to bare discord.py: `python -m benchmarks.sheet_roll`."""

import argparse
import asyncio
import sys
import time
from statistics import median

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table

MOST_LATENCY, LEAST_THROUGHPUT = 4.5, 0.2
TABLES = 50
# The floor gets more turns, so that both sides are timed for about as long.
OUR_TURNS, FLOOR_TURNS = 2, 16


async def milliseconds_each(requests, turns):
    return 1000 * median([await request.seconds() for request in requests * turns])


async def per_second(requests, turns):
    began = time.perf_counter()
    for _ in range(turns):
        await asyncio.gather(*(request.seconds() for request in requests))
    return turns * len(requests) / (time.perf_counter() - began)


async def compare(measure, rolls, pings, rounds):
    """The sides take turns, so that a busy machine slows both alike. Gives ours, the floor's and the ratio."""
    pairs = [(await measure(rolls, OUR_TURNS), await measure(pings, FLOOR_TURNS)) for _ in range(rounds)]
    ours, floors = zip(*pairs, strict=True)
    return median(ours), median(floors), median(our / floor for our, floor in pairs)


async def main(rounds):
    async with running() as (discord, _), running("benchmarks.bare_bot:main") as (bare, _):
        rolls, pings = [], []
        for _ in range(TABLES):
            player = (await Table.join(discord)).player
            await seat_robin(player)
            rolls.append(Request(player, "/attack", **ATTACK))
            pings.append(Request((await Table.join(bare)).player, "/ping"))
        our_time, floor_time, latency = await compare(milliseconds_each, rolls, pings, rounds)
        our_rate, floor_rate, throughput = await compare(per_second, rolls, pings, rounds)
    times = f"one at a time: {our_time:.2f} ms against {floor_time:.2f} ms, {latency:.1f}×"
    rates = f"{TABLES} at a time: {our_rate:.0f} a second against {floor_rate:.0f}, {throughput:.3f}×"
    return [
        verdict(times, f"at most {MOST_LATENCY}×", latency <= MOST_LATENCY),
        verdict(rates, f"at least {LEAST_THROUGHPUT}×", throughput >= LEAST_THROUGHPUT),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    sys.exit(not all(asyncio.run(main(parser.parse_args().rounds))))
