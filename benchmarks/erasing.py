"""How long one server waits while a player of a huge game deletes their data: `python -m benchmarks.erasing`.

The game has 100 characters and 300 NPCs, and the player made all of its 50,000 actions.
"""

import argparse
import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from benchmarks.neighbours import LONGEST_WAIT_MS, waits_during
from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from bot.play.games.erasing import NEWEST
from tests.harness import Table
from tests.harness.large_games import large_game, zipped
from tests.harness.loopback import standin


def give_every_action_to(user, file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE journal SET user_id = ?", [user])


async def delete(table):
    assert "is deleted" in await table.player.press("Confirm", on=await table.player("/privacy delete"))


async def main(actions, items):
    game = zipped({"game.json": large_game(actions=actions, characters=99, npcs=300, items=items)})
    standin.DEFERRED_PATIENCE_SECONDS = 300
    async with running() as (discord, file):
        discord.rest.checking = True
        busy, neighbour = await Table.join(discord), await Table.join(discord)
        assert "300 NPCs" in await busy.gm("/game import", file=("game.zip", game))
        await seat_robin(busy.player)
        for _ in range(NEWEST):
            await busy.player("/attack", **ATTACK)
        await asyncio.to_thread(give_every_action_to, busy.player.id, file)
        await seat_robin(neighbour.player)
        roll = Request(neighbour.player, "/attack", **ATTACK)
        _, quiet = await waits_during(asyncio.sleep(5), roll)
        print(f"quiet: median {median(quiet):.0f} ms, worst {max(quiet):.0f} ms")
        began = time.perf_counter()
        _, waits = await waits_during(delete(busy), roll)
        figure = f"delete ({time.perf_counter() - began:.1f} s): median {median(waits):.0f} ms, "
        figure += f"worst {max(waits):.0f} ms, {max(waits) / max(quiet):.1f}× quiet"
        return verdict(figure, f"at most {LONGEST_WAIT_MS} ms", max(waits) <= LONGEST_WAIT_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=50_000)
    parser.add_argument("--items", type=int, default=10, help="that each character and NPC carries")
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
