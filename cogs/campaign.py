"""Notes, clocks and chapters."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.play.campaign import chapters, clocks, notes
from cogs.ui.dispatcher import run
from cogs.ui.options import Option, options

CLOCK = Option("Which clock", clocks.clock_names)


class Notes(commands.GroupCog, group_name="note", group_description="Keep notes and handouts."):
    @app_commands.command()
    @options(
        title="Its title. The title of a note of yours replaces that note",
        text="What it says. Leave this out for a form with room for paragraphs",
        secret="Only you and the GM can read it, until it is revealed",
    )
    async def add(self, interaction: Interaction, title: str, text: str = "", secret: bool | None = None) -> None:
        """Write a note for the table, or a secret one."""
        await run(interaction, notes.add, title, secret, text=text)

    @app_commands.command()
    @options(title=Option("A title, or words from the text. Leave it out for a list", notes.titles, free=True))
    async def show(self, interaction: Interaction, title: str = "") -> None:
        """Read a note, or search them."""
        await run(interaction, notes.show, title)

    @app_commands.command()
    @options(title=Option("Which note", notes.titles))
    async def delete(self, interaction: Interaction, title: str) -> None:
        """Delete a note of yours; for a GM, anyone's."""
        await run(interaction, notes.delete, title)


class Clocks(commands.GroupCog, group_name="clock", group_description="Keep countdowns, drawn as bars."):
    @app_commands.command()
    @options(
        name="What it counts down to. The name of a running clock changes that clock",
        size="How many ticks fill it",
        hidden="Only the GM can see it",
        every="Story time ticks it this often: 1 hour, 1 round, or never",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: Range[int, 1, 1000],
        hidden: bool | None = None,
        every: str = "",
    ) -> None:
        """GM: Start a clock: a countdown, drawn as a bar."""
        await run(interaction, clocks.add, name, size, hidden, every)

    @app_commands.command()
    @options(name=CLOCK, change="+2 adds, -1 takes away, =3 sets. Default: +1")
    async def tick(self, interaction: Interaction, name: str, change: str = "+1") -> None:
        """GM: Tick a clock on, or back."""
        await run(interaction, clocks.tick, name, change)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List the clocks."""
        await run(interaction, clocks.list_all)

    @app_commands.command()
    @options(name=CLOCK)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: Remove a clock."""
        await run(interaction, clocks.remove, name)


class Chapters(commands.GroupCog, group_name="chapter", group_description="Divide the campaign, and read it back."):
    @app_commands.command()
    @options(title="What the new chapter is called")
    async def start(self, interaction: Interaction, title: str = "") -> None:
        """GM: Start the next chapter, and close the one that is open."""
        await run(interaction, chapters.start, title)

    @app_commands.command()
    @options(number="Which chapter. Default: the one that is open")
    async def recap(self, interaction: Interaction, number: Range[int, 1, 500] | None = None) -> None:
        """Recap what happened in a chapter."""
        await run(interaction, chapters.recap, number)
