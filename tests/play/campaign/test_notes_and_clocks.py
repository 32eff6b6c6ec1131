import json

import pytest

from tests.play.fights.helpers import begin, next_round, pinged


def readable(person):
    return " ".join(message.text for message in person.sees())


async def test_a_secret_note_is_its_writers_and_the_gms_until_revealed(table, robin):
    other = table.players[1]
    written = await robin("/note add", title="Plan", text="Rob the miller", secret=True)
    assert written.private and "miller" in await table.gm("/note show", title="MILLER")
    assert (await other("/note show", title="Plan")).private and await other.suggestions("/note show", "title") == []
    await other("/note add", title="Plan", text="Go home")
    assert "miller" not in readable(other) + json.dumps(await other.log())
    await robin.press("Reveal", on=written)
    assert "Rob the miller" in readable(other)
    await robin("/undo")
    assert "Go home" in await other("/note show", title="Plan")


async def test_a_note_keeps_its_paragraphs_through_a_form_and_a_file(table):
    text = "First *line*\r\n\r\nSecond @everyone\n" + "long " * 700
    card = await table.player.submit(await table.player("/note add", title="Letter"), text=text)
    assert "First *line*\n\nSecond" in card.text and not card.pings
    saved = await table.state()
    elsewhere = await table.other_server()
    await elsewhere.gm("/game import", file=json.dumps(saved).encode())
    assert (await elsewhere.state())["notes"] == saved["notes"]
    assert saved["notes"][0]["text"].startswith("First *line*\n\nSecond")
    assert "4,000" in await table.player("/note add", title="Epic", text="x" * 4001)


async def test_only_its_writer_or_the_gm_changes_a_note(table, robin):
    await robin("/note add", title="Map", text="North")
    assert (await table.players[1]("/note add", title="map", text="South")).private
    assert (await table.players[1]("/note delete", title="Map")).private
    assert "replaces" in await robin("/note add", title="Map", text="East")
    await table.gm("/note delete", title="Map")
    assert (await table.state())["notes"] == []
    await table.gm("/undo")
    assert [note["text"] for note in (await table.state())["notes"]] == ["East"]


async def test_deleting_my_data_takes_my_secret_notes_and_unsigns_the_rest(table, robin):
    await robin("/note add", title="Map", text="North")
    await robin("/note add", title="Diary", text="Mine", secret=True)
    assert len((await robin.export("/privacy export"))["games"][0]["notes"]) == 2
    await robin.press("Confirm", on=await robin("/privacy delete"))
    assert [(note["title"], note["author"]) for note in (await table.state())["notes"]] == [("Map", None)]


@pytest.mark.parametrize("system", ["intrigue", "afg", "protagonist"])
async def test_story_time_ticks_a_clock_which_stops_at_its_size_and_calls_the_gm(server, system):
    gm, player = server.gm, server.player
    await gm("/game start", system=system)
    await gm("/clock add", name="Ritual", size=3, every="1 hour", hidden=True)
    await gm("/clock add", name="Alarm", size=4)
    for duration, filled in (("90 min", 1), ("30 min", 2)):
        await gm("/time pass", duration=duration)
        assert (await server.state())["clocks"][0]["filled"] == filled
    assert pinged(await gm("/time pass", duration="1 day")) == {gm.id}
    assert "4/4" in await gm("/clock tick", name="alarm", change="+9")
    assert (await player("/clock tick", name="Alarm", change="-1")).private
    assert "▰▰▰▰" in await player("/clock list")
    assert "Ritual" not in readable(player) + json.dumps(await player.log())
    await gm("/undo")
    assert [clock["filled"] for clock in (await server.state())["clocks"]] == [3, 0]


async def test_rounds_and_the_partys_rest_tick_a_clock(table, robin):
    await table.gm("/clock add", name="Fuse", size=9, every="1 round")
    await table.gm("/clock add", name="Dawn", size=9, every="1 hour")
    await begin(table, "rat 1")
    assert "1/9" in await next_round(table)
    await table.gm("/init end")
    await table.gm("/rest", hours=2)
    assert [clock["filled"] for clock in (await table.state())["clocks"]] == [9, 2]


async def test_the_recap_follows_a_clock_that_is_resized(table):
    await table.gm("/clock add", name="Tide", size=6)
    await table.gm("/clock tick", name="Tide", change="+6")
    await table.gm("/clock add", name="Tide", size=3)
    assert "3/3" in await table.gm("/chapter recap")
