"""Nudges and time limits, on a clock that the test moves."""

import asyncio
import json

import pytest

from bot.play.waiting import deadlines, waits
from cogs.timekeeper import AFTER_A_FAULT
from tests.play.fights.helpers import begin, board, logged, moment
from tests.play.scored import seat
from tests.store.samples import opened

HOUR, DAY = 3600, 86_400


async def set_timers(table, **timers):
    for name, value in timers.items():
        assert not (await table.gm("/game settings", name=name, value=value)).private


async def test_the_settings_are_the_gms_and_have_bounds(table, robin):
    assert (await robin("/game settings", name="nudge", value="1h")).private
    refused = await table.gm("/game settings", name="time_limit", value="4 seconds")
    assert refused.private and "5 seconds to 14 days" in refused
    await set_timers(table, nudge="90 MIN")
    assert "nudge: 1 hour 30 minutes" in await robin("/game settings")


async def test_a_nudge_comes_once_to_those_still_waited_on_and_outlives_a_restart(clock, table, robin, wren):
    await set_timers(table, nudge="1h")
    side = table.new_channel()
    await table.gm("/ask", what="swim the moat", diff=2, channel=side)
    await wren.press("Roll")
    await table.restart()
    clock.wind()
    assert not await clock.passes(HOUR - 1)
    (nudge,) = await clock.passes(1)
    assert (nudge.channel, nudge.pings) == (side, {robin.id}) and "swim the moat" in nudge
    assert not await clock.pending() and not await clock.passes(30 * DAY)
    await robin.press("Roll", on=nudge)
    assert len(await logged(robin, "check")) == 2


async def test_a_wait_that_is_over_or_a_setting_that_is_off_leaves_no_deadline(clock, table, robin):
    await table.gm("/ask", what="swim")
    clock.now += 5 * DAY
    assert not await clock.pending()
    await set_timers(table, time_limit="1 day")
    assert await clock.pending() == [DAY]
    await robin.press("Roll")
    assert not await clock.pending()
    await robin("/undo")
    assert await clock.pending() == [DAY]
    await set_timers(table, time_limit="off")
    assert not await clock.pending()


async def test_after_downtime_an_ask_is_rolled_with_one_message(clock, table, robin, wren):
    await set_timers(table, nudge="1h", time_limit="1 day")
    call = await table.gm("/ask", what="swim the moat", diff=2)
    (said,) = await clock.passes(9 * DAY)
    assert "Time ran out" in said and said.pings == {robin.id, wren.id} and "Waiting" not in table.latest(call)
    assert len(await logged(robin, "check")) == 2 and (await robin.sheet())["rp"] == 7
    assert not (await robin.submit(await robin.press("Fix Robin", on=said), bonus="+1")).private


async def test_a_secret_ask_that_runs_out_stays_secret(clock, table, robin, wren):
    await set_timers(table, time_limit="1h")
    await table.gm("/ask", what="listen", tn="37", secret="gm")
    assert not [message for message in await clock.passes(HOUR) if 37 in message]
    assert [roll["character"] for roll in await logged(robin, "check")] == ["Robin Hood"]
    assert len(await logged(table.gm, "check")) == 2


async def test_a_fight_goes_on_without_its_players_but_never_without_its_gm(clock, fight, robin, wren):
    await set_timers(fight, nudge="1h", time_limit="1 day")
    assert f"<t:{clock.now + DAY}:R>" in board(fight).raw
    assert [message.pings for message in await clock.passes(HOUR)] == [{robin.id}]
    (passed,) = await clock.passes(DAY)
    assert "Robin Hood passes" in passed and await moment(fight) == (1, "foes")
    assert [message.pings for message in await clock.passes(30 * DAY)] == [{fight.gm.id}]
    assert not await clock.pending() and "<t:" not in board(fight).raw
    await wren("/orders", action="attack ogre")
    await fight.gm.press("Go")
    defended, attacked = await clock.passes(30 * DAY)
    assert "Time ran out" in defended and "By standing order" in attacked
    assert len(await logged(robin, "defense")) == 3 and await moment(fight) == (2, "before")
    await fight.gm.press("Undo", on=defended)
    assert await moment(fight) == (1, "foes") and not await clock.passes(HOUR - 1)


@pytest.mark.parametrize("system", ["afg", "protagonist", "bands"])
async def test_a_turn_list_stops_at_the_gms_npc(clock, server, system):
    await seat(server, system)
    await server.gm("/npc add", name="Ogre", hp=50)
    await begin(server, "Ogre")
    await server.gm("/init set", who="Ogre", total=-50)
    await set_timers(server, time_limit="5s")
    assert await clock.passes(5) and not await clock.pending()
    assert await moment(server) == (1, "Ogre")


