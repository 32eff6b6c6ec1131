"""The GM's procedures."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.lookup import suggestions as sources
from bot.play.scenes import projects, quick_rolls
from bot.play.systems import protagonist
from bot.play.systems.intrigue import chases, duels, investigations
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Option, options
from rules.base.features import Feature
from rules.scenes.luck import Pick
from rules.state.scenes import Style

Meters = app_commands.Range[int, 1, 100_000]


class Scenes(commands.GroupCog, group_name="scene", group_description="Run investigations, chases, duels and tables."):
    @app_commands.command()
    @needs(Feature.INVESTIGATIONS)
    @options(subject="What you study. Each character gets one roll on a subject")
    async def investigate(self, interaction: Interaction, subject: str = "", as_: str = "", rolled: str = "") -> None:
        """Investigate: roll for how many questions the GM will answer, and how long each takes."""
        await run(interaction, investigations.start, subject, as_, rolled)

    @app_commands.command()
    @needs(Feature.REACTION_TABLE)
    @options()
    async def reaction(self, interaction: Interaction, bonus: str = "", rolled: str = "") -> None:
        """GM: Roll in private for how strangers take to the party."""
        await run(interaction, quick_rolls.reaction, bonus, rolled)

    @app_commands.command()
    @options(
        pick="The highest roll gains something, or the lowest meets trouble. Default: highest",
        who=Option("Who rolls: names with commas. Default: the party", sources.controlled_or_party, several=True),
    )
    async def chance(self, interaction: Interaction, pick: Pick = "highest", who: str = "", rolled: str = "") -> None:
        """GM: Roll a bare d20 for everyone, to see whom luck falls on."""
        await run(interaction, quick_rolls.chance, pick, who, rolled)

    @app_commands.command()
    @options(chance="How likely it is, in percent")
    async def percent(
        self, interaction: Interaction, chance: app_commands.Range[int, 0, 100], rolled: str = ""
    ) -> None:
        """GM: Settle a percent chance with a d20."""
        await run(interaction, quick_rolls.percent, chance, rolled)

    @app_commands.command()
    @options(
        name=Option("Which table", quick_rolls.table_names),
        who=Option("Whom it is rolled for", sources.anyone),
        rolled="The face from your own die",
    )
    async def table(
        self, interaction: Interaction, name: str, who: str = "", bonus: str = "", rolled: str = ""
    ) -> None:
        """GM: Roll in private on a table: breakdowns, cracks, backlash, hazards or your own."""
        await run(interaction, quick_rolls.table, name, who, bonus, rolled)

    @app_commands.command()
    @needs(Feature.CHASES)
    @options(
        distance="The starting gap, in meters. Default: one and a half times the faster speed",
        pursuer="The pursuer's speed, in meters a round. Default: 10",
        evader="The evader's speed, in meters a round. Default: 10",
        rolled="Faces from your own d20, with spaces: each plays one round",
    )
    async def chase(
        self,
        interaction: Interaction,
        distance: Meters | None = None,
        pursuer: Meters | None = None,
        evader: Meters | None = None,
        rolled: str = "",
    ) -> None:
        """GM: Run a chase, with the gap drawn as a track."""
        await run(interaction, chases.start, distance, pursuer, evader, rolled)

    @app_commands.command()
    @needs(Feature.DUELS)
    @options(
        who=Option("The character who duels", sources.anyone),
        against=Option("Their opponent: an NPC or another character", sources.targets),
        style="What it is fought with. Default: swords",
        rolled="Faces from your own d20, for initiative",
    )
    async def duel(
        self, interaction: Interaction, who: str, against: str, style: Style = "swords", rolled: str = ""
    ) -> None:
        """GM: Start a duel of honor."""
        await run(interaction, duels.start, who, against, style, rolled)

    @app_commands.command()
    @needs(Feature.PASSIVE_CHECKS)
    @options()
    async def passive(self, interaction: Interaction, using: str = "", what: str = "") -> None:
        """GM: See everyone's passive rating, in private."""
        await run(interaction, protagonist.passive, using, what)

    @app_commands.command()
    @needs(Feature.PROJECTS)
    @options(name="What to call it", thresholds="Totals and what each brings: 20: first secret; 35: second secret")
    async def project(self, interaction: Interaction, name: str, thresholds: str) -> None:
        """GM: Start a cumulative check, which players add to with /check project."""
        await run(interaction, protagonist.start, name, thresholds)

    @app_commands.command()
    @needs(Feature.PROJECTS)
    async def projects(self, interaction: Interaction) -> None:
        """List the cumulative checks. The GM can set a total, or end one."""
        await run(interaction, projects.show)
