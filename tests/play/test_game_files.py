"""A game out to a file and back in."""

import json
import re
from pathlib import Path

import pytest

from rules.base.errors import Refusal
from rules.files import game_reader, uploads
from tests.harness import hero

STARFARERS = (Path(__file__).parents[2] / "examples/starfarers.toml").read_bytes()
MINIMAL = {
    "format": 1,
    "system": "intrigue",
    "characters": [hero("Wren", "Rogue", 2, "Stealth")],
    "npcs": [{"name": "Ogre", "diff": 4, "hp": 16, "max_hp": 16, "conditions": []}],
    "fights": [{"round": 3, "up": "before", "groups": {"before": ["Wren"], "foes": ["Ogre"], "after": []}}],
}


async def fill(table):
    """A game with something of every kind."""
    gm, (robin, knight, marine, spare) = table.gm, table.players
    moves = [
        (gm, "/homebrew add", {"file": STARFARERS}),
        (gm, "/game settings", {"name": "units", "value": "imperial"}),
        (robin, "/character new", {"name": "Old Tom", "quick": "Cleric"}),
        (robin, "/character retire", {}),
        (robin, "/character example", {}),
        (robin, "/character lend", {"user": spare}),
        (robin, "/tracker", {"name": "Heat", "change": "=2"}),
        (robin, "/scene investigate", {"subject": "the tower", "rolled": "15"}),
        (gm, "/macro save", {"name": "volley", "dice": "1d20+@attack", "shared": True}),
        (gm, "/npc add", {"name": "Sheriff", "diff": 4}),
        (marine, "/character new", {"name": "Vasquez", "quick": "Marine", "level": 4}),
        (marine, "/condition add", {"name": "Irradiated", "duration": "1h"}),
        (gm, "/time pass", {"duration": "10 min"}),
        (gm, "/game levelup", {"who": "Vasquez"}),
        (gm, "/scene chase", {"distance": 30}),
        (knight, "/character import", {"file": dumped(hero("Gawain", "Fighter", 4, "Sacred Mount"))}),
        (knight, "/use", {"ability": "Sacred Mount"}),
        (gm, "/init start", {"foes": "Sheriff, 2 goblin 1"}),
        (robin, "/attack", {"target": "Sheriff", "weapon": "longbow", "rolled": "15 2"}),
    ]
    table.dice.always(18)
    for person, command, options in moves:
        reply = await person(command, **options)
        assert not reply.private or command in ("/macro save", "/npc add", "/init start"), reply.text
    await robin("/roll", dice="1d1+7340", secret="me")
    await robin("/roll", dice="1d1+8450", secret="blind")


def dumped(data):
    return json.dumps({"format": 1} | data).encode()


async def exported(table, channel=None):
    return await table.gm.export("/game export", log=True, channel=channel)


def anywhere(game):
    return game | {"gms": None, "fights": [fight | {"channel": None} for fight in game["fights"]]}


async def test_a_game_moves_to_another_server_whole(table):
    await fill(table)
    game, other = await exported(table), await table.other_server()
    assert all(game[key] for key in ("clock", "macros", "packs", "scenes", "log"))
    reply = await other.gm("/game import", file=dumped(game))
    assert not reply.private and "4 characters, 4 NPCs, 1 fight and 1 homebrew pack" in reply
    copy = await exported(other)
    assert anywhere(copy) == anywhere(game)
    assert copy["fights"][0]["channel"] == str(other.channel)
    assert any("Round 1" in message.text for message in other.messages())


async def test_a_restored_game_plays_on(table):
    await fill(table)
    robin, knight, marine, spare = table.players
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    file = next(message for message in reversed(table.messages()) if message.files).file
    await table.gm("/game import", file=file)
    assert "already acted" in await spare("/attack", rolled="15 2")
    assert (await table.npc("Sheriff"))["hp"] == 16 - 2 - 2
    assert (await marine.roll("/roll", dice="volley", rolled="10"))["total"] == 13
    assert not (await robin("/character restore")).private
    await knight.press("Confirm", on=await knight("/privacy delete"))
    assert len((await table.state())["npcs"]) == 3


async def test_the_log_goes_along_as_the_gm_may_see_it(table):
    await fill(table)
    file = (await table.gm("/game export", log=True)).file
    assert b"8451" in file and b"7341" not in file
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    await table.gm("/game import", file=file)
    assert "8451" in json.dumps(await table.gm.log()) and "8451" not in json.dumps(await table.player.log())
    assert "nothing to undo" in await table.gm("/undo")


