"""A prep file: a pack with creatures, encounters, notes and clocks."""

import json
from pathlib import Path

import pytest

from rules.base.errors import Refusal
from rules.files import pack_files, uploads
from rules.systems.registry import SYSTEMS

ADVENTURE = (Path(__file__).parents[3] / "examples" / "the-drowned-bell.toml").read_bytes()
ODDITIES = b"""name = "Zqx things"
secret = true
[rule.zqx-lore]
text = "The sword of the zqx."
[weapon.zqx-blade]
damage = "1d12"
[condition.zqx-rot]
effects = [{ do = "modify", on = ["check"], value = -3 }]
[table.zqx-finds]
rows = ["zqx coin"]
[creature.zqx-beast]
diff = 3
traits = ["zqxish"]
"""


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_prep_file_merges_into_a_running_game(server, system):
    gm = server.gm
    await gm("/game start", system=system)
    await server.player("/character example")
    before = await server.state()
    added = await gm("/homebrew add", file=ADVENTURE)
    assert added.private and not added.posts and "Not counted in" in added
    game = await server.state()
    assert game["characters"] == before["characters"] and not game["npcs"]
    assert [(clock["size"], clock["every"], clock["hidden"]) for clock in game["clocks"]] == [(6, 600, True)]
    assert [note["secret"] for note in game["notes"]] == [True] * 3 and "\n\n1. Odile" in game["notes"][0]["text"]

    other = await server.other_server()
    await other.gm("/game import", file=json.dumps(game).encode())
    assert {key: value for key, value in (await other.state()).items() if key != "gms"}.items() <= game.items()
    await gm("/undo")
    assert await server.state() == before

    await other.gm("/init start", foes="sunken belfry")
    ringer, eel = (await other.state())["npcs"]
    assert (ringer["hp"], ringer["damage"], ringer["traits"]) == (18, "1d6", ["undead"])
    assert [move["name"] for move in ringer["moves"]] == ["Wet Rope", "Flood Peal"] and eel["hidden"]
    assert (ringer["diff"], ringer["tn"], ringer["bonus"]) == {
        "intrigue": (4, None, 0),
        "afg": (1, None, 3),
        "protagonist": (1, 13, 3),
    }[system]


async def test_a_corrected_file_keeps_what_play_has_done(table):
    await table.gm("/homebrew add", file=ADVENTURE)
    await table.gm("/clock tick", name="Floodwater", change="+2")
    await table.gm.press("Reveal", on=await table.gm("/note show", title="Odile's notice"))
    await table.gm("/homebrew add", file=ADVENTURE.replace(b"3 Silt", b"5 Silt").replace(b"nobody came", b"all slept"))
    game = await table.state()
    assert [encounter["foes"] for encounter in game["encounters"]] == ["5 Silt Crab", "Ringer, Belfry Eel"]
    assert [note["secret"] for note in game["notes"]] == [True, False, True] and "all slept" in game["notes"][2]["text"]
    assert game["clocks"][0]["filled"] == 2
    assert (await table.gm("/homebrew remove", name="The Drowned Bell")).private
    assert (await table.state())["encounters"] == []


async def test_a_secret_pack_works_for_players_and_shows_them_nothing(table, robin):
    await table.gm("/homebrew add", file=ODDITIES)
    assert (await table.gm("/rules", topic="zqx lore")).private and (await table.gm("/homebrew list")).private
    assert not (await table.gm("/rules", topic="initiative")).private
    for topic in ("", "sword", "creatures", "weapons", "conditions", "tables", "lore", "beast"):
        await robin("/rules", topic=topic or None)
    await robin("/homebrew list")
    await robin("/condition add", name="rot")
    await robin("/attack", weapon="blade", diff=1)
    places = [("/rules", "topic"), ("/gear add", "item"), ("/condition add", "name"), ("/npc add", "name")]
    places += [("/npc add", "traits"), ("/homebrew remove", "name"), ("/scene table", "name"), ("/attack", "weapon")]
    offered = [await robin.suggestions(command, option, "zq") for command, option in places]
    assert "zqx" not in json.dumps([offered, await robin.log(), [message.text for message in robin.sees()]]).lower()

    await table.gm("/condition add", name="zqx rot", who="Robin Hood")
    assert "3 Zqx Rot" in await robin("/check", rolled="10")


