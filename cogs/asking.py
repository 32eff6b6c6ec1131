"""Asking the table for a roll."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.lookup import suggestions as sources
from bot.play.rolls import asking
from cogs.ui.dispatcher import run
from cogs.ui.options import Diff, Option, options
from rules.rolls.together.asks import AskKind
from rules.state.requests import Request, Secrecy


class Asking(commands.Cog):
    @app_commands.command()
    @options(
        kind="Default: check. With a Diff, a hazard does half its damage even on a success",
        who=Option("Who rolls. Default: the party", sources.controlled_or_party, several=True),
        damage="What a failure costs. For a hazard with a Diff, default: 1 + Diff",
        condition=Option("A condition that a failure gives", sources.conditions),
        dangerous="There is pressing danger, so nobody may take 10",
        secret="Who sees each result: gm (its roller and you), or blind or me (only you)",
    )
    async def ask(
        self,
        interaction: Interaction,
        what: str,
        kind: AskKind = "check",
        using: str = "",
        who: str = "",
        diff: Diff | None = None,
        tn: str = "",
        damage: str = "",
        condition: str = "",
        hope: str = "",
        source_level: Diff | None = None,
        dangerous: bool = False,
        secret: Secrecy | None = None,
    ) -> None:
        """GM: Ask for a roll. Everyone's results collect on one card."""
        request = Request(
            kind="check",
            what=what,
            using=using,
            diff=diff,
            tn=tn,
            damage=damage,
            condition=condition,
            hope=hope,
            source_level=source_level,
            secret=secret,
        )
        await run(interaction, asking.ask, kind, request, who, dangerous)