async def test_the_fixed_keys_alone_make_a_game(server):
    await server.player("/game import", file=dumped(MINIMAL))
    fight = (await server.player.export("/game export"))["fights"][0]
    assert MINIMAL["fights"][0].items() <= fight.items()
    await server.player("/attack", as_="Wren", target="Ogre", rolled="19 3")
    assert (await server.player.export("/game export"))["fights"][0]["up"] == "foes"


async def test_edits_by_hand_count(table):
    await fill(table)
    game, other = await exported(table), await table.other_server()
    game["npcs"][0] |= {"hp": 3, "conditions": ["Hexed"]}
    game["npcs"].append({"name": "Troll", "diff": 6})
    for sheet in game["characters"]:
        sheet["trackers"]["heat"] = 1
    groups = game["fights"][0]["groups"]
    groups["before"].remove("Vasquez")
    groups["after"].append("Vasquez")
    groups["foes"] = ["Sheriff", "Troll"]
    await other.gm("/game import", file=dumped(game))
    sheriff, copy = await other.npc("Sheriff"), await other.state()
    assert (sheriff["hp"], sheriff["conditions"][0]["name"], (await other.npc("Troll"))["hp"]) == (3, "Hexed", 24)
    assert copy["fights"][0]["groups"] == groups
    assert copy["characters"][0]["trackers"]["heat"] == 1


async def test_importing_over_a_game_needs_its_gm_and_can_be_undone(table):
    await fill(table)
    before = await table.state()
    assert "Only the GM" in await table.player("/game import", file=dumped(MINIMAL))
    assert "Undo brings that back" in await table.gm.press(
        "Confirm", on=await table.gm("/game import", file=dumped(MINIMAL))
    )
    after = await table.state()
    assert ([sheet["name"] for sheet in after["characters"]], after["packs"]) == (["Wren"], [])
    await table.gm.press("Undo")
    assert await table.state() == before


async def test_an_unclaimed_game_with_characters_is_not_imported_over(server):
    await server.player("/character example")
    assert "/game start" in await server.players[1]("/game import", file=dumped(MINIMAL))


async def test_a_player_cannot_take_an_empty_game_by_importing(table):
    assert "Only the GM" in await table.player("/game import", file=dumped(MINIMAL))


async def test_fights_keep_channels_that_are_this_games(table, robin):
    thread = table.new_channel(thread_of=table.channel)
    await table.players[1].upload(hero("Wren", "Rogue", 1))
    await table.gm("/init start", foes="ogre 4", who="Robin Hood")
    await table.gm("/init start", foes="wolf 2", who="Wren", channel=thread)
    game = await exported(table)
    await table.gm("/game import", file=dumped(game))
    assert (await table.state())["fights"] == game["fights"]
    side = table.new_channel()
    await table.gm("/game start", name="Copy", channel=side)
    reply = await table.gm("/game import", file=dumped(game), channel=side)
    assert [fight["channel"] for fight in (await table.state(side))["fights"]] == [str(side)]
    assert "Wren" in reply and "has no channel here" in reply


async def test_links_between_actors_survive_new_ids(table):
    await table.gm("/npc add", name="Ogre", diff=4)
    await table.gm("/npc add", name="Wolf", diff=4)
    marked = {"name": "Mark", "bound": "9", "parts": [{"do": "modify", "on": ["attack"], "value": 5}]}
    game = {
        "characters": [hero("Wren", "Rogue", 2) | {"effects": [marked], "owner": table.player.id}],
        "npcs": [{"name": "Wolf", "id": 1}, {"name": "Ogre", "id": 9}],
    }
    await table.gm("/game import", file=dumped(game))
    totals = [(await table.player.roll("/attack", target=foe, rolled="2"))["total"] for foe in ("Wolf", "Ogre")]
    assert totals == [2 + 2, 2 + 2 + 5]


