"""Plays the three games of a fixture database: `python -m tests.process.old_database FOLDER`.

Run it into a new folder for a release that changes what is stored. Never replace an earlier release's files.
"""

import asyncio
import itertools
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.harness import Table
from tests.harness.loopback import LoopbackDiscord, Monitor, eventually

FIXTURES = Path(__file__).parents[1] / "fixtures"
DATABASE, SEEN = "database.sqlite3", "database.json"
FIRST_ID = 1_100_000_000_000_000_000
QUICK = {"intrigue": "Marine", "afg": "Miner", "protagonist": "Ranger"}
OGRE = {"intrigue": {"diff": 4}, "afg": {}, "protagonist": {"ac": 14}}


def seat_tables(discord):
    """A table for each system, whose channel and people have the same ids every time."""
    with patch.object(discord.world, "new_id", itertools.count(FIRST_ID).__next__):
        return {system: Table(discord) for system in QUICK}


async def play_intrigue(table):
    gm, (robin, wren, newcomer, _) = table.gm, table.players
    await wren("/use", ability="Target Lock")
    await robin("/condition add", name="Hexed", duration="1h")
    await robin("/tracker", name="Stress", change="+2")
    await gm("/scene chase", distance=30)
    await robin("/contest", against="Wren")
    await robin("/macro save", name="volley", dice="3d6")
    await newcomer("/character new", name="Odo")


async def play_campaign(table):
    gm, first = table.gm, table.player
    await gm("/chapter start", title="The ford")
    await gm("/note add", title="The toll", text="The troll is bribed.", secret=True)
    await gm("/clock add", name="Flood", size=6, every="1h")
    await gm("/clock tick", name="Flood")
    await first("/money", amount="+30 gold")
    await first("/money", amount="10 gold", to="stash")
    await first("/gear add", item="torch", count=3)
    await gm("/npc add", name="Troll", hidden=True)
    await gm("/npc move", name="Troll", move="Hurl", damage="1d6", targets="2", every=2)
    await gm("/encounter save", name="Bridge", foes="2 Troll")


async def play(table, system):
    """Gives what people had in front of them at the end: exports, and the ids of buttons."""
    gm, (first, second, *_) = table.gm, table.players
    await gm("/game start", system=system)
    if system == "intrigue":
        await gm("/homebrew add", file=(FIXTURES / "v1/pack.toml").read_bytes())
    await first("/character example")
    await second("/character new", name="Wren", quick=QUICK[system])
    await second("/effect add", name="Lucky", bonus="+1")
    if system == "intrigue":
        await play_intrigue(table)
    if system == "protagonist":
        await gm("/scene project", name="The cipher", thresholds="20: a name; 35: a place")
        await first("/check", using="int", project="The cipher", rolled="6")
    await play_campaign(table)
    await gm("/npc add", name="Ogre", hp=40, **OGRE[system])
    await gm("/ask", what="spot the ambush", tn="12")
    buttons = {"Roll": first.button("Roll")}
    await first("/check", what="pocket the key", secret="gm", rolled="17")
    await eventually(lambda: "View" in first.sees()[-1].buttons)
    buttons["View"] = first.button("View")
    await gm("/init start", foes="Ogre, 2 goblin 1")
    await gm("/hp", who="Ogre", change="-5")
    await gm("/undo")
    if system == "afg":
        await gm("/hp", who="Ogre", change="-3")
    else:
        await first("/attack", target="Ogre", damage="1d4", rolled="19 3")
    buttons["Undo"] = gm.button("Undo")
    return {
        "buttons": {label: button.custom_id for label, button in buttons.items()},
        "game": await table.state(),
        "log": await gm.log(),
    }


async def record(scratch):
    async with LoopbackDiscord.running(scratch) as discord:
        monitor = Monitor()
        await discord.start_bot(HEALTH_PORT=monitor.port)
        seen = {system: await play(table, system) for system, table in seat_tables(discord).items()}
        _, metrics = await monitor.get("/metrics")
        assert 'outcome="refused"' not in metrics, metrics
        await discord.stop_bot()
    return seen


def main(folder):
    with TemporaryDirectory() as scratch:
        seen = asyncio.run(record(Path(scratch)))
        with closing(sqlite3.connect(Path(scratch) / "bot.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / DATABASE)])
    (folder / SEEN).write_text(json.dumps(seen, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
