"""Ending the fights of channels and threads that have been deleted."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Rolepoint
from bot.play.fights import stranded
from bot.store import Unavailable
from cogs.ui.responder import UNREACHABLE

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003


class Channels(commands.Cog):
    def __init__(self, bot: Rolepoint) -> None:
        self._bot = bot
        self._one_at_a_time = asyncio.Lock()  # at a start, every server arrives at once

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def catch_up(self, guild: discord.Guild) -> None:
        """With what was deleted while the bot was away."""
        async with self._one_at_a_time:
            await self._end_stranded_fights(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, unannounced."""
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        await self._end_stranded_fights(channel.guild.id, channel.id, *threads)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._end_stranded_fights(deleted.guild_id, deleted.thread_id)

    async def _end_stranded_fights(self, guild: int, *deleted: int) -> None:
        bot = self._bot
        if bot.closing:
            return
        with bot.working():
            try:
                for game, channel in await stranded.fights_in(bot.store, guild):
                    if channel in deleted or await self._is_gone(channel):
                        await stranded.end(bot.store, bot.dice, game, channel)
            except Unavailable:
                log.warning("Fights in deleted channels are left until the next start, or until their GM ends them")

    async def _is_gone(self, channel: int) -> bool:
        """An archived thread is missing from the cache too, so only Discord's word counts."""
        if self._bot.get_channel(channel) is None:
            with suppress(*UNREACHABLE):
                try:
                    await self._bot.fetch_channel(channel)
                except discord.NotFound as error:
                    return error.code == UNKNOWN_CHANNEL
        return False
