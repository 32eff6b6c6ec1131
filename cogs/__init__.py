"""Slash commands, a cog per family. The client loads this package by name."""

from discord import app_commands

from bot.client import Rolepoint
from cogs.buttons import Buttons
from cogs.characters import Characters, Gear
from cogs.fights import Fights, Npcs
from cogs.games import Games, Time
from cogs.journal import Journal, Log
from cogs.rolls import Rolls
from cogs.state import Conditions, Effects, State
from cogs.ui.desk import Desk

COGS = (Buttons, Rolls, State, Conditions, Effects, Characters, Gear, Games, Time, Npcs, Fights, Journal, Log)


async def setup(bot: Rolepoint) -> None:
    desk = Desk(bot)
    await bot.add_cog(desk)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(guild=True)
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True)
    bot.tree.error(desk.command_failed)
    for cog in COGS:
        await bot.add_cog(cog())
