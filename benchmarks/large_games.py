"""What a game's size costs an action: `python -m benchmarks.large_games idle`, or `limits`, `full` or `replay`."""

import argparse
import asyncio
import json
import sys
import time
from statistics import median

from benchmarks.neighbours import LONGEST_WAIT_MS, waits_during
from benchmarks.rig import ATTACK, Request, running, seat_robin, verdict
from bot.store.transaction import REWINDS_KEPT
from rules.fights.turns import MOST_COMBATANTS
from rules.state.actors import MOST_EFFECTS, MOST_GEAR
from rules.state.world import MOST_CHARACTERS, MOST_NPCS
from tests.harness import Table, hero
from tests.harness.large_games import zipped
from tests.harness.loopback import standin

MOST_GROWTH = 1.25
MOST_MS = 100
GOBLINS = 5


async def game(discord, *, characters=0, idle=0, items=0, effects=0):
    """Robin, an ogre who outlasts the benchmark, and five goblins. The others carry that many items and effects."""
    belongings = {
        "gear": [f"Curio {number}" for number in range(items)],
        "effects": [{"name": f"Omen {number}", "rounds": 9000} for number in range(effects)],
    }
    file = {
        "format": 1,
        "characters": [hero(f"Wren {number}", "Rogue", 2) | belongings for number in range(characters)],
        "npcs": [{"name": f"Farmer {number}"} | belongings for number in range(1, idle + 1)],
    }
    table = await Table.join(discord)
    discord.rest.checking = True  # or the stand-in would keep no files
    await table.gm("/game import", file=("game.zip", zipped({"game.json": json.dumps(file)})))
    discord.rest.checking = False
    await seat_robin(table.player)
    await table.gm("/npc add", name="Ogre", diff=1, hp=900_000)
    await table.gm("/npc add", name="Goblin", diff=1, count=GOBLINS)
    return table


async def at_the_limits(discord, items, effects):
    idle = MOST_NPCS - GOBLINS - 1
    return await game(discord, characters=MOST_CHARACTERS - 1, idle=idle, items=items, effects=effects)


async def start_small_fight(table):
    await table.gm("/init start", foes="Ogre, Goblin", who="Robin")


async def start_largest_fight(table):
    farmers = ", ".join(f"Farmer {number}" for number in range(1, MOST_COMBATANTS - MOST_CHARACTERS - GOBLINS))
    await table.gm("/init start", foes=f"Ogre, Goblin, {farmers}")


def attack(table):
    return Request(table.player, "/attack", weapon="sword", target="Ogre")


def suggestion(table):
    return Request(table.player, "/attack", focused="target", target="o")


async def medians(rounds, *requests):
    """They take turns, so that a busy machine slows all alike."""
    times = [[await request.seconds_alone() for request in requests] for _ in range(rounds)]
    return [1000 * median(side) for side in zip(*times, strict=True)]


async def idle(discord):
    tables = [await game(discord, idle=count) for count in (MOST_NPCS - GOBLINS - 1, 0)]

    async def compare(name):
        crowded, empty = await medians(100, *map(attack, tables))
        figure = f"{name}: {crowded:.2f} ms against {empty:.2f} ms, {crowded / empty:.2f}×"
        return verdict(figure, f"at most {MOST_GROWTH}×", crowded / empty <= MOST_GROWTH)

    outside = await compare("an attack")
    for table in tables:
        await start_small_fight(table)
    return [outside, await compare("an attack in a fight")]


async def limits(discord, items=10, effects=3):
    large, small = await at_the_limits(discord, items, effects), await game(discord)

    async def compare(name, request):
        ours, floor = await medians(9, request(large), request(small))
        return verdict(f"{name}: {ours:.0f} ms, {ours / floor:.1f}× a small game", f"under {MOST_MS}", ours < MOST_MS)

    verdicts = [await compare("a suggestion", suggestion), await compare("an attack", attack)]
    await start_small_fight(large)
    verdicts.append(await compare("an attack in a fight of 7", attack))
    await large.gm("/init end")
    await start_largest_fight(large)
    verdicts.append(await compare(f"a suggestion in a fight of {MOST_COMBATANTS}", suggestion))
    return [*verdicts, await compare(f"an attack in a fight of {MOST_COMBATANTS}", attack)]


async def full(discord):
    return await limits(discord, MOST_GEAR, MOST_EFFECTS)


async def replay(discord):
    """An Undo from as far back as it reaches, in the largest fight, which every later action must be replayed for."""
    busy, neighbour = await at_the_limits(discord, items=10, effects=3), await game(discord)
    await start_largest_fight(busy)
    discord.rest.checking = True  # or it would keep no buttons
    oldest = await busy.gm("/hp", who="Ogre", change="-1")
    discord.rest.checking = False
    for _ in range(REWINDS_KEPT - 2):
        await Request(busy.gm, "/hp", who="Ogre", change="-1").seconds()
    roll = Request(neighbour.player, "/attack", **ATTACK)
    _, quiet = await waits_during(asyncio.sleep(2), roll)
    began = time.perf_counter()
    _, waits = await waits_during(busy.gm.press("Undo", on=oldest), roll)
    figure = f"the Undo took {time.perf_counter() - began:.1f} s; another server's median {median(waits):.0f} ms, "
    figure += f"worst {max(waits):.0f} ms, {max(waits) / max(quiet):.1f}× quiet"
    return [verdict(figure, f"at most {LONGEST_WAIT_MS} ms", max(waits) <= LONGEST_WAIT_MS)]


BENCHMARKS = {"idle": idle, "limits": limits, "full": full, "replay": replay}


async def main(name):
    standin.DEFERRED_PATIENCE_SECONDS = 300
    async with running() as (discord, _):
        return await BENCHMARKS[name](discord)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BENCHMARKS)
    sys.exit(not all(asyncio.run(main(parser.parse_args().name))))
