"""The command tree as plain data, for /help."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.play.core.messages import Command
from cogs.ui.needs import needed


def catalogue(client: discord.Client) -> list[Command]:
    tree = cast("commands.Bot", client).tree
    typed = [
        Command(one.qualified_name, one.description, needed(one), bool((one.root_parent or one).allowed_installs))
        for one in tree.walk_commands()
        if isinstance(one, app_commands.Command)
    ]
    of_messages = [
        Command(one.name, one.callback.__doc__ or "", anywhere=bool(one.allowed_installs), of_a_message=True)
        for one in tree.get_commands(type=discord.AppCommandType.message)
    ]
    return typed + of_messages
