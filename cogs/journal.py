"""Undo, the log, help and the X-Card."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.history import log, stats, undo
from bot.play.lookup import helping
from bot.play.lookup import suggestions as sources
from cogs.reference import worker_of
from cogs.ui.dispatcher import run
from cogs.ui.options import Option, options, user_installable


class Journal(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Undo your last action; for a GM, the game's last."""
        await run(interaction, undo.undo_last)

    @app_commands.command()
    @user_installable
    async def help(self, interaction: Interaction) -> None:
        """Get help: what to do next, and every command by task."""
        await run(interaction, helping.help)

    @app_commands.command()
    async def xcard(self, interaction: Interaction) -> None:
        """Pause the scene, anonymously."""
        await run(interaction, helping.xcard)


class Log(commands.GroupCog, group_name="log", group_description="Read what has happened in this game."):
    @app_commands.command()
    @options(
        who=Option("Only actions that name one of these characters or NPCs", sources.anyone, several=True),
        search="Only actions with these words",
        chapter="Only this chapter's",
    )
    async def show(
        self,
        interaction: Interaction,
        who: str = "",
        search: app_commands.Range[str, 1, 50] | None = None,
        chapter: app_commands.Range[int, 1, 500] | None = None,
    ) -> None:
        """Read the latest actions, page back, or search them."""
        if who or search or chapter:
            await run(interaction, log.search, who, search or "", chapter)
        else:
            await run(interaction, log.show)

    @app_commands.command()
    @options(format="Default: markdown")
    async def export(self, interaction: Interaction, format: log.Format = "markdown") -> None:
        """Export the log as a file."""
        await run(interaction, log.export, format)

    @app_commands.command()
    @options(
        who=Option("Whose dice, or everyone. Default: yours, or everyone's for a GM", stats.whose, several=True),
        die="Only the die with this many sides",
    )
    async def stats(
        self, interaction: Interaction, who: str = "", die: app_commands.Range[int, 2, 100] | None = None
    ) -> None:
        """Compare the faces rolled with what fair dice would give."""
        await run(interaction, stats.stats, worker_of(interaction), who, die)
