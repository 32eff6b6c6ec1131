"""Discord dropping the connection, refusing requests and repeating itself."""

import math

import pytest

from tests.harness.loopback import Silence, eventually


def boards(table):
    return [message for message in table.messages() if "Next (GM)" in message.buttons]


async def test_a_command_sent_while_the_gateway_is_down_is_applied_once_on_resuming(robin, discord):
    discord.gateway.drop()
    assert 28 in await robin("/hp", change="-3")
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)
    assert (await robin.sheet())["hp"] == 28


async def test_after_a_fresh_login_old_buttons_work_and_nothing_is_synced_again(robin, discord):
    await robin("/hp", change="-3")
    discord.gateway.drop(resumable=False)
    await discord.gateway.connected()
    await robin.press("Undo")
    assert (await robin.sheet())["hp"] == 31
    assert (discord.gateway.logins, discord.rest.syncs) == (2, 1)


@pytest.mark.parametrize("status", [429, 502])
async def test_a_passing_refusal_is_retried_and_the_action_applies_once(table, robin, discord, status):
    discord.rest.fail("POST", "/interactions/*", status)
    assert 28 in await robin("/hp", change="-3")
    assert (await robin.sheet())["hp"] == 28

    discord.rest.fail("POST", "/channels/*/messages", status)
    await table.gm("/init start", foes="ogre 4")
    (board,) = await eventually(lambda: boards(table))
    assert board.caller is None
    assert [fault.times for fault in discord.rest.faults] == [0, 0]


async def test_a_board_held_up_by_a_rate_limit_holds_up_no_answer(table, robin, discord):
    await table.gm("/init start", foes="ogre 4")
    await eventually(lambda: boards(table))
    discord.rest.fail("PATCH", "/channels/*", 429, times=math.inf)
    for left in (28, 25, 22):
        assert left in await robin("/hp", change="-3")
    assert "22/31" not in boards(table)[0]

    discord.rest.faults.clear()
    await eventually(lambda: "22/31" in boards(table)[0])


@pytest.mark.parametrize("status", [403, 503])
async def test_a_board_that_cannot_be_posted_comes_as_a_reply(table, robin, discord, status):
    discord.rest.fail("POST", "/channels/*/messages", status, times=math.inf)
    await table.gm("/init start", foes="ogre 4")
    (board,) = await eventually(lambda: boards(table))
    assert board.caller == table.gm.id and not board.private
    assert not (await table.gm.press("Next", on=board)).private
    assert "ERROR" not in discord.output()


async def test_an_answer_that_discord_will_not_take_is_counted_and_can_be_undone(robin, discord, monitor):
    discord.rest.fail("POST", "/interactions/*", 403)
    with pytest.raises(Silence):
        await robin("/hp", change="-3")
    await monitor.counted("hp", "undelivered", 1)
    assert (await robin.sheet())["hp"] == 28
    await robin("/undo")
    assert (await robin.sheet())["hp"] == 31


async def test_an_interaction_delivered_twice_applies_once_even_across_a_restart(table, robin, discord):
    with discord.delivering(times=2):
        await robin("/roll", dice="d20")
        await robin.press("Again")
        await robin("/hp", change="-3")
    repeated = discord.last_interaction
    await table.restart()
    discord.deliver(repeated)
    await robin("/hp", change="-1")
    assert (await robin.sheet())["hp"] == 27
    assert sum(len(entry["rolls"]) for entry in await robin.log()) == 2
    assert "ERROR" not in discord.output()
