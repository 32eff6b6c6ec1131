"""Game files at the limits."""

import io
import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

from tests.harness.sheets import hero


def action(number, chance):
    """An attack and its damage, as a game's file holds them."""
    d20, d6 = chance.randint(1, 20), chance.randint(1, 6)
    modifiers = [{"source": "Attack", "id": "attack", "value": 5, "group": "base"}]
    modifiers += [{"source": "Hexed", "kind": "condition", "id": "hexed", "value": -2}]
    attack = {"kind": "attack", "character": "Wren", "dice": [d20], "sides": [20], "natural": d20, "base": d20}
    attack |= {"total": d20 + 3, "tn": 12, "outcome": "success" if d20 >= 9 else "failure", "modifiers": modifiers}
    damage = {"kind": "damage", "character": "Wren", "dice": [d6], "sides": [6], "base": d6, "total": d6}
    summary = f"Wren attacks Goblin {chance.randint(1, 300)}: {d20 + 3} against 12, for {d6} damage"
    return {"id": number, "at": "2026-01-01T20:00:00Z", "summary": summary, "user": "77", "rolls": [attack, damage]}


def large_game(*, actions, characters=1, npcs=0, items=0):
    """As JSON. Every NPC and character has a full note, and that many items."""
    chance = random.Random(1)

    def belongings():
        gear = [f"Curio {chance.randbytes(20).hex()}" for _ in range(items)]
        return {"note": chance.randbytes(500).hex(), "gear": gear}

    game = {
        "format": 1,
        "name": "Epic",
        "characters": [hero(f"Wren {n}", "Rogue", 2) | belongings() for n in range(characters)],
        "npcs": [{"name": f"Goblin {n}"} | belongings() for n in range(npcs)],
        "log": [action(number, chance) for number in range(1, actions + 1)],
    }
    return json.dumps(game).encode()


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def actions_in(file):
    """Of a file from /game export."""
    if file.startswith(b"{"):
        return json.loads(file)["log"]
    with ZipFile(io.BytesIO(file)) as archive:
        logs = sorted(name for name in archive.namelist() if name != "game.json")
        return [entry for name in logs for entry in json.loads(archive.read(name))["log"]]
