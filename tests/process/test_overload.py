"""More work than the bot can take. Holding the database's lock makes the queue, so nothing here depends on speed."""

import asyncio
import math

import pytest

from tests.harness import hero
from tests.harness.loopback import Silence, eventually
from tests.process.patient_bot import MOST_WAITING, MOST_WRITERS
from tests.store.samples import games_locked


@pytest.fixture
def entry():
    return "tests.process.patient_bot:main"


async def all_acknowledged(discord):
    await eventually(lambda: all(pending.acknowledged.is_set() for pending in discord.rest.pending.values()))


async def test_slow_answers_are_deferred_and_seen_by_the_right_people(table, robin, discord, monitor, database_url):
    card = await robin("/check", what="climb")
    async with games_locked(database_url):
        answers = asyncio.gather(
            robin("/check", what="juggle"),
            robin("/check", what="pick a pocket", secret="me"),
            robin("/hp", change="5"),
            table.gm("/npc add", name="Spy", hp=777),
            table.players[1].press("Undo", on=card),
            robin.press("Undo", on=card),
        )
        await monitor.in_flight(6)
        await all_acknowledged(discord)
    replies = await answers
    await monitor.in_flight(0)
    assert all(reply.deferred for reply in replies)

    def readers(words):
        people = (table.gm, *table.players[:3])
        return [person.name for person in people if any(words in message for message in person.sees())]

    everyone = ["GM", "Player 1", "Player 2", "Player 3"]
    assert readers("juggle") == readers("made a secret roll") == readers("undid") == everyone
    assert readers("pick a pocket") == readers("=5") == ["Player 1"]
    assert readers(777) == ["GM"]
    assert readers("Only whoever did that") == ["Player 2"]


async def test_a_full_queue_says_busy_and_reading_goes_on(table, robin, discord, monitor, database_url):
    crowd = [table.new_person(f"Guest {number}") for number in range(MOST_WRITERS + 5)]
    earlier = len(await robin.log())
    async with games_locked(database_url):
        answers = asyncio.gather(*(guest("/roll", dice="d20") for guest in crowd))
        await monitor.counted("roll", "unavailable", 5)
        assert "31/31" in await robin("/sheet")
        assert await robin.suggestions("/attack", "weapon", "long")
    busy = [reply for reply in await answers if "too busy" in reply]
    assert len(busy) == 5 and all(reply.private for reply in busy)
    assert len(await robin.log()) == earlier + MOST_WRITERS


async def test_a_flood_waits_on_itself_and_others_go_first(table, robin, discord, monitor, database_url):
    flooder = table.players[1]
    await flooder.upload(hero("Giant", "Fighter", 99))
    earlier = len(await robin.log())
    async with games_locked(database_url):
        flood = asyncio.gather(*(flooder("/hp", change="-1") for _ in range(MOST_WAITING + 5)))
        await monitor.counted("hp", "refused", 5)
        bystander = asyncio.create_task(robin("/hp", change="-1"))
        await monitor.in_flight(MOST_WAITING + 1)
    await bystander
    assert sum("Slow down" in reply for reply in await flood) == 5

    served = ["Robin" if "Robin" in entry["summary"] else "Giant" for entry in (await robin.log())[earlier:]]
    assert served == ["Giant", "Robin", *["Giant"] * (MOST_WAITING - 1)]


@pytest.mark.parametrize("entry", ["tests.process.patient_bot:crowded"])
async def test_in_a_crowd_it_defers_first_and_drops_what_has_expired(table, robin, discord, monitor):
    await table.gm("/init start", foes="ogre 4")
    await monitor.in_flight(0)
    # A board that cannot be edited yet keeps its interaction in flight.
    discord.rest.fail("PATCH", "/channels/*", 429, times=math.inf)
    assert not (await robin("/hp", change="-1")).deferred
    assert (await robin("/hp", change="-2")).deferred

    discord.rest.fail("POST", "/interactions/*", 404, code=10062)
    with pytest.raises(Silence):
        await robin("/hp", change="-10")
    await monitor.counted("hp", "undelivered", 1)
    assert (await robin.sheet())["hp"] == 28


async def test_a_queued_action_whose_deferral_failed_is_dropped(table, robin, discord, monitor, database_url):
    async with games_locked(database_url):
        discord.rest.fail("POST", "/interactions/*", 404, code=10062)
        with pytest.raises(Silence):
            await robin("/hp", change="-10")
    await monitor.counted("hp", "undelivered", 1)
    assert (await robin.sheet())["hp"] == 31


@pytest.mark.parametrize("entry", ["tests.process.patient_bot:soon_swamped"])
async def test_when_it_stays_behind_it_refuses_changes_at_once_and_then_recovers(table, robin, monitor, database_url):
    await monitor.in_flight(0)
    async with games_locked(database_url):
        taken = asyncio.gather(*(robin("/hp", change="-1") for _ in range(3)))
        await monitor.in_flight(3)
        refused = await robin("/hp", change="-10")
        assert "too busy" in refused and refused.private and not refused.deferred
        assert "31/31" in await robin("/sheet")
        assert "Nobody is told" in await robin("/xcard")
    await taken
    await robin("/hp", change="-2")
    assert (await robin.sheet())["hp"] == 26


@pytest.mark.parametrize("entry", ["tests.process.patient_bot:soon_swamped"])
async def test_when_behind_it_reads_no_import_and_defers_a_post_with_the_crowd(table, robin, monitor, database_url):
    await monitor.in_flight(0)
    async with games_locked(database_url):
        taken = asyncio.gather(*(robin("/hp", change="-1") for _ in range(3)))
        await monitor.in_flight(3)
        assert "too busy" in await table.gm("/game import", file=("game.json", b"never read"))
        post = asyncio.create_task(robin("/say", text="I wait [[d6]]"))
        await eventually(lambda: any(pending.loading for pending in table.discord.rest.pending.values()))
    await asyncio.gather(taken, post)
    assert (await robin.log())[-1]["rolls"]
