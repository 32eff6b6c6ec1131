"""Games, and their story clock."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.campaign import presence
from bot.play.games import archives, ending, managing
from bot.play.lookup import suggestions as sources
from cogs.ui import imports
from cogs.ui.callers import caller_of
from cogs.ui.dispatcher import dispatcher_of, run, run_on_file
from cogs.ui.needs import needs
from cogs.ui.options import Option, options
from rules.base.features import Feature
from rules.files.pack_files import LARGEST_FILE
from rules.systems.registry import PLAYABLE

SYSTEM_CHOICES = [app_commands.Choice(name=title, value=key) for key, title in PLAYABLE.items()]


class Games(commands.GroupCog, group_name="game", group_description="Start and run a game."):
    @app_commands.command()
    @app_commands.choices(system=SYSTEM_CHOICES)
    @options(
        system="Which rules. Default: Adventure and Intrigue",
        name="What the campaign is called",
        file="A TOML pack that declares a game of your own, in place of system",
    )
    async def start(
        self,
        interaction: Interaction,
        system: str | None = None,
        name: str = "",
        file: discord.Attachment | None = None,
    ) -> None:
        """Start a game here, with you as its GM."""
        if file:
            await run_on_file(
                interaction, partial(managing.start_from_file, system=system, name=name), file, LARGEST_FILE
            )
        else:
            await run(interaction, managing.start, system, name)

    @app_commands.command()
    @options(name=Option("Which setting", sources.setting_names), value=Option("Its new value", sources.setting_values))
    async def settings(self, interaction: Interaction, name: str = "", value: str = "") -> None:
        """See the table's house rules. The GM can change them."""
        await run(interaction, managing.settings, name, value)

    @app_commands.command()
    @options(user="Who", remove="Take the role away instead")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """GM: Add or remove a GM."""
        await run(interaction, managing.set_gm, user.id, remove)

    @app_commands.command()
    @options(name=Option("Which game, if you run several", sources.other_games))
    async def link(self, interaction: Interaction, name: str = "") -> None:
        """GM: Link this channel to a game that you run."""
        await run(interaction, managing.link, name)

    @app_commands.command()
    @needs(Feature.LEVELS)
    @options(who=Option("Who earns it. Default: the party", sources.controlled_or_party, several=True))
    async def levelup(self, interaction: Interaction, who: str = "") -> None:
        """GM: Grant a level, which each player takes when ready."""
        await run(interaction, managing.grant_level, who)

    @app_commands.command()
    @options(log="Add the log of past actions")
    async def export(self, interaction: Interaction, log: bool = False) -> None:
        """GM: Export the whole game as a file."""
        await (run(interaction, archives.export_with_log) if log else run(interaction, archives.export, with_log=False))

    @app_commands.command(name="import")
    @options(file="The file from /game export", **{f"part{n}": "Only for an export in parts" for n in range(2, 6)})
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
    ) -> None:
        """GM: Import a game from a file. Where there is none, you become its GM."""
        caller = caller_of(interaction)
        parts = sorted(filter(None, [file, part2, part3, part4, part5]), key=lambda part: part.filename)
        work = partial(imports.attached, interaction, caller, parts)
        await dispatcher_of(interaction).serve(interaction, caller, caller.command, work)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: End this game. You get its export to keep."""
        await run(interaction, ending.ask_to_end)

    @app_commands.command()
    @options(name=Option("Which game, if several have ended", ending.ended_games))
    async def restore(self, interaction: Interaction, name: str = "") -> None:
        """GM: Restore a game of yours that ended in the last 7 days."""
        await run(interaction, ending.bring_back, name)


class Time(commands.GroupCog, group_name="time", group_description="GM: Move the story clock."):
    @app_commands.command(name="pass")
    @options(
        duration="How long, in story time: 3 rounds, 10 min, 1d4 hours",
        who=Option("For only these: names with commas. Default: everyone", sources.controlled_or_party, several=True),
    )
    async def pass_(self, interaction: Interaction, duration: str, who: str = "") -> None:
        """GM: Pass time in the story, and end whatever runs out."""
        await run(interaction, presence.pass_time, duration, who)
