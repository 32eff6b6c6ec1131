"""One card for a server that has just added the bot."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Rolepoint
from bot.play.core import runner
from bot.play.core.messages import Caller
from bot.play.games import welcome
from bot.store import Place, Unavailable
from cogs.ui.responder import UNREACHABLE, post

_TO_GREET = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


class Greeting(commands.Cog):
    def __init__(self, bot: Rolepoint) -> None:
        self._bot = bot
        self._greeted: set[int] = set()  # Discord may repeat the event. After a restart it is no longer a join.

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        bot, channel = self._bot, _front_door(guild)
        if channel is None or guild.id in self._greeted or bot.closing:
            return
        self._greeted.add(guild.id)
        with bot.working(), suppress(Unavailable, *UNREACHABLE):
            caller = Caller(guild.me.id, channel.id, Place(guild.id, channel.id, None), command_ids=bot.command_ids)
            reply = await runner.run(bot.store, bot.dice, caller, welcome.greet)
            if reply.card.lines:
                await post(bot, channel.id, reply.card, reply.game)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._greeted.discard(guild.id)


def _front_door(guild: discord.Guild) -> discord.TextChannel | None:
    """Where Discord announces newcomers or, failing that, the first channel in which everyone may write."""
    open_to_all = (one for one in guild.text_channels if one.permissions_for(guild.default_role).send_messages)
    channels = filter(None, [guild.system_channel, *open_to_all])
    return next((one for one in channels if guild.me and one.permissions_for(guild.me) >= _TO_GREET), None)
