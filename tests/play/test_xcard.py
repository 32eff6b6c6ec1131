import logging

import pytest


@pytest.mark.parametrize("pressed", [False, True])
async def test_the_x_card_names_nobody_anywhere(table, robin, caplog, pressed):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    log, state = await table.gm.log(), await table.state()
    reply = await (robin.press("X-Card") if pressed else robin("/xcard"))
    (card,) = reply.posts
    assert reply.private and not card.private and "X-Card" in card
    assert "Robin" not in card and str(robin.id) not in card.raw + caplog.text
    assert (await table.gm.log(), await table.state()) == (log, state)


async def test_it_opens_no_game(server):
    await server.player("/xcard")
    assert await server.discord.store.games_of(int(server.player.id)) == []


async def test_it_never_falls_back_to_a_reply_that_names_the_caller(table):
    table.forbid_posting(table.channel)
    reply = await table.player("/xcard")
    assert all(message.private for message in reply.messages) and "cannot post" in reply
    (told,) = table.messages(table.gm.dm)
    assert "direct message" in reply and "X-Card" in told and f"<#{table.channel}>" in told.raw
    assert str(table.player.id) not in told.raw


async def test_the_caller_learns_when_it_has_reached_nobody(server):
    server.forbid_posting(server.channel)
    assert "Nothing was posted" in await server.player("/xcard")