async def test_a_deserted_fight_with_no_foes_comes_to_rest(clock, table, robin):
    await set_timers(table, time_limit="5s")
    await begin(table, None)
    assert [len(await clock.passes(5)) for _ in range(4)] == [1, 1, 0, 0]
    await robin.press("Done")
    assert await clock.pending() == [5]


async def test_a_time_limit_defends_in_a_duel_but_agrees_to_nothing(clock, table, robin, wren):
    await set_timers(table, time_limit="1h")
    await robin("/attack", target="Wren")
    await robin("/contest", against="Wren")
    await table.gm("/game levelup")
    assert not await clock.pending()
    await table.gm("/npc add", name="Sheriff", diff=4)
    await table.gm("/scene duel", who="Robin", against="Sheriff", rolled="10")
    await robin.press("Make them speak first")
    (said,) = await clock.passes(HOUR)
    assert "Time ran out" in said and len(await logged(robin, "defense")) == 1


async def test_a_closed_channel_and_an_ended_game_leave_no_loop(clock, table, robin):
    await set_timers(table, nudge="1h", time_limit="1 day")
    await table.gm("/ask", what="swim")
    table.forbid_posting()
    assert not await clock.passes(HOUR) and await clock.pending() == [DAY - HOUR]
    table.allow_posting()
    await table.gm.press("Confirm", on=await table.gm("/game end"))
    assert not await clock.pending()
    await table.gm("/game restore")
    assert await clock.pending() == [DAY - HOUR]


async def test_an_imported_fight_has_its_deadline_and_deleted_data_has_none(clock, fight, robin):
    await set_timers(fight, time_limit="1h")
    other = await fight.other_server()
    await other.gm("/game import", file=json.dumps(await fight.state()).encode())
    assert await clock.pending() == [HOUR, HOUR]
    await robin.press("Confirm", on=await robin("/privacy delete"))
    assert not await clock.pending()


async def test_two_connections_at_once_meet_a_deadline_once(clock, table, robin):
    await set_timers(table, nudge="5s")
    await table.gm("/ask", what="swim")
    store = table.discord.store
    ((game, _),) = await store.deadlines.soonest(10)
    clock.now += 5
    async with opened(table.discord.database_url) as other:
        other.deadlines.clock = store.deadlines.clock
        replies = await asyncio.gather(*(deadlines.meet(one, table.dice, game) for one in (store, other)))
    assert sorted(len(reply.later) for reply in replies) == [0, 1]


async def test_a_fault_puts_one_game_off(clock, table, robin, monkeypatch):
    await set_timers(table, time_limit="5s")
    await table.gm("/ask", what="swim")
    monkeypatch.setattr(deadlines, "run_out", lambda *_: 1 / 0)
    with table.discord.expecting_errors() as errors:
        assert not await clock.passes(5)
    assert len(errors) == 1 and await clock.pending() == [AFTER_A_FAULT]
    monkeypatch.undo()
    assert await clock.passes(AFTER_A_FAULT)


async def test_a_plain_roll_never_looks_for_waits(table, robin, monkeypatch):
    await table.gm("/npc add", name="Ogre", diff=1, hp=90)
    await robin("/attack", target="Ogre")
    monkeypatch.delattr(waits, "every")
    assert not (await robin("/attack", target="Ogre", rolled="19")).private
    assert not (await robin("/roll", dice="2d6")).private


async def test_a_level_granted_backstage_is_nudged_where_its_player_can_see(clock, table, robin):
    await set_timers(table, nudge="1h")
    await table.gm("/game levelup", channel=table.new_channel(private_to=[table.gm]))
    assert [(nudge.channel, nudge.pings) for nudge in await clock.passes(HOUR)] == [(table.channel, {robin.id})]


async def test_a_retired_character_is_not_waited_on_and_holds_nobody_up(clock, table, robin, wren):
    await set_timers(table, time_limit="1h")
    await table.gm("/ask", what="swim", diff=2)
    await wren("/character retire")
    (said,) = await clock.passes(HOUR)
    assert said.pings == {robin.id} and len(await logged(robin, "check")) == 1


async def test_whoever_is_up_next_is_still_told_that_time_ran_out(clock, foes_up, robin, wren):
    await set_timers(foes_up, time_limit="1h")
    await foes_up.gm.press("Go")
    (said,) = await clock.passes(HOUR)
    assert f"<@{wren.id}> time ran out; your turn" in said.text and f"<@{robin.id}> time ran out" in said.text


async def test_a_condition_that_waits_in_a_fight_nudges_the_gm(clock, fight, robin):
    await set_timers(fight, nudge="1h")
    await robin("/attack", target="Ogre", condition="Stunned", rolled="19 3")
    assert "Ogre is Stunned" in await fight.gm("/todo")
    assert [nudge.pings for nudge in await clock.passes(HOUR) if "Stunned" in nudge] == [{fight.gm.id}]
