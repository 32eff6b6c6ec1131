"""10,000 games and a million journal rows, as a ratio to a tenth of that: `python -m benchmarks.scale`.

One game is played for real and then copied, with the copies' entries interleaved as years of play would leave
them. Each timed request goes to another game. The full size needs about 1 GB in TMPDIR.
"""

import argparse
import asyncio
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from statistics import median

from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from tests.harness import Table

MOST_SLOWDOWN = 1.25
ENTRIES_EACH = 100
MOST_VISITED = 500
COPY_THE_GAME = """
INSERT INTO games (id, guild_id) SELECT game, guild FROM copies;
INSERT INTO bindings (guild_id, channel_id, game_id) SELECT guild, channel_id, game FROM bindings, copies;
INSERT INTO records (game_id, key, value) SELECT game, key, value FROM records CROSS JOIN copies;
INSERT INTO journal (
    game_id, number, at, user_id, channel_id, interaction_id, undoable, undone, summary, body, rewind
) SELECT game, number, at, user, channel_id, (number << 32) + game, undoable, undone, summary, body, rewind
FROM journal CROSS JOIN copies;
"""


async def play_one_game(discord):
    player = (await Table.join(discord)).player
    await seat_robin(player)
    for _ in range((ENTRIES_EACH - 2) // 2):
        await player("/attack", **ATTACK)
        await player("/check", what="sneak past the guard", diff=3)
    return player


def copy_game(file, games, servers, user):
    """The games of `servers` are spread evenly among the copies, and stay this user's."""
    copies = {game: (game, game, game) for game in range(2, games + 1)}
    for place, server in enumerate(servers):
        game = 2 + place * (games - 1) // len(servers)
        copies[game] = (game, server, user)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-500000")
        database.execute("CREATE TEMP TABLE copies (game, guild, user)")
        database.executemany("INSERT INTO copies VALUES (?, ?, ?)", copies.values())
        database.executescript(COPY_THE_GAME)
        (rows,) = database.execute("SELECT count(*) FROM journal").fetchone()
    print(f"{games:,} games, {rows:,} journal rows, {file.stat().st_size >> 20:,} MiB")


async def populate(discord, file, games, visited):
    """Gives the requests to time, for each game visited."""
    player = await play_one_game(discord)
    await discord.stop_bot()
    servers = [discord.add_server("A copy") for _ in range(visited)]
    channels = [discord.add_channel(server, "table") for server in servers]
    await asyncio.to_thread(copy_game, file, games, servers, player.id)
    await discord.restart_bot()
    return [
        {
            "autocomplete": Request(player, "/attack", channel=channel, focused="weapon", weapon="s"),
            "/log show": Request(player, "/log show", channel=channel),
            "roll": Request(player, "/attack", channel=channel, **ATTACK),
            "/undo": Request(player, "/undo", channel=channel),
        }
        for channel in channels
    ]


async def main(games):
    visited = min(games // 10 - 1, MOST_VISITED)
    timings = defaultdict(list)
    async with running() as small, running() as large:
        small_games = await populate(*small, games // 10, visited)
        large_games = await populate(*large, games, visited)
        for small_game, large_game in zip(small_games, large_games, strict=True):
            for name in small_game:
                timings[name].append((await small_game[name].seconds(), await large_game[name].seconds()))
    verdicts = []
    for name, pairs in timings.items():
        tenth, whole = (1000 * median(side) for side in zip(*pairs, strict=True))
        figure = f"{name}: {whole:.2f} ms against {tenth:.2f} ms, {whole / tenth:.2f}×"
        verdicts.append(verdict(figure, f"at most {MOST_SLOWDOWN}×", whole / tenth <= MOST_SLOWDOWN))
    return verdicts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    sys.exit(not all(asyncio.run(main(parser.parse_args().games))))
