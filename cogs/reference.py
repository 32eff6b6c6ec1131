"""Rules, benchmarks and odds."""

from typing import cast

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.lookup import actions, reference
from bot.play.lookup import suggestions as sources
from bot.play.rolls import odds
from bot.play.systems.intrigue import scales
from bot.workers.odds_worker import OddsWorker
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Diff, Option, options, user_installable
from rules.base.features import Feature
from rules.state.requests import Edge, Request


class Reference(commands.Cog):
    def __init__(self) -> None:
        self.worker = OddsWorker()

    async def cog_unload(self) -> None:
        await self.worker.close()

    @app_commands.command()
    @user_installable
    @options(topic=Option("A name, or a word from the text. Leave it out for an index", reference.topics, free=True))
    async def rules(self, interaction: Interaction, topic: str = "") -> None:
        """Look up an ability, a condition, a weapon, a table or a rule."""
        await run(interaction, reference.look_up, topic)

    @app_commands.command()
    @needs(Feature.BENCHMARKS)
    @user_installable
    @options(
        scale="Which scale",
        value=Option("A rating or a measure: +5, 2 tons, 60 mph, warp 9", scales.benchmark_values, free=True),
        distance="For the travel time: 5 km, 300 feet, 12 light years",
    )
    async def benchmark(self, interaction: Interaction, scale: scales.Scale, value: str, distance: str = "") -> None:
        """Convert a rating into real units, or the other way round."""
        await run(interaction, scales.benchmark, scale, value, distance)

    @app_commands.command()
    @user_installable
    @options(
        dice=Option("Dice, a saved roll, attack, defend, save, or what you would try", actions.to_weigh, free=True),
        against=Option("Whom the roll would be against", sources.targets),
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: str,
        diff: Diff | None = None,
        tn: str = "",
        as_: str = "",
        against: str = "",
        using: str = "",
        bonus: str = "",
        edge: Edge | None = None,
    ) -> None:
        """See the odds of dice, or of your roll with its modifiers. It spends nothing."""
        given = Request(kind="check", diff=diff, tn=tn, targets=against, using=using, bonus=bonus, edge=edge)
        await run(interaction, odds.odds, self.worker, dice, given, as_)


def worker_of(interaction: Interaction) -> OddsWorker:
    return cast("Reference", cast("commands.Bot", interaction.client).get_cog("Reference")).worker
