"""A person's own data."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.games import erasing, privacy
from cogs.ui.dispatcher import run
from cogs.ui.options import user_installable


@user_installable
class Privacy(commands.GroupCog, group_name="privacy", group_description="Export or delete your own data."):
    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Export everything that is kept about you, in every server, as a file."""
        await run(interaction, privacy.export)

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete your characters and all else that is kept about you. It asks first."""
        await run(interaction, erasing.ask_to_delete)
