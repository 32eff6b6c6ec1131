"""Rolls for and against someone else."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.lookup import suggestions as sources
from bot.play.rolls import contests
from bot.play.systems import afg
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Option, options
from rules.base.features import Feature
from rules.state.requests import Edge, Request, Secrecy

WHOSE_CHECK = Option("Whose next check it shifts", sources.anyone)
NO_DIE = "Use no die, if there is no danger"


class Contests(commands.Cog):
    @app_commands.command()
    @options(
        against=Option("A character, an NPC, or a flat bonus such as +3", sources.targets, free=True),
        versus="What the other side rolls, if not the same: Wis Perception",
        rolled="Faces from your own dice: yours, then those of a bonus or an NPC, then any rerolls",
    )
    async def contest(
        self,
        interaction: Interaction,
        against: str,
        using: str = "",
        what: str = "",
        versus: str = "",
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Roll against someone: the higher total wins."""
        request = Request(kind="check", using=using, what=what, bonus=bonus, edge=edge, secret=secret)
        await run(interaction, contests.contest, against, request, versus, as_, rolled)

    @app_commands.command()
    @needs(Feature.AID)
    @options(who=WHOSE_CHECK, mode=NO_DIE)
    async def aid(
        self,
        interaction: Interaction,
        who: str,
        using: str = "",
        what: str = "",
        mode: Literal["take 10"] | None = None,
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Help someone: a check against 10 gives their next check +4."""
        request = Request(kind="check", using=using, what=what, mode=mode, bonus=bonus, edge=edge, secret=secret)
        await run(interaction, afg.aid, "aid", who, request, as_, rolled)

    @app_commands.command()
    @needs(Feature.AID)
    @options(who=WHOSE_CHECK, mode=NO_DIE)
    async def accost(
        self,
        interaction: Interaction,
        who: str,
        using: str = "",
        what: str = "",
        mode: Literal["take 10"] | None = None,
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Hinder someone: a check against 10 gives their next check -4."""
        request = Request(kind="check", using=using, what=what, mode=mode, bonus=bonus, edge=edge, secret=secret)
        await run(interaction, afg.aid, "accost", who, request, as_, rolled)
