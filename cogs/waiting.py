"""What waits on a player, and what they leave to the bot."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.lookup import actions
from bot.play.waiting import orders, todo
from cogs.ui.dispatcher import run
from cogs.ui.options import Option, options


class Waiting(commands.Cog):
    @app_commands.command()
    async def todo(self, interaction: Interaction) -> None:
        """See all that is waiting on you, each with its button."""
        await run(interaction, todo.show)

    @app_commands.command()
    @options(
        action=Option("What to do on your next turn: attack the ogre with my longbow", actions.to_order, free=True),
        repeat="Do it on every turn of this fight",
        defend="Roll your defenses without a press",
        clear="Take all orders away",
    )
    async def orders(
        self,
        interaction: Interaction,
        action: str = "",
        repeat: bool | None = None,
        defend: bool | None = None,
        clear: bool = False,
        who: str = "",
    ) -> None:
        """Leave orders for your turn and your defenses, so that a fight need not wait for you."""
        await run(interaction, orders.orders, action, repeat, defend, clear, who)
