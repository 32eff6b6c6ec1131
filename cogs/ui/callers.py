"""An interaction as plain data: who asked for what, and where."""

from typing import Any

import discord

from bot.client import PERMISSIONS
from bot.play.core.messages import Caller
from bot.store import Place
from cogs.ui.needs import needed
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
        needs=needed(interaction.command, options),
        missing=_missing_permissions(interaction) if command == "game start" else (),
    )


def _missing_permissions(interaction: discord.Interaction) -> tuple[str, ...]:
    lacking = PERMISSIONS & ~interaction.app_permissions
    return tuple(name.replace("_", " ").title() for name, lacks in lacking if lacks)


def _invocation(interaction: discord.Interaction) -> tuple[str, dict[str, str]]:
    node: dict[str, Any] = dict(interaction.data or {})
    words = [node["name"]] if "name" in node else []
    while (inner := node.get("options")) and "value" not in inner[0] and inner[0]["type"] in (1, 2):
        node = inner[0]
        words.append(node["name"])
    return " ".join(words), {option["name"]: clean(str(option["value"])) for option in node.get("options") or ()}
