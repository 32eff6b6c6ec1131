"""`/encounter odds` for four against six, from command to answer: `python -m benchmarks.encounter_odds`."""

import argparse
import asyncio
import sys
from statistics import median

from benchmarks.rig import Request, running, verdict
from tests.harness import Table

MOST_SECONDS = 2.5
ROLES = ("Fighter", "Cleric", "Rogue", "Wizard")
BREATH = {"move": "Fire Breath", "damage": "2d6", "kind": "hazard", "targets": "all", "every": 3}


async def main(rounds):
    async with running() as (discord, _):
        table = await Table.join(discord)
        await table.gm("/game start")
        for role, player in zip(ROLES, table.players, strict=True):
            await player("/character new", name=role, quick=role, level=5)
        await table.gm("/npc add", name="Drake", diff=5)
        await table.gm("/npc move", name="Drake", **BREATH)
        usual, close = [
            median([await Request(table.gm, "/encounter odds", foes=foes).seconds() for _ in range(rounds)])
            for foes in ("5 goblin 1, ogre 4", "5 goblin 1, Drake")
        ]
    print(f"an even fight, with a breath that reaches everyone: {close:.2f} s")
    return verdict(f"five goblins and an ogre: {usual:.2f} s", f"at most {MOST_SECONDS} s", usual <= MOST_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    sys.exit(not asyncio.run(main(parser.parse_args().rounds)))
