"""A game's own roles, abilities, conditions and more."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.games import homebrew
from cogs.ui.dispatcher import run, run_on_file
from cogs.ui.options import Option, options
from rules.files.pack_files import LARGEST_FILE
from rules.systems.registry import READY_GAMES


class Homebrew(commands.GroupCog, group_name="homebrew", group_description="Add this game's own content."):
    @app_commands.command()
    @options(file="A TOML pack. One with the name of an earlier pack replaces it")
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: Add a prep file, or your own roles, abilities, conditions, weapons and tables."""
        await run_on_file(interaction, homebrew.add, file, LARGEST_FILE)

    @app_commands.command()
    @app_commands.choices(game=[app_commands.Choice(name=game.title, value=key) for key, game in READY_GAMES.items()])
    @options(game="Which ready game. Default, for the GM: the one that is played here")
    async def copy(self, interaction: Interaction, game: str | None = None) -> None:
        """Get the file of a ready game, or of this one, to make it your own."""
        if game:
            await run(interaction, homebrew.give_ready_game, game)
        else:
            await run(interaction, homebrew.give_own_game)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List this game's packs."""
        await run(interaction, homebrew.list_packs)

    @app_commands.command()
    @options(name=Option("Which pack", homebrew.pack_names))
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: Remove a pack. Sheets that use it go on working."""
        await run(interaction, homebrew.remove, name)
