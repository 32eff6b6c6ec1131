"""Deleting a server's games 30 days after it removes the bot, and an ended game when its time is up."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.client import Rolepoint
from bot.store import Unavailable
from bot.store.departures import GRACE

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600


class Retention:
    def __init__(self, bot: Rolepoint) -> None:
        self._bot = bot
        self._departures = bot.store.departures
        self._commands_only: set[int] = set()  # marked by this process

    async def run(self) -> None:
        self._bot.add_listener(self.on_guild_remove)
        self._bot.add_listener(self.on_guild_join)
        self._bot.add_listener(self.on_interaction)
        while True:
            await self._bot.wait_until_ready()
            try:
                await self.sweep(datetime.now(UTC))
            except Unavailable:
                log.warning("The sweep of departed servers and ended games is put off for an hour")
            await asyncio.sleep(SWEEP_SECONDS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Discord announces neither the coming nor the going of an app with no bot member. Only its use shows it."""
        guild = interaction.guild_id
        if guild is None or guild in self._commands_only or self._bot.get_guild(guild):
            return
        if interaction.is_guild_integration():
            self._commands_only.add(guild)
            try:
                await self._departures.mark_commands_only(guild)
            except Unavailable:
                self._commands_only.discard(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):  # the next sweep makes up for it
            await self._unmark_commands_only({guild.id})
            await self._departures.mark_left([guild.id], datetime.now(UTC))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):
            await self._departures.mark_returned([guild.id])

    async def sweep(self, now: datetime) -> None:
        """Catch up with removals and returns that the bot did not see, then purge what is due."""
        await self._bot.store.shelf.purge(now)
        stored, marked = await self._departures.guilds_with_games(), await self._departures.marked()
        ours = {guild for guild in stored | marked.keys() if self._on_our_shards(guild)}
        # A server in an outage stays in the cache, as unavailable.
        gone = {guild for guild in ours if self._bot.get_guild(guild) is None}
        commands_only = await self._departures.commands_only()
        await self._unmark_commands_only((ours - gone) & commands_only)
        gone -= commands_only
        await self._departures.mark_returned((ours - gone) & marked.keys())
        await self._departures.mark_left(gone - marked.keys(), now)
        for guild in gone & marked.keys():
            if now - marked[guild] >= GRACE and await self._departures.purge(guild, now):
                log.info("Purged server %d, which removed the bot on %s", guild, marked[guild].date())
        await self._bot.store.scrub()

    async def _unmark_commands_only(self, guilds: set[int]) -> None:
        self._commands_only -= guilds
        await self._departures.unmark_commands_only(guilds)

    def _on_our_shards(self, guild: int) -> bool:
        shards = self._bot.shard_ids
        return shards is None or (guild >> 22) % (self._bot.shard_count or 1) in shards
