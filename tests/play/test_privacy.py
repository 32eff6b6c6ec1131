"""A person's data: out as a file, or gone."""

import json
import subprocess

from sqlalchemy import select
from sqlalchemy.ext.asyncio import create_async_engine

from bot.play.games import erasing
from bot.store.tables import metadata
from tests.harness import hero
from tests.harness.person import Button
from tests.harness.wire import Component
from tests.store.samples import sqlite_only


async def forget(person, channel=None):
    asked = await person("/privacy delete", channel=channel)
    assert asked.private
    (question,) = asked.messages
    (confirm,) = question.enabled(Component.BUTTON)
    return await Button(person, question, confirm["custom_id"])()


async def whole_database(table):
    engine = create_async_engine(table.discord.store._database.url)
    async with engine.connect() as connection:
        rows = [(await connection.execute(select(each))).all() for each in metadata.sorted_tables]
    await engine.dispose()
    return repr([tuple(row) for some in rows for row in some])


async def leave_traces(table, robin):
    gm, wren = table.gm, table.players[1]
    await wren.upload(hero("Wren", "Rogue", 2))
    await wren("/character lend", user=robin)
    await gm("/game gm", user=robin)
    await gm("/roll", dice=f"1d6 # for <@{robin.id}>", secret="gm")
    await gm("/npc add", name=f"Foe of {robin.id}", diff=1)
    await robin("/macro save", name="volley", dice="1d20+@attack")
    await robin("/roll", dice="1d1+7340", secret="me")
    await robin("/character new", name="Half Made")
    await gm("/game gm", user=robin, remove=True)
    await robin("/roll", dice="1d1+8450", secret="blind")
    await robin("/attack", target="Wren")
    await robin("/hp", change="-1")
    await robin("/undo")
    side = table.new_channel()
    await gm("/game start", name="Side", channel=side)
    await robin.upload(hero("Gawain", "Fighter", 4, "Sacred Mount"), channel=side)
    await robin("/use", ability="Sacred Mount", channel=side)
    return side


async def test_an_export_holds_every_game_and_no_blind_roll(table, robin):
    await leave_traces(table, robin)
    reply = await robin("/privacy export", channel=robin.dm)
    data = json.loads(reply.file)
    assert reply.private and data["macros"] == {"volley": "1d20+@attack"}
    assert [[sheet["name"] for sheet in game["characters"]] for game in data["games"]] == [["Robin Hood"], ["Gawain"]]
    assert (data["games"][0]["borrowed"], data["games"][0]["draft"]) == (["Wren"], {"name": ["Half Made"]})
    assert b"7341" in reply.file and b"8451" not in reply.file
    assert str(table.players[1].id).encode() not in reply.file


async def test_nothing_goes_until_it_is_confirmed(table, robin):
    await robin("/privacy delete")
    assert (await robin.sheet())["name"] == "Robin Hood"


async def test_deleting_leaves_no_trace_in_any_table(table, robin):
    side = await leave_traces(table, robin)
    assert str(robin.id) in await whole_database(table)
    assert "2 games" in await forget(robin, robin.dm)
    stored = await whole_database(table)
    assert str(robin.id) not in stored and "7341" not in stored and "Half Made" not in stored
    assert [sheet["name"] for sheet in (await table.state())["characters"]] == ["Wren"]
    assert (await table.state(side))["npcs"] == []
    assert "8451" in json.dumps(await table.gm.log()) and "8451" not in json.dumps(await table.players[1].log())


@sqlite_only
async def test_deleting_leaves_no_trace_in_the_live_files(table, robin, monkeypatch):
    def live_bytes():
        # Another process reads them, since closing a file here would drop SQLite's locks on it.
        file = table.discord.store._database.url.database
        return subprocess.check_output(["cat", file, f"{file}-wal"])

    monkeypatch.setattr(erasing, "AT_A_TIME", 3)
    monkeypatch.setattr(erasing, "NEWEST", 2)
    await leave_traces(table, robin)
    traces = [str(robin.id).encode(), robin.id.to_bytes(8), b"1d1+7340", b"Half Made", b"volley"]
    assert all(trace in live_bytes() for trace in traces)
    await forget(robin, robin.dm)
    assert [trace for trace in traces if trace in live_bytes()] == []


async def test_no_undo_brings_them_back_and_others_can_still_undo(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Rogue", 2))
    await wren("/hp", change="-1")
    await table.gm("/hp", change="-5", who="Robin Hood")
    given = await table.gm("/character give", user=table.players[2], who="Robin Hood")
    await forget(robin)
    assert (await table.gm.press("Undo", on=given)).private
    await wren("/undo")
    assert (await wren.sheet())["hp"] == 6
    while not (await table.gm("/undo")).private:
        assert str(robin.id) not in await whole_database(table)


async def test_a_fight_that_waited_on_them_moves_on(table, robin):
    await table.players[1].upload(hero("Wren", "Rogue", 2))
    table.dice.script(20, 1)
    await table.gm("/init start", foes="ogre 4")
    assert (await table.fight())["groups"]["before"] == ["Robin Hood"]
    await forget(robin)
    fight = await table.fight()
    assert (fight["up"], fight["groups"]) == ("foes", {"before": [], "foes": ["Ogre"], "after": ["Wren"]})
    board = [message for message in table.messages() if "Next" in " ".join(message.buttons)][-1]
    assert "Robin Hood" not in board.text
    assert not (await table.gm("/init foes")).private


async def test_a_departed_gms_secrets_wait_for_someone_who_manages_the_channel(table, robin):
    await robin("/roll", dice="1d1+8450", secret="blind")
    assert "No GM is left" in await forget(table.gm)
    assert "GM has left" in await robin("/game start")
    assert (await robin("/game gm", user=robin)).private
    assert "8451" not in json.dumps(await robin.log())
    manager = table.new_person("Manager", manages_channels=True)
    assert not (await manager("/game start")).private
    assert (await manager.export("/game export"))["characters"][0]["name"] == "Robin Hood"


async def test_an_owner_named_only_by_an_imported_game_is_found(table, robin):
    other = await table.other_server()
    game = await table.gm.export("/game export")
    await other.gm("/game import", file=json.dumps(game | {"log": []}).encode())
    await forget(robin)
    assert (await other.state())["characters"] == []


async def test_a_stranger_has_nothing_and_opens_no_game(server):
    before = await whole_database(server)
    assert (await server.player.export("/privacy export"))["games"] == []
    await forget(server.player)
    assert await whole_database(server) == before
