"""Getting the X-Card seen without naming who played it. A reply would, so it goes only as an ordinary message."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.play.core.messages import Alarm
from cogs.ui import render, responder
from cogs.ui.responder import CANNOT_POST, UNREACHABLE
from rules.base.card import Card

POSTED = "The X-Card is posted here."
TO_THE_GM = "I cannot post in this channel, so the X-Card went to the GM in a direct message."
TO_THE_HOME = (
    "I cannot post in this channel, so the X-Card is posted in the game's first channel, and the GM is pinged."
)


async def sound(client: discord.Client, alarm: Alarm, game: int) -> str:
    """Gives what to tell the caller about where it went."""
    if await _post(client, alarm.channel, alarm.card, game):
        return POSTED
    if sum([await _write_to(client, gm, alarm, game) for gm in alarm.gms]):
        return TO_THE_GM
    if alarm.gms and alarm.home != alarm.channel:
        pings = dict.fromkeys(alarm.gms, "the X-Card was played in a channel or thread where I cannot post")
        if await _post(client, alarm.home, replace(alarm.card, pings=pings), game):
            return TO_THE_HOME
    return CANNOT_POST


async def _post(client: discord.Client, channel: int, card: Card, game: int) -> bool:
    with suppress(*UNREACHABLE):
        return await responder.post(client, channel, card, game) is not None
    return False


async def _write_to(client: discord.Client, gm: int, alarm: Alarm, game: int) -> bool:
    with suppress(*UNREACHABLE):
        direct = await client.create_dm(discord.Object(gm))
        where = f"The X-Card was played in <#{alarm.channel}>, where I cannot post. Please tell the table."
        message = render.message(alarm.card, game)
        message["content"] = where
        await direct.send(**message)
        return True
    return False
