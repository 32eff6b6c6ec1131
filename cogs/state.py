"""Sheets at a glance, and the numbers that change in play."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.campaign import presence
from bot.play.characters import conditions, purses, sheets, trackers
from bot.play.lookup import suggestions as sources
from bot.play.systems.intrigue import abilities
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import HOLDERS, Diff, Option, options
from rules.base.features import Feature


class State(commands.Cog):
    @app_commands.command()
    @options(who=Option("Whose sheet. Default: yours", sources.anyone))
    async def sheet(self, interaction: Interaction, who: str = "") -> None:
        """See your character: hit points, abilities, gear and effects."""
        await run(interaction, sheets.show, who)

    @app_commands.command()
    async def party(self, interaction: Interaction) -> None:
        """See the whole party at a glance."""
        await run(interaction, sheets.party)

    @app_commands.command()
    @options()
    async def hp(self, interaction: Interaction, change: str, who: str = "") -> None:
        """Take damage or heal: change hit points by -3, +1d6 or =10."""
        await run(interaction, conditions.change_hp, change, who)

    @app_commands.command()
    @options(
        amount="+30 gold gains, -2 silver spends, =10 credits sets. With to: 10 gold, or all gold",
        who=HOLDERS,
        to=Option("Move it to someone or to stash, or share it out with party", sources.sharers, several=True),
    )
    async def money(self, interaction: Interaction, amount: str, who: str = "", to: str = "") -> None:
        """Pay, gain, hand over or share out money."""
        await run(interaction, purses.change, amount, who, to)

    @app_commands.command()
    @options(back="They are here again")
    async def away(self, interaction: Interaction, who: str = "", back: bool = False) -> None:
        """Sit out: leave a character out of the party, until they are back or act."""
        await run(interaction, presence.away, who, back)

    @app_commands.command()
    @needs(Feature.ROLE_POINTS)
    @options()
    async def rp(self, interaction: Interaction, change: str, who: str = "") -> None:
        """Spend or regain role points: -1, +1d6 or =5."""
        await run(interaction, abilities.change_rp, change, who)

    @app_commands.command()
    @needs(Feature.TRACKERS)
    @options(name=Option("Which tracker or counter", sources.trackers))
    async def tracker(self, interaction: Interaction, name: str, change: str, who: str = "") -> None:
        """Mark or clear Stress, Heat, Drain or another tracker or counter."""
        await run(interaction, trackers.mark_tracker, name, change, who)

    @app_commands.command()
    @needs(Feature.REST)
    @options(
        hours="How long, in story time",
        who=Option(
            "Who rests. Default: you, or the party if you are the GM", sources.controlled_or_party, several=True
        ),
        rolled="Faces from your own d6s: hit points, then role points, for each hour",
    )
    async def rest(
        self, interaction: Interaction, hours: app_commands.Range[int, 1, 720], who: str = "", rolled: str = ""
    ) -> None:
        """Rest, to recover hit points and role points."""
        await run(interaction, abilities.rest, hours, who, rolled)


class Conditions(commands.GroupCog, group_name="condition", group_description="Give and end conditions."):
    @app_commands.command()
    @options(
        name=Option("Which condition", sources.conditions), diff="The Difficulty of its source, such as a poison's"
    )
    async def add(
        self, interaction: Interaction, name: str, who: str = "", duration: str = "", diff: Diff | None = None
    ) -> None:
        """Give a condition. Rolls then apply it by themselves."""
        await run(interaction, conditions.add_condition, name, who, duration, diff)

    @app_commands.command()
    @options(name=Option("Which condition", sources.held_conditions))
    async def remove(self, interaction: Interaction, name: str, who: str = "") -> None:
        """End a condition."""
        await run(interaction, conditions.end_effect, name, who, "condition")


class Effects(
    commands.GroupCog, group_name="effect", group_description="Add and end bonuses, penalties and timers of your own."
):
    @app_commands.command()
    @options(
        name="What to call it",
        bonus="+2, -1, 1d4, advantage or disadvantage. Leave it out for a plain timer",
        on=Option("Roll kinds or topics, with commas. Default: every d20 roll", sources.scopes, several=True),
    )
    async def add(
        self, interaction: Interaction, name: str, bonus: str = "", on: str = "", duration: str = "", who: str = ""
    ) -> None:
        """Add a bonus, a penalty or a timer."""
        await run(interaction, conditions.add_effect, name, bonus, on, duration, who)

    @app_commands.command()
    @options(name=Option("Which effect", sources.held_effects))
    async def end(self, interaction: Interaction, name: str, who: str = "") -> None:
        """End an effect or an ability early."""
        await run(interaction, conditions.end_effect, name, who, "effect")
