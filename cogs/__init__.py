"""Slash commands, a cog per family. The client loads this package by name."""

from discord import app_commands

from bot.client import Rolepoint
from cogs.asking import Asking
from cogs.buttons import Buttons
from cogs.by_post import ByPost
from cogs.campaign import Chapters, Clocks, Notes
from cogs.channels import Channels
from cogs.characters import Characters, Gear
from cogs.contests import Contests
from cogs.encounters import Encounters
from cogs.fights import Fights, Npcs
from cogs.games import Games, Time
from cogs.greeting import Greeting
from cogs.homebrew import Homebrew
from cogs.journal import Journal, Log
from cogs.macros import Macros
from cogs.privacy import Privacy
from cogs.reference import Reference
from cogs.rolls import Rolls
from cogs.scenes import Scenes
from cogs.state import Conditions, Effects, State
from cogs.ui.dispatcher import Dispatcher
from cogs.waiting import Waiting

COGS = (
    Buttons,
    Rolls,
    Contests,
    Asking,
    Waiting,
    State,
    Conditions,
    Effects,
    Characters,
    Gear,
    Games,
    Time,
    Npcs,
    Fights,
    Encounters,
    Scenes,
    Reference,
    Macros,
    Homebrew,
    Notes,
    Clocks,
    Chapters,
    Journal,
    Log,
    Privacy,
)


async def setup(bot: Rolepoint) -> None:
    dispatcher = Dispatcher(bot)
    await bot.add_cog(dispatcher)
    await bot.add_cog(Channels(bot))
    await bot.add_cog(Greeting(bot))
    bot.tree.allowed_contexts = app_commands.AppCommandContext(guild=True)
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True)
    bot.tree.error(dispatcher.command_failed)
    await bot.add_cog(ByPost(dispatcher))
    for cog in COGS:
        await bot.add_cog(cog())