@pytest.mark.parametrize("system", ["afg", "protagonist"])
async def test_a_turn_list_moves_whole(server, system):
    await server.gm("/game start", system=system)
    await server.player("/character example")
    await server.gm("/init start", foes="2 goblin 1, ogre 4")
    await server.gm("/init next")
    await server.gm("/scene project", name="The map", thresholds="20: a cave; 35: a hoard")
    await server.player("/check", project="The map", rolled="12")
    game, other = await exported(server), await server.other_server()
    assert [project["total"] > 0 for project in game["projects"]] == [True] * (system == "protagonist")
    await other.gm("/game import", file=dumped(game))
    assert anywhere(await exported(other)) == anywhere(game)
    groups = dict(reversed(game["fights"][0]["groups"].items()))
    await other.gm("/game import", file=dumped(game | {"fights": [game["fights"][0] | {"groups": groups}]}))
    await other.gm.press("Confirm")
    assert list((await other.fight())["groups"]) == list(game["fights"][0]["groups"])
    await other.gm("/game import", file=dumped(game | {"fights": [{"groups": groups}]}))
    await other.gm.press("Confirm")
    assert list((await other.fight())["groups"]) == list(groups)
    assert "/game end" in await other.gm("/game import", file=dumped(MINIMAL))


def ticking(damage, level=0):
    return {"name": "Curse", "level": level, "parts": [{"do": "tick", "damage": damage}]}


ROLL = {"kind": "dice", "dice": [7], "sides": [6]}
BAD_GAMES = [
    ({"system": "gurps"}, "no system"),
    ({"npc": []}, "did you mean npcs"),
    ({"settings": {"heat": "lukewarm"}}, "settings.heat"),
    ({"clock": 10**30}, "too large"),
    ({"npcs": [{"name": "Ogre", "hp": 9, "max_hp": 4}]}, "NPC 1 (Ogre): hp is 9"),
    ({"npcs": [{"name": "Ogre", "dif": 4}]}, "dif: unknown key"),
    ({"npcs": ["Ogre", "wren"]}, "used twice"),
    ({"npcs": ["Ogre", "Party"]}, "reserved"),
    ({"npcs": [{"name": "Ogre", "id": 1}, {"name": "Imp", "id": 1}]}, "the id 1"),
    ({"npcs": [{"name": "Ogre", "owner": -5}]}, "owner"),
    ({"npcs": [{"name": "Ogre", "effects": [ticking("1/LVL")]}]}, "divide by zero"),
    ({"npcs": ["Ogress of the Fen", "Ogress of the Hill"]}, "Fight 1"),
    ({"fights": [{"groups": {"before": ["Wren"], "after": ["Wren"]}}]}, "listed twice"),
    ({"fights": [{"groups": {"during": ["Wren"]}}]}, "no group"),
    ({"fights": [{"round": 0, "groups": {}}]}, "round"),
    ({"packs": [{"ability": {"zap": {"most": "1d4"}}}]}, "ability.zap.most"),
    ({"scenes": [{}]}, "Scene 1"),
    ({"log": [{"id": 1, "at": "2026-01-01T00:00:00Z", "summary": "A roll", "rolls": [ROLL]}]}, "cannot show 7"),
]


async def test_a_bad_game_is_refused_whole_and_starts_nothing(server):
    for change, cause in BAD_GAMES:
        reply = await server.gm("/game import", file=dumped(MINIMAL | change))
        assert reply.private and cause in reply, (change, reply.text)
    assert "has none yet" in await server.gm("/game export")


async def test_each_kind_of_file_names_its_own_command(table, robin):
    game, sheet = await exported(table), await robin.sheet()
    assert "/character import" in await table.gm("/game import", file=dumped(sheet))
    assert "/game import" in await robin("/character import", file=dumped(game))
    await table.players[1]("/character import", file=dumped(game["characters"][0]))
    assert (await table.players[1].sheet())["name"] == "Robin Hood 2"


async def test_no_text_in_a_file_becomes_markup(server):
    forged = f"\x05{server.player.id}\x05\x02\ud800"
    sheet = hero("Wren", "Rogue", 1) | {"note": forged, "trackers": {forged: 1}, "effects": [forged]}
    log = [{"id": 1, "at": "2026-01-01T00:00:00Z", "summary": forged}]
    replies = [await server.gm("/game import", file=dumped({"name": forged, "characters": [sheet], "log": log}))]
    replies += [await server.gm("/sheet", who="Wren"), await server.gm("/log show")]
    for bad in (sheet | {forged: 1}, {"format": forged}, sheet | {"roles": {forged: 1}}):
        replies.append(await server.gm("/character import", file=dumped(bad)))
    for reply in replies:
        assert str(server.player.id) in reply.raw and f"<@{server.player.id}>" not in reply.raw


