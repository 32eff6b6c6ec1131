"""How long one server waits while another imports, exports and ends a huge game: `python -m benchmarks.neighbours`.

The game has 100 characters, 300 NPCs and 50,000 actions. Each wait is also given as a ratio to the worst wait of
a quiet bot in the same run.
"""

import argparse
import asyncio
import sys
import time
from statistics import median

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table
from tests.harness.large_games import actions_in, large_game, zipped
from tests.harness.loopback import eventually, standin

LONGEST_WAIT_MS = 250
PAUSE_SECONDS = 0.02


async def waits_during(work, request):
    """What the work gave, and the milliseconds of each roll made meanwhile."""
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        waits.append(1000 * await request.seconds())
        await asyncio.sleep(PAUSE_SECONDS)
    return task.result(), waits


async def end(table):
    ended = await table.gm.press("Confirm", on=await table.gm("/game end"))
    while not any("has ended" in message for message in table.messages()):  # noqa: ASYNC110
        await asyncio.sleep(PAUSE_SECONDS)
    return ended


async def import_over(table, file):
    await table.gm("/game import", file=("game.zip", file))
    await eventually(lambda: "Confirm" in table.gm.sees()[-1].buttons)
    return await table.gm.press("Confirm")


async def main(actions, items):
    file = zipped({"game.json": large_game(actions=actions, characters=100, npcs=300, items=items)})
    standin.DEFERRED_PATIENCE_SECONDS = 300
    async with running() as (discord, _):
        discord.rest.checking = True  # or the stand-in would keep no files
        busy, neighbour = await Table.join(discord), await Table.join(discord)
        await seat_robin(neighbour.player)
        roll, verdicts = Request(neighbour.player, "/attack", **ATTACK), []
        _, quiet = await waits_during(asyncio.sleep(5), roll)
        print(f"quiet: median {median(quiet):.0f} ms, worst {max(quiet):.0f} ms")

        async def measure(name, work):
            began = time.perf_counter()
            reply, waits = await waits_during(work, roll)
            figure = f"{name} ({time.perf_counter() - began:.1f} s): median {median(waits):.0f} ms, "
            figure += f"worst {max(waits):.0f} ms, {max(waits) / max(quiet):.1f}× quiet"
            verdicts.append(verdict(figure, f"at most {LONGEST_WAIT_MS} ms", max(waits) <= LONGEST_WAIT_MS))
            return reply

        assert "300 NPCs" in await measure("import", busy.gm("/game import", file=("game.zip", file)))
        exported = await measure("export", busy.gm("/game export", log=True))
        assert len(actions_in(exported.file)) == actions
        assert "replaces" in await measure("import over it", import_over(busy, exported.file))
        await measure("end", end(busy))
        newest, _ = await busy.gm.suggestions("/game restore", "name")
        assert "brought back" in await measure("restore", busy.gm("/game restore", name=newest))
    return verdicts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=50_000)
    parser.add_argument("--items", type=int, default=3, help="that each character and NPC carries")
    sys.exit(not all(asyncio.run(main(**vars(parser.parse_args())))))
