"""Saved rolls."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.rolls import macros
from cogs.ui.dispatcher import run
from cogs.ui.options import Option, options, user_installable


@user_installable
class Macros(commands.GroupCog, group_name="macro", group_description="Save rolls under a name, for /roll."):
    @app_commands.command()
    @options(
        name="What to type into /roll",
        dice="Dice such as 1d20+@attack, or an action such as attack with longbow",
        shared="For everyone in this game. Default: only for you, everywhere",
    )
    async def save(self, interaction: Interaction, name: str, dice: str, shared: bool = False) -> None:
        """Save a roll under a name."""
        await run(interaction, macros.save, name, dice, shared)

    @app_commands.command()
    async def list(self, interaction: Interaction) -> None:
        """List your saved rolls, and this game's."""
        await run(interaction, macros.show)

    @app_commands.command()
    @options(
        name=Option("Which saved roll", macros.saved_names),
        shared="The game's one, where you have one of that name too",
    )
    async def delete(self, interaction: Interaction, name: str, shared: bool | None = None) -> None:
        """Delete a saved roll."""
        await run(interaction, macros.delete, name, shared)