async def test_a_bad_prep_file_is_refused_with_the_place(table):
    before = await table.state()
    for old, new, why in [
        (b"3 Silt Crab", b"3 Silt Carb", "encounter.towpath.foes: “Silt Carb” is no NPC or creature"),
        (b"3 Silt Crab", b"some crabs", "encounter.towpath.foes"),
        (b'"1 hour"', b'"soon"', "clock.floodwater"),
        (b"size = 6", b"size = 0", "clock.floodwater.size"),
        (b"hidden = true", b"hiden = true", "creature.belfry-eel.hiden: unknown key (did you mean hidden?)"),
        (b"hidden = true", b'portrait = "eel.png"', "creature.belfry-eel.portrait"),
        (b"diff = 4", b"diff = 4000", "creature.ringer"),
        (b'kind = "hazard"', b'kind = "loud"', "creature.ringer.moves.2.kind"),
        (b'condition = "Prone" }', b'condition = "Pron3x" }', "creature.belfry-eel: Belfry Eel's Drag Under"),
        (b"Scratched", b"x" * 4000, "4,000"),
        (b"[clock.floodwater]", b'[weapon.sword]\ndamage = "1d20"\n[clock.floodwater]', "weapon.sword would change"),
    ]:
        reply = await table.gm("/homebrew add", file=ADVENTURE.replace(old, new))
        assert reply.private and why in reply
    assert await table.state() == before


def test_a_file_as_people_save_it_reads_the_same():
    clean = pack_files.read(uploads.read_toml(ADVENTURE))
    for saved in (
        b"\xef\xbb\xbf" + ADVENTURE.replace(b"\n", b"\r\n"),
        ADVENTURE.replace(b"\n", b"\r"),
        ADVENTURE.replace(b" = ", "\u00a0=\u00a0".encode()),
        b"```toml\n" + ADVENTURE + b"```\n",
        ADVENTURE.replace(b"[note.", b"[Note.").replace(b"text =", b"Text =").replace(b'"hazard"', b'"Hazard"'),
    ):
        assert pack_files.read(uploads.read_toml(saved)) == clean
    with pytest.raises(Refusal, match=r"line 7.*curly"):
        uploads.read_toml(ADVENTURE.replace(b'"The Drowned Bell"', "“The Drowned Bell”".encode()))


async def test_the_gm_reads_changes_and_uses_a_creature_that_is_not_yet_in_the_game(table, robin):
    pack = b'name = "Fen"\nsecret = true\n[creature.hag]\ndiff = 3\nnotes = "Teeth"\nmoves = [{ name = "Song" }]\n'
    await table.gm("/homebrew add", file=pack)
    block = await table.gm("/sheet", who="hag")
    assert block.private and "Teeth" in block and "Song" in block and not (await table.state())["npcs"]
    assert "Teeth" not in await robin("/sheet", who="Hag")
    for command, options in (("/npc edit", {"hp": 40}), ("/npc move", {"move": "Claw"})):
        assert (await table.gm(command, name="Hag", **options)).private
        assert (await table.npc("Hag"))["notes"] == "Teeth" and "Hag" not in await robin("/npc list")
        await table.gm("/undo")
    assert "Defend" in (await table.gm("/use", ability="Song", as_="Hag", targets="party")).buttons


async def test_each_copy_of_a_creature_has_its_loot(table, robin):
    pack = b'name = "Fen"\n[creature.hag]\ndiff = 3\nmoney = { Gold = 30 }\ngear = ["Key", "20 arrows"]\n'
    await table.gm("/homebrew add", file=pack)
    await table.gm("/init start", foes="2 hags")
    await table.gm("/money", amount="all gold", who="Hag 1", to="Robin Hood")
    await table.gm("/gear give", item="arrows", count=5, who="Hag 1", to="stash")
    npcs = (await table.state())["npcs"]
    assert [npc["money"] for npc in npcs] == [{}, {"gold": 30}] and (await robin.sheet())["money"] == {"gold": 30}
    assert [[item["count"] for item in npc["gear"]] for npc in npcs] == [[1, 15], [1, 20]]


async def test_a_hidden_creature_of_an_open_pack_does_not_exist_for_players(table, robin):
    pack = b'name = "Fen"\n[creature.newt]\ndiff = 1\n[creature.lurker]\ndiff = 3\nhidden = true\n'
    await table.gm("/homebrew add", file=pack)
    assert "Newt" in await robin("/homebrew list")
    assert "creature" not in await robin("/rules", topic="lurker")
    for reply in (await table.gm("/homebrew list"), await table.gm("/rules", topic="lurker")):
        assert reply.private and "Lurker" in reply
    seen = [message.text for message in robin.sees()] + await robin.suggestions("/rules", "topic", "lur")
    assert not [text for text in seen if "Lurker" in text or "2 creatures" in text]
