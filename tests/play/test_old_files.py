"""Files of each version, which every later release must open whole. Never edit or regenerate them."""

import json
import tomllib
from pathlib import Path

import pytest

V1 = Path(__file__).parents[1] / "fixtures/v1"
V2 = V1.with_name("v2")


def lost(old, new, place=""):
    """The places where `new` does not hold what `old` did. A later release may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [gap for key in old for gap in lost(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [gap for n, item in enumerate(old) for gap in lost(item, new[n], f"{place}.{n}")]
    return [] if old == new else [f"{place}: {old!r} became {new!r}"]


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_a_character(server, system):
    file = (V1 / f"character-{system}.json").read_bytes()
    await server.gm("/game start", system=system)
    await server.player("/character import", file=file)
    assert lost(json.loads(file), await server.player.sheet()) == []


@pytest.mark.parametrize("system", ["intrigue", "protagonist"])
async def test_a_game(server, system):
    file = (V1 / f"game-{system}.json").read_bytes()
    await server.gm("/game import", file=file)
    old, new = json.loads(file), await server.gm.export("/game export", log=True)
    old["fights"][0]["channel"] = str(server.channel)
    for action in old["log"]:
        del action["at"]  # never later than this machine's clock
    assert lost(old, new) == []
    assert not (await server.gm("/init next")).private


async def test_a_pack(table):
    file = (V1 / "pack.toml").read_bytes()
    await table.gm("/homebrew add", file=file)
    old, (new,) = tomllib.loads(file.decode()), (await table.state())["packs"]
    sections = [section for section, entries in old.items() if isinstance(entries, dict)]
    assert [list(new[section]) for section in sections] == [list(old[section]) for section in sections]
    await table.player("/character new", quick="Marine", level=4)
    await table.player("/use", ability="Target Lock")
    attack, damage = await table.player.rolls("/attack", rolled="10 2")
    assert (attack["total"], damage["total"]) == (10 + 3 + 4, 2 + 1 + 4)


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_a_campaign_and_its_prep_file(server, system):
    old = json.loads((V2 / "database.json").read_bytes())[system]["game"]
    await server.gm("/game import", file=json.dumps(old).encode())
    new = await server.state()
    kept = ["characters", "npcs", "notes", "clocks", "encounters", "chapters", "stash"]
    assert [lost(old[key], new[key]) for key in kept] == [[]] * len(kept)
    await server.gm("/homebrew add", file=(V2 / "prep.toml").read_bytes())
    assert "Sunken Belfry" in await server.gm("/encounter list")
