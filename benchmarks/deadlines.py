"""A sheet roll with 10,000 deadlines pending, as a ratio to one with none: `python -m benchmarks.deadlines`."""

import argparse
import asyncio
import sqlite3
import sys
from contextlib import closing
from statistics import median

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table

PENDING = 10_000
MOST_SLOWDOWN = 1.1
ROLLS_A_ROUND = 100


async def seated(discord):
    table = await Table.join(discord)
    await seat_robin(table.player)
    return table


async def fill(discord, file):
    """One game waits for a roll under a time limit. The rest are copies of it, each in a server of its own."""
    waiting = await seated(discord)
    await waiting.gm("/game start")
    await waiting.gm("/game settings", name="time_limit", value="1 day")
    await waiting.gm("/ask", what="swim the moat", diff=2)
    with closing(sqlite3.connect(file, timeout=60)) as database, database:
        ((first,),) = database.execute("SELECT game_id FROM deadlines")
        for server in range(1, PENDING):
            game = database.execute("INSERT INTO games (guild_id) VALUES (?)", [server << 22]).lastrowid
            database.execute("INSERT INTO records SELECT ?, key, value FROM records WHERE game_id = ?", [game, first])
            database.execute("INSERT INTO deadlines SELECT ?, at FROM deadlines WHERE game_id = ?", [game, first])
        assert database.execute("SELECT count(*) FROM deadlines").fetchone() == (PENDING,)
    await discord.restart_bot()


async def main(rounds):
    """The two bots take turns, so that a busy machine slows both alike."""
    async with running() as (idle, _), running() as (laden, file):
        await fill(laden, file)
        rolls = [Request((await seated(discord)).player, "/attack", **ATTACK) for discord in (idle, laden)]
        pairs = [
            [1000 * median([await roll.seconds() for _ in range(ROLLS_A_ROUND)]) for roll in rolls]
            for _ in range(rounds)
        ]
    without, among = map(median, zip(*pairs, strict=True))
    ratio = median(slow / quick for quick, slow in pairs)
    figure = f"a roll among {PENDING:,} deadlines: {among:.2f} ms against {without:.2f} ms, {ratio:.2f}×"
    return verdict(figure, f"at most {MOST_SLOWDOWN}×", ratio <= MOST_SLOWDOWN)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    sys.exit(not asyncio.run(main(parser.parse_args().rounds)))
