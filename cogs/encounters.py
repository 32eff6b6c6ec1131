"""Lists of foes, and how a fight with them would go."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.fights import encounters, forecasts
from bot.play.lookup import suggestions as sources
from bot.workers.odds_worker import OddsWorker
from cogs.fights import FOES
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Option, options
from rules.base.features import Feature


class Encounters(commands.GroupCog, group_name="encounter", group_description="GM: Prepare fights in private."):
    def __init__(self) -> None:
        super().__init__()
        self.worker = OddsWorker(deadline=30)  # its own, so that /odds never waits behind a fight

    async def cog_unload(self) -> None:
        await self.worker.close()

    @app_commands.command()
    @options(
        name=Option("What to call it. A saved one's name replaces it", encounters.offered, free=True),
        foes=FOES,
        notes="For the GM's eyes, when it begins",
    )
    async def save(self, interaction: Interaction, name: str, foes: str, notes: str = "") -> None:
        """GM: Save a list of foes, for /init start to take by name."""
        await run(interaction, encounters.save, name, foes, notes)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: List the saved encounters, and start one."""
        await run(interaction, encounters.list_all)

    @app_commands.command()
    @options(name=Option("Which encounter", encounters.offered))
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: Delete a saved encounter."""
        await run(interaction, encounters.delete, name)

    @app_commands.command()
    @needs(Feature.ATTACKS)
    @options(foes=FOES, who=Option("Who fights them. Default: the party", sources.controlled_or_party, several=True))
    async def odds(self, interaction: Interaction, foes: str, who: str = "") -> None:
        """GM: Test a fight many times on a copy, and see how it tends to go."""
        await run(interaction, forecasts.encounter_odds, self.worker, foes, who)
