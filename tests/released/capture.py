"""Records a release: `python -m tests.released.capture FOLDER`, in a checkout of that release.

Each release gets a folder of its own. Never replace an earlier one's files.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.play.core import registry
from tests import released
from tests.harness import hero
from tests.harness.simulated import SimulatedDiscord
from tests.released.commands import typeable
from tests.released.names import parameters_of, public_names
from tests.released.tables import seat, standing_cards


async def end_with_an_undo(table, cards):
    await table.gm("/hp", who="Troll", change="-5")
    cards["undone"] = await table.gm("/undo")


async def contest_ask_and_secret(table, cards, **using):
    gm, (first, second, *_) = table.gm, table.players
    cards["contest"] = await first("/contest", against="Wren", rolled="10", **using)
    table.dice.script(5)
    await second.press("Roll", on=cards["contest"])
    cards["ask"] = await gm("/ask", what="spot the ambush", tn="14", **using)
    table.dice.script(8)
    await first.press("Roll", on=cards["ask"])
    cards["secret"] = await first("/check", what="pocket the key", secret="gm", rolled="17")
    cards["notice"] = table.messages()[-1]


async def intrigue(table, cards):
    gm, (robin, wren, *_) = table.gm, table.players
    await gm("/game start")
    await robin("/character example")
    await wren.upload(hero("Wren", "Rogue", 3, "Stealth"))
    await gm("/tracker", name="Heat", change="=3")
    await gm("/npc add", name="Troll", diff=4, hp=40)
    cards["check"] = await robin("/check", what="get into the cart", diff=2, rolled="9")
    cards["dice"] = await wren("/roll", dice="2d6+1")
    await contest_ask_and_secret(table, cards)
    table.dice.always(15)
    await gm("/init start", foes="Troll, 2 goblin 1")
    cards["attack"] = await robin("/attack", target="Goblin 1", weapon="sword", with_="Strike to Kill", rolled="12 1")
    await end_with_an_undo(table, cards)


async def scored(table, cards, system, quick, **troll):
    gm, (first, second, *_) = table.gm, table.players
    await gm("/game start", system=system)
    await first("/character example")
    await second("/character new", name="Wren", quick=quick)
    await gm("/npc add", name="Troll", hp=40, **troll)
    await gm("/npc add", name="Ogre", hp=30, **troll)
    cards["check"] = await first("/check", using="Str", tn="14", rolled="9")
    await contest_ask_and_secret(table, cards, using="Dex")
    table.dice.always(None)
    table.dice.script(19, 12, 5, 2)
    await gm("/init start", foes="Troll, Ogre")


async def afg(table, cards):
    await scored(table, cards, "afg", "Miner")
    cards["wound"] = await table.gm("/hp", who="Ogre", change="-3")
    await end_with_an_undo(table, cards)


async def protagonist(table, cards):
    await scored(table, cards, "protagonist", "Ranger", ac=14)
    cards["attack"] = await table.player("/attack", target="Ogre", damage="1d8", rolled="12 3")
    await end_with_an_undo(table, cards)


async def scenes(table, cards):
    gm, (robin, brakka, *_) = table.gm, table.players
    await gm("/game start")
    await robin("/character example")
    await brakka.upload(hero("Brakka", "Fighter", 3, "Shake It Off", "Evasion"))
    await gm("/npc add", name="Sheriff", diff=4)
    cards["chase"] = await gm("/scene chase", distance=10)
    cards["duel"] = await gm("/scene duel", who="Robin", against="Sheriff", rolled="10")
    table.dice.script(2)
    await robin.press("Attack first", on=cards["duel"])
    cards["challenge"] = await robin("/contest", against="Brakka", rolled="10")
    cards["defense"] = await brakka("/defend", diff=4, rolled="2")


async def followed(table, cards):
    """Rolls that a Spill and a reaction had already followed."""
    gm, (robin, brakka, *_) = table.gm, table.players
    await gm("/game start")
    await robin("/character example")
    await brakka.upload(hero("Brakka", "Fighter", 3, "Shake It Off"))
    cards["defense"] = await brakka("/defend", diff=4, rolled="2")
    cards["reaction"] = await brakka.press("Brakka: Shake It Off", on=cards["defense"])
    table.dice.always(15)
    await gm("/init start", foes="2 goblin 1")
    cards["attack"] = await robin("/attack", target="Goblin 1", weapon="sword", rolled="12 5")
    cards["spill"] = await robin.press("Spill", on=cards["attack"])


async def record(database):
    tables = {}
    async with SimulatedDiscord.running(f"sqlite+aiosqlite:///{database}") as discord:
        for play in (intrigue, afg, protagonist, scenes, followed):
            table = await seat(discord, play.__name__)
            cards = {}
            await play(table, cards)
            discord.dice.waiting.clear()
            tables[play.__name__] = {
                "cards": standing_cards(table, cards),
                "game": await table.state(),
                "log": await table.gm.log(),
            }
        return tables, dict(typeable(discord.commands))


def write(file, entries):
    """An entry a line."""
    lines = (json.dumps({key: entries[key]}, ensure_ascii=False, separators=(",", ":"))[1:-1] for key in entries)
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(folder):
    write(folder / released.NAMES, public_names())
    write(folder / released.BUTTONS, {verb: parameters_of(registry.BUTTONS[verb]) for verb in sorted(registry.BUTTONS)})
    with TemporaryDirectory() as scratch:
        tables, commands = asyncio.run(record(Path(scratch) / "bot.db"))
        with closing(sqlite3.connect(Path(scratch) / "bot.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / released.DATABASE)])
    write(folder / released.TABLES, tables)
    write(folder / released.COMMANDS, commands)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
