"""Characters and their gear."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.characters import building, equipment, lifecycle
from bot.play.lookup import suggestions as sources
from bot.play.systems.intrigue import abilities, loot
from bot.play.systems.intrigue import suggestions as ability_sources
from cogs.ui.dispatcher import run, run_on_file
from cogs.ui.needs import needs
from cogs.ui.options import HOLDERS, ONE_CHARACTER, Level, Option, options
from rules.actors import gear as gear_rules
from rules.base.features import Feature

ROLE = Option("Which role", sources.system_words("role"))
CARRIED = Option("Which item", sources.carried)
Several = app_commands.Range[int, 1, 1_000_000]


class Characters(commands.GroupCog, group_name="character", group_description="Make and manage characters."):
    @app_commands.command()
    @needs(level=Feature.LEVELS)
    @options(
        name="The character's name",
        quick=Option("A role or a class: skip the builder and play at once", sources.system_words("quick"), free=True),
        level="Default: 1",
    )
    async def new(self, interaction: Interaction, name: str = "", quick: str = "", level: Level | None = None) -> None:
        """Make a character step by step, or get one at once."""
        await run(interaction, building.new, name, quick, level)

    @app_commands.command()
    async def example(self, interaction: Interaction) -> None:
        """Play this game's ready-made character."""
        await run(interaction, lifecycle.example)

    @app_commands.command(name="import")
    @options(file="A JSON file from /character export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Import a character from a file."""
        await run_on_file(interaction, lifecycle.import_file, file, lifecycle.LARGEST_FILE)

    @app_commands.command()
    @options(who=ONE_CHARACTER)
    async def export(self, interaction: Interaction, who: str = "") -> None:
        """Export a character as a file."""
        await run(interaction, lifecycle.export, who)

    @app_commands.command()
    @needs(Feature.LEVELS, role=Feature.ROLES, ability=Feature.ROLES, raise_=Feature.ROLES)
    @options(
        role=ROLE,
        ability=Option("The new ability", ability_sources.learnable),
        raise_="Which bonus goes up by 1",
        hp="For a role of your own invention: its hit points per level",
        who=ONE_CHARACTER,
    )
    async def levelup(
        self,
        interaction: Interaction,
        role: str = "",
        ability: str = "",
        raise_: Literal["attack", "defense"] | None = None,
        hp: Level | None = None,
        who: str = "",
    ) -> None:
        """Level up. The builder asks for whatever you leave out."""
        await run(interaction, building.level_up, who, **{"role": role, "ability": ability, "raise": raise_, "hp": hp})

    @app_commands.command()
    @needs(Feature.ABILITIES)
    @options(
        ability=Option("Which ability", ability_sources.learnable, free=True),
        role=Option("The role whose level (LVL) it uses", sources.system_words("role")),
        text="What an ability of your own does, or your own words for one of the book's",
        who=ONE_CHARACTER,
    )
    async def learn(
        self, interaction: Interaction, ability: str, role: str = "", text: str = "", who: str = ""
    ) -> None:
        """Learn an ability: add it to the sheet."""
        await run(interaction, abilities.learn, ability, role, text, who)

    @app_commands.command()
    @needs(Feature.ABILITIES)
    @options(ability=Option("Which ability", ability_sources.usable), who=ONE_CHARACTER)
    async def forget(self, interaction: Interaction, ability: str, who: str = "") -> None:
        """Forget an ability: take it off the sheet."""
        await run(interaction, abilities.forget, ability, who)

    @app_commands.command()
    @options(
        field=Option("What to change", sources.fields),
        value="Its new value. Leave it out to clear a note",
        name="A new name",
        who=ONE_CHARACTER,
    )
    async def edit(
        self, interaction: Interaction, field: str = "", value: str = "", name: str = "", who: str = ""
    ) -> None:
        """Edit a name, a portrait, a number or a note on the sheet."""
        await run(interaction, lifecycle.edit, field, value, name, who)

    @app_commands.command()
    @options(name=Option("Which of your characters", sources.own_characters))
    async def switch(self, interaction: Interaction, name: str) -> None:
        """Switch to another of your characters."""
        await run(interaction, lifecycle.switch, name)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List your characters."""
        await run(interaction, lifecycle.list_own)

    @app_commands.command()
    @options(user="Who may play it too. Leave this out to end all loans", who=ONE_CHARACTER)
    async def lend(self, interaction: Interaction, user: discord.User | None = None, who: str = "") -> None:
        """Lend your character to someone else while you are away."""
        await run(interaction, lifecycle.lend, user.id if user else None, who)

    @app_commands.command()
    @options(user="Its new player", who=ONE_CHARACTER)
    async def give(self, interaction: Interaction, user: discord.User, who: str = "") -> None:
        """Give a character to someone else for good."""
        await run(interaction, lifecycle.give, user.id, who)

    @app_commands.command()
    @options(name=ONE_CHARACTER)
    async def retire(self, interaction: Interaction, name: str = "") -> None:
        """Retire a character from play. It can be restored."""
        await run(interaction, lifecycle.retire, name)

    @app_commands.command()
    @options(name=Option("Which retired character", sources.retired))
    async def restore(self, interaction: Interaction, name: str = "") -> None:
        """Restore a retired character."""
        await run(interaction, lifecycle.restore, name)


class Gear(commands.GroupCog, group_name="gear", group_description="Carry weapons, armor and everything else."):
    @app_commands.command()
    @needs(range=Feature.RANGE_BANDS, ability=Feature.ABILITIES, level=Feature.ABILITIES)
    @options(
        item=Option("A weapon or armor from the book, or anything else", sources.catalogue, free=True),
        damage="Makes it a weapon, such as 1d6+1",
        bonus="A weapon's or armor's magic bonus; on anything else, a bonus to defense",
        kind="What it is, if the book does not say",
        range=Option("How far it reaches", sources.ranges),
        who=HOLDERS,
        count="How many. Default: 1",
        ability=Option("Makes it a potion or a scroll, which /use spends for no role point", sources.abilities),
        level="The level (LVL) of that ability. Default: 1",
    )
    async def add(
        self,
        interaction: Interaction,
        item: str,
        who: str = "",
        damage: str = "",
        bonus: str = "",
        kind: gear_rules.Kind | None = None,
        range: str = "",
        count: Several | None = None,
        ability: str = "",
        level: Level | None = None,
    ) -> None:
        """Add an item. New armor is worn at once."""
        if ability or level:
            await run(interaction, loot.add, item, who, damage, bonus, kind, range, count, ability, level)
        else:
            await run(interaction, equipment.add, item, who, damage, bonus, kind, range, count)

    @app_commands.command()
    @options(item=CARRIED, who=HOLDERS, count="How many. Default: 1")
    async def remove(self, interaction: Interaction, item: str, who: str = "", count: Several | None = None) -> None:
        """Drop an item."""
        await run(interaction, equipment.remove, item, who, count)

    @app_commands.command()
    @options(item=CARRIED, off="Take it off instead")
    async def equip(self, interaction: Interaction, item: str, who: str = "", off: bool = False) -> None:
        """Equip: wear armor, or ready a weapon."""
        await run(interaction, equipment.equip, item, who, off)

    @app_commands.command()
    @options(
        item=CARRIED,
        to=Option("Who gets it, or stash", sources.takers),
        who=Option("Who gives it, or stash. Default: your character", sources.holders),
        count="How many. Default: 1",
    )
    async def give(
        self, interaction: Interaction, item: str, to: str, who: str = "", count: Several | None = None
    ) -> None:
        """Give an item to someone else."""
        await run(interaction, equipment.hand_over, item, to, who, count)
