"""An interaction as plain data: who asked for what, and where."""

from functools import partial
from typing import Any, cast

import discord

from bot.client import POSTING, Rolepoint
from bot.play.core.messages import Caller
from bot.store import Place
from cogs.ui.catalogue import catalogue
from cogs.ui.needs import needed
from cogs.ui.responder import is_lost
from rules.base.audience import Door, Layout, Room
from rules.base.text import clean


def caller_of(interaction: discord.Interaction, game: int = 0) -> Caller:
    """Taken from the interaction alone: a thread or a member may be missing from the cache."""
    channel = interaction.channel_id or 0
    place = None
    if interaction.guild_id and (interaction.is_guild_integration() or not interaction.is_user_integration()):
        place = Place(interaction.guild_id, channel, getattr(interaction.channel, "parent_id", None))
    command, options = _invocation(interaction)
    return Caller(
        user=interaction.user.id,
        channel=channel,
        place=place,
        interaction=interaction.id,
        manages=interaction.permissions.manage_channels,
        command=command,
        options=options,
        game=game,
        message=pressed.id if (pressed := interaction.message) and not pressed.flags.ephemeral else None,
        unreachable=partial(is_lost, interaction),
        needs=needed(interaction.command, options),
        missing=_missing_permissions(interaction) if command == "game start" else (),
        commands_only=place is not None and interaction.client.get_guild(place.guild) is None,
        layout=ServerLayout(interaction.guild, interaction.channel, interaction.user),
        catalogue=partial(catalogue, interaction.client),
        command_ids=cast("Rolepoint", interaction.client).command_ids,
    )


class ServerLayout(Layout):
    """From where the caller is, and from the channels and roles that Discord tells every bot of."""

    def __init__(self, guild: discord.Guild | None, here: discord.abc.Snowflake | None, user: object) -> None:
        self._guild = guild
        self._here = here
        self._user = user
        self._doors: dict[int, Door | None] = {}
        self._admitted: dict[int, bool] = {}

    def room(self, channel: int) -> Room:
        here = self._here is not None and channel == self._here.id
        found = self._here if here else self._guild and self._guild.get_thread(channel)
        if isinstance(found, discord.Thread):
            if found.is_private():
                return Room(channel=found.parent_id, thread=channel)
            channel = found.parent_id
        door = self.door(channel)
        return Room(channel=channel, open=door is not None and door.open)

    def door(self, channel: int) -> Door | None:
        if channel not in self._doors:
            found = self._guild and self._guild.get_channel(channel)
            self._doors[channel] = _door(found) if found else None
        return self._doors[channel]

    def admits_caller(self, channel: int) -> bool:
        if channel not in self._admitted:
            found, member = self._guild and self._guild.get_channel(channel), self._user
            self._admitted[channel] = bool(
                found and isinstance(member, discord.Member) and found.permissions_for(member).view_channel
            )
        return self._admitted[channel]


def _door(channel: discord.abc.GuildChannel) -> Door:
    guild = channel.guild
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    everyone = views.pop(guild.id, None)
    allowed = frozenset(id for id, view in views.items() if view)
    denied = frozenset(id for id, view in views.items() if view is False)
    if everyone is None and not guild.default_role.permissions.view_channel:
        return Door("by server role", allowed, denied)
    return Door("shut" if everyone is False else "open", allowed, denied)


def _missing_permissions(interaction: discord.Interaction) -> tuple[str, ...]:
    lacking = POSTING & ~interaction.app_permissions
    return tuple(name.replace("_", " ").title() for name, lacks in lacking if lacks)


def _invocation(interaction: discord.Interaction) -> tuple[str, dict[str, str]]:
    node: dict[str, Any] = dict(interaction.data or {})
    words = [node["name"]] if "name" in node else []
    while (inner := node.get("options")) and "value" not in inner[0] and inner[0]["type"] in (1, 2):
        node = inner[0]
        words.append(node["name"])
    return " ".join(words), {option["name"]: clean(str(option["value"])) for option in node.get("options") or ()}
