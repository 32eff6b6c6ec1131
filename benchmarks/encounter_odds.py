"""`/encounter odds` for four against six, from command to answer: `python -m benchmarks.encounter_odds`."""

import argparse
import asyncio
import sys
import time
from statistics import median

from benchmarks.rig import running, verdict
from tests.harness import Table

MOST_SECONDS = 3
ROLES = ("Fighter", "Cleric", "Rogue", "Wizard")


async def main(rounds):
    async with running() as (discord, _):
        table = await Table.join(discord)
        await table.gm("/game start")
        for role, player in zip(ROLES, table.players, strict=False):
            await player("/character new", name=role, quick=role, level=5)
        await table.gm("/npc add", name="Drake", diff=5)
        await table.gm(
            "/npc move", name="Drake", move="Fire Breath", damage="2d6", kind="hazard", targets="all", every=3
        )
        times = []
        for _ in range(rounds):
            began = time.perf_counter()
            answer = await table.gm("/encounter odds", foes="5 goblin 1, Drake")
            times.append(time.perf_counter() - began)
    print(answer.text)
    return verdict(
        f"four against six: {median(times):.2f} s", f"at most {MOST_SECONDS} s", median(times) <= MOST_SECONDS
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    sys.exit(not asyncio.run(main(parser.parse_args().rounds)))
