"""Dice, and rolls from a sheet."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.fights import moves
from bot.play.lookup import actions
from bot.play.lookup import suggestions as sources
from bot.play.rolls import acting, loose_words, rolling
from bot.play.systems.intrigue import suggestions as ability_sources
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Diff, Level, Option, options, user_installable
from rules.base.features import Feature
from rules.state.requests import Edge, Request, Secrecy

DICE = Option("Dice such as 1d20+5, a saved roll, or an action such as attack ogre", actions.to_roll, free=True)
AGAINST = Option("The NPC that you roll against", sources.targets, several=True)
INFLICTS = Option("What the target gets on a success. A player's waits for the GM", sources.conditions, free=True)
RANGE = "shooting takes 2 off the attack"
AIMED = loose_words.understood(acting.act)
USED = loose_words.understood(moves.use)


class Rolls(commands.Cog):
    @app_commands.command()
    @user_installable
    @options(dice=DICE)
    async def roll(
        self, interaction: Interaction, dice: str, secret: Secrecy | None = None, as_: str = "", rolled: str = ""
    ) -> None:
        """Roll dice (2d6+3), a saved roll, or what you try in words."""
        await run(interaction, rolling.roll, dice, secret, as_, rolled)

    @app_commands.command()
    @user_installable
    @options(dice=DICE)
    async def r(
        self, interaction: Interaction, dice: str, secret: Secrecy | None = None, as_: str = "", rolled: str = ""
    ) -> None:
        """Roll dice: short for /roll."""
        await run(interaction, rolling.roll, dice, secret, as_, rolled)

    @app_commands.command()
    @needs(
        against=Feature.CHECKS_AGAINST_NPCS,
        condition=Feature.CHECKS_AGAINST_NPCS,
        mode=Feature.CHECKS_WITHOUT_DICE,
        project=Feature.PROJECTS,
    )
    @options(
        against=AGAINST,
        condition=INFLICTS,
        mode="Use no die",
        project=Option("The cumulative check that this adds to", sources.system_words("project")),
    )
    async def check(
        self,
        interaction: Interaction,
        what: str = "",
        using: str = "",
        diff: Diff | None = None,
        tn: str = "",
        against: str = "",
        mode: Literal["take 10", "passive"] | None = None,
        project: str = "",
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
        condition: str = "",
        duration: str = "",
    ) -> None:
        """Check whether you succeed: say what you try, and your sheet does the sums."""
        request = Request(
            kind="check",
            what=what,
            using=using,
            diff=diff,
            tn=tn,
            targets=against,
            mode=mode,
            project=project,
            inflicts=condition,
            duration=duration,
            bonus=bonus,
            edge=edge,
            secret=secret,
        )
        await run(interaction, acting.act, request, as_, rolled)

    @app_commands.command()
    @needs(using=Feature.NAMED_SAVES, mode=Feature.CHOOSING_TO_FAIL)
    @options(mode="Use no die")
    async def save(
        self,
        interaction: Interaction,
        what: str = "",
        using: str = "",
        diff: Diff | None = None,
        tn: str = "",
        hope: str = "",
        source_level: Diff | None = None,
        mode: Literal["choose to fail"] | None = None,
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Save against poison, fear, a spell, or anything else that is not an attack."""
        request = Request(
            kind="save",
            what=what,
            using=using,
            diff=diff,
            tn=tn,
            hope=hope,
            source_level=source_level,
            mode=mode,
            bonus=bonus,
            edge=edge,
            secret=secret,
        )
        await run(interaction, acting.act, request, as_, rolled)

    @app_commands.command()
    @needs(Feature.ATTACKS, with_=Feature.ABILITIES, range=Feature.RANGE_BANDS)
    @options(
        target=Option(
            "Whom to attack; several share the damage. Default: your last target", sources.targets, several=True
        ),
        weapon=Option("Default: the one that you last used", sources.system_words("weapon")),
        with_=Option("An ability to spend a role point on for this attack", ability_sources.for_attacks),
        range=RANGE,
        damage="Damage dice in place of the weapon's, such as 1d8+3",
        condition=INFLICTS,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str = "",
        weapon: str = "",
        with_: str = "",
        range: Literal["normal", "shooting"] | None = None,
        diff: Diff | None = None,
        tn: str = "",
        damage: str = "",
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
        condition: str = "",
        duration: str = "",
    ) -> None:
        """Attack: roll to hit and for damage, and take it off the target."""
        request = Request(
            kind="attack",
            targets=target,
            weapon=weapon,
            ability=with_,
            range=range,
            diff=diff,
            tn=tn,
            damage=damage,
            inflicts=condition,
            duration=duration,
            bonus=bonus,
            edge=edge,
            secret=secret,
        )
        await run(interaction, AIMED, request, as_, rolled)

    @app_commands.command()
    @needs(Feature.DEFENSE)
    @options(
        against=AGAINST,
        kind="Default: melee. Armor counts against melee and ranged",
        damage="What it does if it hits. Default: 1 + Diff",
        range=RANGE,
    )
    async def defend(
        self,
        interaction: Interaction,
        against: str = "",
        kind: Literal["melee", "ranged", "psychic", "hazard"] | None = None,
        diff: Diff | None = None,
        damage: str = "",
        what: str = "",
        range: Literal["normal", "shooting"] | None = None,
        bonus: str = "",
        edge: Edge | None = None,
        secret: Secrecy | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Defend against an attack, and take the damage if it fails."""
        request = Request(
            kind="defense",
            targets=against,
            form=kind,
            diff=diff,
            damage=damage,
            what=what,
            range=range,
            bonus=bonus,
            edge=edge,
            secret=secret,
        )
        await run(interaction, AIMED, request, as_, rolled)

    @app_commands.command()
    @options(
        ability=Option("One of your abilities, an item, or an NPC's move", ability_sources.usable),
        option=Option("Which way to use it", ability_sources.ability_options),
        diff="The Diff of a target that the bot does not track, or of a creature that you summon",
        level="Use it at less than your full level (LVL)",
    )
    async def use(
        self,
        interaction: Interaction,
        ability: str,
        targets: str = "",
        option: str = "",
        diff: Diff | None = None,
        level: Level | None = None,
        as_: str = "",
        rolled: str = "",
    ) -> None:
        """Use an ability, cast a spell or use an item. For a GM, also an NPC's move."""
        request = Request(kind="use", ability=ability, targets=targets, option=option, diff=diff, level=level)
        await run(interaction, USED, request, as_, rolled)