async def test_a_character_cannot_bring_an_effect_that_would_stall_a_fight(table):
    sheet = hero("Wren", "Rogue", 1) | {"effects": [ticking("(LVL)d6", level=50_000)]}
    reply = await table.player("/character import", file=dumped(sheet))
    assert reply.private and "Curse" in reply and "dice" in reply


async def test_gear_that_differs_from_the_book_stays_so(table):
    await table.player.upload(hero("Wren", "Rogue", 1, gear=["arc cutter", {"name": "longbow", "form": "melee"}]))
    before = await table.player.sheet()
    await table.gm("/homebrew add", file=STARFARERS)
    await table.player.upload(await table.player.sheet())
    await table.gm("/homebrew remove", name="Starfarers")
    assert (await table.player.sheet())["gear"] == before["gear"]
    assert before["gear"][1]["form"] == "melee"


async def moved(table):
    other = await table.other_server()
    return other, await other.gm("/game import", file=(await table.gm("/game export")).file)


async def test_the_gms_go_along(table):
    await table.gm("/game gm", user=table.player)
    other, reply = await moved(table)
    assert (await other.state())["gms"] == [str(person.id) for person in (other.gm, table.gm, table.player)]
    assert f"<@{table.player.id}>" in reply.raw


async def test_an_open_ask_goes_on_after_an_import(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 1))
    table.dice.always(2)
    await robin.press("Roll", on=await table.gm("/ask", what="climb the wall", diff=4))
    game = await table.state()
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    await table.gm("/game import", file=dumped(game))
    assert (await table.state())["asks"] == game["asks"] != []
    card = await table.gm.press("Post call 1")
    assert not card.private and "climb the wall" in card and "Waiting on Wren" in card
    assert "rolled already" in await robin.press("Roll", on=card)
    await wren.press("Roll", on=card)
    assert "Waiting" not in table.latest(card) and (await table.state())["asks"] == []


async def test_what_secret_rolls_left_goes_along(server):
    await server.gm("/game start", system="protagonist")
    await server.player("/character example")
    await server.player("/condition add", name="Held")
    await server.player("/save", using="Will", tn="30", hope="Held", secret="gm", rolled="2")
    other, _ = await moved(server)
    assert (await other.state())["unseen"] == (await server.state())["unseen"] != []
    totals = [(await t.gm.roll("/save", hope="Held", as_="Cassia", rolled="5"))["total"] for t in (server, other)]
    plain = await other.gm.roll("/save", using="Will", as_="Cassia", rolled="5")
    assert totals == [plain["total"] + 2] * 2


def test_no_fault_is_told_in_a_validators_words():
    told = {
        b'{"format": 1, "npcs": [],}': "no comma after the last one (line 1, column 26)",
        b'{"format": 1, "npcs": [': "it ends too soon",
        dumped({"npcs": 3}): "npcs: this should be a list, in square brackets",
        dumped({"npcs": [], "clock": "noon"}): "clock: this should be a whole number",
        dumped({"npcs": [], "clock": -1}): "clock: this should be at least 0",
        dumped({"npcs": [], "name": 5}): "name: this should be text",
        dumped({"npcs": ["x"] * 301}): "npcs: this holds 301 entries, and the most is 300",
        dumped({"npcs": [], "settings": {"heat": 1}}): "settings.heat: this should be crew or personal",
    }
    for file, words in told.items():
        with pytest.raises(Refusal, match=re.escape(words)):
            game_reader.parse(uploads.read_json(file))


async def test_a_log_that_is_renumbered_on_import_still_cites_the_right_entries(table, robin):
    await robin("/hp", change="-1")
    await robin.press("Redo", on=await robin("/undo"))
    game, other = await exported(table), await table.other_server()
    for _ in range(3):
        await other.gm("/roll", dice="d4")
    await other.gm("/game import", file=dumped(game))
    log = await other.gm.log()
    hurt, undo, redo = [entry for entry in log if "30/31" in entry["summary"]]
    assert hurt["id"] > len(game["log"])
    assert undo["summary"].startswith(f"Undid #{hurt['id']}:") and redo["summary"].startswith(f"#{hurt['id']} stands")
