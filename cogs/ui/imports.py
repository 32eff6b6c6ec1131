"""Fetching a game's file from Discord: for `/game import`, and again for its Confirm."""

from functools import partial

import discord

from bot.play.core.messages import Caller, Reply
from bot.play.games import restoring
from cogs.ui.dispatcher import dispatcher_of, download
from cogs.ui.responder import UNREACHABLE
from rules.base.errors import Refusal
from rules.files.uploads import LARGEST_UPLOAD


def _channels(interaction: discord.Interaction) -> restoring.Channels:
    guild = interaction.guild
    known = [*guild.channels, *guild.threads] if guild else []
    return {channel.id: getattr(channel, "parent_id", None) for channel in known}


def _acting(interaction: discord.Interaction, caller: Caller) -> restoring.Act:
    dispatcher = dispatcher_of(interaction)
    dispatcher.refuse_if_swamped(caller)
    return partial(dispatcher.act, caller)


async def attached(interaction: discord.Interaction, caller: Caller, parts: list[discord.Attachment]) -> Reply:
    act = _acting(interaction, caller)
    files = [await download(part, LARGEST_UPLOAD) for part in parts]
    return await restoring.bring_in(act, files, channels=_channels(interaction), links=[part.url for part in parts])


async def confirmed(interaction: discord.Interaction, caller: Caller, id: str) -> Reply:
    act = _acting(interaction, caller)
    seen: list[restoring.Question] = []
    await act(restoring.recall, id, seen)
    (agreed,) = seen
    try:
        files = [await interaction.client.http.get_from_cdn(link) for link in agreed.links]
    except UNREACHABLE:
        raise Refusal("Discord no longer has that file. Attach it to /game import again.") from None
    return await restoring.bring_in(act, files, channels=_channels(interaction), links=agreed.links, agreed=agreed)
