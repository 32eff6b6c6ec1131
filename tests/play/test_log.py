"""/log: recent actions, exports and statistics."""

import asyncio
import csv
import io
import json
from datetime import UTC, datetime

from bot.play.core.journal import Body
from bot.play.history import log, stats
from bot.store import Entry, Place
from rules.state.rolls import Roll
from tests.harness import hero


async def fill_journal(table, count, faces):
    body = Body(rolls=[Roll(kind="dice", dice=faces, sides=[20] * len(faces))]).text()
    entries = [
        Entry(1000 + n, datetime.now(UTC), None, table.channel, None, "Filler", body, None, False, False)
        for n in range(count)
    ]
    async with table.discord.store.write(Place(table.id, table.channel, None)) as transaction:
        await transaction.append_all(entries)


async def test_stats_count_each_face_and_give_a_verdict(table, robin):
    table.dice.script(*list(range(1, 21)) * 5, *[6] * 30)
    await robin("/roll", dice="100d20+30d6")
    reply = await robin("/log stats")
    assert "d20: 100 rolls, average 10.50 (fair is 10.5). Looks fair" in reply and "19: 5 · 20: 5" in reply
    assert reply.file.startswith(b"\x89PNG") and not reply.messages[-1].private
    loaded = await robin("/log stats", die=6)
    assert "Very uneven" in loaded and "5: 0 · 6: 30" in loaded


async def test_stats_leave_out_entered_faces_and_count_a_fixed_roll_once(table, robin):
    await robin("/roll", dice="1d20", rolled="20")
    assert "no dice" in await robin("/log stats")
    table.dice.script(3, 7)
    await robin("/roll", dice="2d20", rolled="20")
    form = await robin.press("Fix", on=await robin("/check"))
    await robin.submit(form, bonus="+2")
    await robin("/undo")
    reply = await robin("/log stats")
    assert "d20: 2 rolls, average 5.00" in reply and "2 faces entered by hand" in reply


async def test_stats_are_for_one_character_or_everyone(table, robin):
    wren = table.players[1]
    await wren.upload(hero("Wren", "Cleric", 1))
    await robin("/roll", dice="2d20")
    await wren("/roll", dice="3d20")
    assert "d20: 2 rolls" in await robin("/log stats")
    assert "d20: 3 rolls" in await robin("/log stats", who="Wren")
    assert "d20: 5 rolls" in await robin("/log stats", who="everyone")
    assert "d20: 5 rolls" in await table.gm("/log stats")


async def test_a_secret_shows_only_privately_and_only_to_those_who_may_see_it(table, robin):
    await robin("/roll", dice="3d20+7340", secret="blind")
    await robin("/roll", dice="2d20+9150", secret="me")
    for person, rolls, seen, unseen in ((robin, 2, "9150", "7340"), (table.gm, 3, "7340", "9150")):
        counted, shown = await person("/log stats"), await person("/log show")
        assert counted.messages[-1].private and f"d20: {rolls} rolls" in counted
        assert shown.private and seen in shown and unseen not in shown
        for format in ("markdown", "json", "csv"):
            text = (await person("/log export", format=format)).file.decode()
            assert seen in text and unseen not in text
    assert "no dice" in await table.players[1]("/log stats")
    shown = await table.players[1]("/log show")
    assert not shown.private and "made a secret roll" in shown and "9150" not in shown


async def test_each_format_holds_the_roll(robin):
    await robin("/check", diff=4, rolled="12")
    exports = {kind: await robin("/log export", format=kind) for kind in ("markdown", "json", "csv")}
    assert all(reply.private for reply in exports.values())
    assert "Robin Hood, check: (12) +5 Fighter = 17 against 14 success" in exports["markdown"].file.decode()
    document = json.loads(exports["json"].file)
    assert (document["format"], document["entries"][-1]["rolls"][0]["total"]) == (1, 17)
    *_, row = csv.DictReader(io.StringIO(exports["csv"].file.decode("utf-8-sig")))
    assert (row["dice"], row["total"], row["tn"], row["by_hand"]) == ("12", "17", "14", "True")


async def test_no_cell_is_a_formula_with_either_separator(table):
    for person, name in zip(table.players, ("=1+1", "+SUM(A1)", "@cmd", "x;-2+3"), strict=True):
        await person.upload(hero(name, "Rogue", 1))
        await person("/check")
    text = (await table.gm("/log export", format="csv")).file.decode("utf-8-sig")
    assert "1+1" in text and "2+3" in text
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


async def test_a_long_log_is_cut_to_its_newest_part(table, monkeypatch):
    await fill_journal(table, 450, [1, 2])
    assert [entry["id"] for entry in await table.gm.log()][1:] == list(range(1000, 1450))
    monkeypatch.setattr(log, "LARGEST_EXPORT", 10_000)
    reply = await table.gm("/log export", format="json")
    assert "did not fit" in reply and len(reply.file) < 10_100
    assert json.loads(reply.file)["entries"][-1]["id"] == 1449
    for limit, most, rolls in (("MOST_ACTIONS", 300, 600), ("MOST_FACES", 100, 100)):
        monkeypatch.setattr(stats, limit, most)
        counted = await table.gm("/log stats")
        assert f"d20: {rolls} rolls" in counted and "newest part" in counted


async def test_other_work_gets_a_turn_between_large_entries(table, monkeypatch):
    await fill_journal(table, 20, [20] * 10_000)
    loop, read, seen = asyncio.get_running_loop(), [], log.sight
    read_before_a_turn = []

    def watched(*arguments):
        read.append(arguments)
        loop.call_soon(lambda: read_before_a_turn.append(len(read)))
        return seen(*arguments)

    monkeypatch.setattr(log, "sight", watched)
    await table.gm("/log export", format="csv")
    assert read_before_a_turn[:20] == list(range(1, 21))


async def test_a_roll_that_changes_nothing_writes_no_record_and_takes_the_next_number(table, robin):
    async def records():
        async with table.discord.store.read(Place(table.id, table.channel, None)) as transaction:
            return transaction.game.records

    before, last = await records(), (await robin.log())[-1]["id"]
    await robin("/roll", dice="d20")
    await robin("/roll", dice="d6")
    assert await records() == before
    await robin("/hp", change="-1")
    assert [entry["id"] for entry in await robin.log()][-3:] == [last + 1, last + 2, last + 3]
