"""Lists of foes, and how a fight with them would go."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.fights import forecasts
from bot.play.lookup import suggestions as sources
from cogs.fights import FOES
from cogs.reference import worker_of
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Option, options
from rules.base.features import Feature


class Encounters(commands.GroupCog, group_name="encounter", group_description="Prepare fights in private."):
    @app_commands.command()
    @needs(Feature.ATTACKS)
    @options(foes=FOES, who=Option("Who fights them. Default: the party", sources.controlled_or_party, several=True))
    async def odds(self, interaction: Interaction, foes: str, who: str = "") -> None:
        """Play a fight many times on a copy, and see how it tends to go."""
        await run(interaction, forecasts.encounter_odds, worker_of(interaction), foes, who)
