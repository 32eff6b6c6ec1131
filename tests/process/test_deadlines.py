"""Deadlines in the real program. With TEST_DATABASE_URL, two processes share the database."""

import asyncio
import signal

from tests.harness import Table
from tests.harness.loopback import eventually
from tests.store.samples import ON_POSTGRES


def timed_out(table):
    return [message for message in table.messages() if "Time ran out" in message.text and message.pings]


async def owing(loopback):
    table = await Table.join(loopback)
    await table.gm("/game start")
    await table.player("/character example")
    await table.gm("/game settings", name="time_limit", value="5 seconds")
    await table.gm("/ask", what="swim the moat", diff=2)
    return table


async def test_a_time_limit_outlives_a_kill_and_is_met_once(loopback):
    many = {"shards": 2, "processes": 2} if ON_POSTGRES else {}
    await loopback.start_bot(**many)
    tables = await asyncio.gather(*(owing(loopback) for _ in range(4)))
    await loopback.stop_bot(signal.SIGKILL)
    await loopback.start_bot(**many)
    tables += [await owing(loopback)]
    await eventually(lambda: all(map(timed_out, tables)), "every time limit", seconds=30)
    for table in tables:
        assert len([roll for entry in await table.gm.log() for roll in entry["rolls"]]) == 1
    assert await loopback.stop_bot() == [0] * many.get("processes", 1)
    assert [len(timed_out(table)) for table in tables] == [1] * len(tables)


async def test_a_deleted_channel_loses_its_messages_and_holds_nothing_up(loopback):
    await loopback.start_bot()
    table = await Table.join(loopback)
    await table.gm("/game start")
    await table.player("/character example")
    side = table.new_channel()
    await table.gm("/init start", foes="ogre 4", channel=side)
    await table.gm("/ask", what="swim the moat", channel=side)
    loopback.delete_channel(side)
    await table.gm("/ask", what="climb the wall")
    await table.gm("/game settings", name="nudge", value="5 seconds")
    await eventually(lambda: [m for m in table.messages(table.channel) if "Still waiting" in m], "a nudge", seconds=30)
    await table.gm("/game settings", name="time_limit", value="5 seconds")
    await eventually(lambda: timed_out(table), "the time limit", seconds=30)
    rolled = [roll for entry in await table.gm.log() for roll in entry["rolls"] if roll["kind"] == "check"]
    assert len(rolled) == 2 and not [m for m in table.messages(table.channel) if "moat" in m and not m.private]
    assert await loopback.stop_bot() == [0]
    assert "Traceback" not in loopback.output()
