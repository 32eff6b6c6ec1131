"""Deleted channels, missing permissions, pins, and a server with no bot member."""

import math
from datetime import UTC, datetime, timedelta

from bot.play.fights import stranded
from tests.harness import Table
from tests.harness.loopback import eventually
from tests.harness.loopback.waiting import until
from tests.harness.loopback.world import BOT, EVERYONE
from tests.store.samples import opened
from tests.store.test_departures import retention


def boards(table):
    return [message.id for message in table.messages() if "Next (GM)" in message.buttons]


async def fights_come_to(table, database_url, channels):
    async with opened(database_url) as store:

        async def left():
            return {channel for _, channel in await stranded.fights_in(store, table.id)} == channels

        await until(left)


async def test_a_fight_ends_with_its_thread_or_its_threads_channel(table, robin, discord, database_url):
    side = table.new_channel()
    thread = table.new_channel(thread_of=side)
    for place, deleted in ((thread, thread), (table.new_channel(thread_of=side), side)):
        assert "A fight begins" in await table.gm("/init start", foes="wolf 2", who="Robin Hood", channel=place)
        await eventually(lambda place=place: table.messages(place)[1:])
        discord.delete_channel(deleted)
        await fights_come_to(table, database_url, set())
    assert "its channel was deleted" in (await table.gm.log())[-1]["summary"]


async def test_one_deleted_while_the_bot_was_down_ends_and_an_archived_one_goes_on(table, robin, discord, database_url):
    archived, deleted = table.new_channel(thread_of=table.channel), table.new_channel()
    await table.gm("/init start", foes="wolf 2", channel=archived)
    await table.gm("/init start", foes="ogre 4", channel=deleted)
    await discord.stop_bot()
    discord.world.channels[archived]["thread_metadata"]["archived"] = True
    discord.delete_channel(deleted)
    await discord.start_bot()
    await fights_come_to(table, database_url, {archived})


async def test_only_the_live_board_is_pinned_even_across_a_restart(table, robin, discord):
    pinned = discord.world.pinned
    await table.gm("/init start", foes="ogre 4")
    (first,) = await eventually(lambda: set(pinned))
    await robin("/init board")
    await eventually(lambda: pinned and first not in pinned)
    assert [*pinned] == boards(table)
    await discord.restart_bot()
    await table.gm("/init end", channel=table.new_channel())
    await eventually(lambda: not pinned)


async def test_the_old_invite_pins_nothing_and_a_refused_pin_is_not_tried_again(server, discord):
    discord.world.permissions = EVERYONE
    assert "I lack" not in await server.gm("/game start")
    await server.gm("/init start", foes="ogre 4")
    await eventually(lambda: boards(server))
    await server.gm("/init end")
    await eventually(lambda: not boards(server))
    assert discord.rest.pin_requests == 0

    discord.world.permissions = BOT
    discord.rest.fail("PUT", "/channels/*/pins/*", 403, times=9, code=50013)
    await server.gm("/init start", foes="wolf 2")
    for _ in range(3):
        before = await eventually(lambda: boards(server))
        await server.gm("/init board")
        await eventually(lambda before=before: boards(server) != before and len(boards(server)) == 1)
    assert discord.rest.faults[0].times == 8


async def test_the_x_card_is_acknowledged_in_time_and_finds_a_gm_whose_messages_are_closed(table, discord):
    thread = table.new_channel(thread_of=table.channel)
    discord.rest.stall("POST", f"/channels/{thread}/messages", 1.7)
    for closed in (thread, table.gm.dm):
        discord.rest.fail("POST", f"/channels/{closed}/messages", 403, times=math.inf)
    reply = await table.player("/xcard", channel=thread)
    card = table.messages(table.channel)[-1]
    assert reply.deferred and reply.private and "the GM is pinged" in reply
    assert "X-Card" in card and (card.caller, card.pings) == (None, {table.gm.id})


async def test_a_server_with_only_the_commands_is_told_so_and_keeps_its_games(discord, database_url):
    table = Table(discord, installed=False)
    discord.world.commands_only.add(table.id)
    assert "not me as a member" in await table.gm("/game start")
    await table.gm("/init start", foes="ogre 4")
    await eventually(lambda: any("this board does not change" in message for message in table.messages()))
    async with opened(database_url) as store:
        await until(store.departures.commands_only)
        for days in (0, 400):
            await retention(store).sweep(datetime.now(UTC) + timedelta(days))
        assert await store.departures.guilds_with_games() == {table.id}

        # Once the bot has been a member, its absence is a removal again.
        await retention(store, member_of=[table.id]).sweep(datetime.now(UTC))
        for days in (0, 400):
            await retention(store).sweep(datetime.now(UTC) + timedelta(days))
        assert await store.departures.guilds_with_games() == set()
