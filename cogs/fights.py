"""NPCs and fights."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.play.characters import npcs
from bot.play.fights import moves, orders, running, turn_taking
from bot.play.lookup import suggestions as sources
from cogs.ui.dispatcher import run
from cogs.ui.needs import needs
from cogs.ui.options import Diff, Option, options
from rules.base.features import Feature

FOES = Option(
    "Count, name and Diff (or initiative bonus), such as 5 goblin 1, ogre 4; NPCs; or an encounter",
    sources.foes,
    several=True,
    free=True,
)
COMBATANTS = Option("Whom: names with commas", sources.combatants, several=True)
FOR_WHOM = Option("For whom. Default: your character", sources.combatants, several=True)
NPC = Option("Which NPC. Goblin means Goblin 1, Goblin 2 and so on", sources.npcs, several=True)
NUMBERS: dict[str, Option | str] = {
    "diff": Option("Its Difficulty, which gives its hit points, damage and target number", npcs.diffs, numeric=True),
    "hp": "Its hit points when unhurt",
    "damage": "Its damage, such as 5 or 1d6+2",
    "ac": "Its Armor Class",
    "traits": Option("Such as undead, beast or ranged, with commas", sources.traits, several=True, free=True),
    "ally": "It fights on the party's side",
    "tn": "Its target number, if not Diff + 10",
    "attacks": "Attacks in a turn. Default: 1",
    "bonus": "Its bonus on its own rolls, in a system where NPCs roll",
    "speed": "Meters in a round",
    "hidden": "For players it does not exist, even in a fight, until it attacks or is revealed",
    "notes": "For the GM's eyes only",
    "portrait": "An https link to its picture",
}
HitPoints = Range[int, 1, 1_000_000]
Attacks = Range[int, 0, 10]
Small = Range[int, -100, 1000]


class Npcs(commands.GroupCog, group_name="npc", group_description="Keep track of foes and allies."):
    @app_commands.command()
    @needs(tn=Feature.NPC_TARGET_NUMBER, bonus=Feature.NPC_BONUS)
    @options(
        name=Option("Its name", npcs.examples, free=True), count="How many: 3 makes Goblin 1 to Goblin 3", **NUMBERS
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        diff: Diff | None = None,
        count: Range[int, 1, 150] = 1,
        hp: HitPoints | None = None,
        damage: str = "",
        ac: Diff | None = None,
        traits: str = "",
        ally: bool | None = None,
        tn: Diff | None = None,
        attacks: Attacks | None = None,
        bonus: Small | None = None,
        speed: Diff | None = None,
        hidden: bool | None = None,
        notes: str = "",
        portrait: str = "",
    ) -> None:
        """GM: Add an NPC in private. Players learn of it when they meet it."""
        await run(
            interaction,
            npcs.add,
            name,
            diff,
            count,
            hp=hp,
            damage=damage,
            ac=ac,
            traits=traits,
            ally=ally,
            tn=tn,
            attacks=attacks,
            bonus=bonus,
            speed=speed,
            hidden=hidden,
            notes=notes,
            portrait=portrait,
        )

    @app_commands.command()
    @needs(tn=Feature.NPC_TARGET_NUMBER, bonus=Feature.NPC_BONUS)
    @options(name=NPC, rename="A new name", dead="Dead, so that healing does not revive it", **NUMBERS)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        diff: Diff | None = None,
        hp: HitPoints | None = None,
        damage: str = "",
        ac: Diff | None = None,
        traits: str = "",
        ally: bool | None = None,
        tn: Diff | None = None,
        attacks: Attacks | None = None,
        bonus: Small | None = None,
        speed: Diff | None = None,
        rename: str = "",
        dead: bool | None = None,
        hidden: bool | None = None,
        notes: str = "",
        portrait: str = "",
    ) -> None:
        """GM: Edit an NPC."""
        await run(
            interaction,
            npcs.edit,
            name,
            rename,
            diff,
            hp=hp,
            damage=damage,
            ac=ac,
            traits=traits,
            ally=ally,
            tn=tn,
            attacks=attacks,
            bonus=bonus,
            speed=speed,
            dead=dead,
            hidden=hidden,
            notes=notes,
            portrait=portrait,
        )

    @app_commands.command()
    @options(name=Option("Which NPC, or a creature of your prep file", npcs.strangers, several=True))
    async def reveal(self, interaction: Interaction, name: str) -> None:
        """GM: Reveal an NPC to the table, with its portrait."""
        await run(interaction, npcs.reveal, name)

    @app_commands.command()
    @options(name=NPC)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """GM: Remove an NPC from the game."""
        await run(interaction, npcs.remove, name)

    @app_commands.command()
    @options(
        name=NPC,
        move=Option("The move's name. One that it has is changed", moves.known, free=True),
        damage="Such as 5 or 2d6. Default: the NPC's own, or none if the move gives a condition",
        kind="Default: as the NPC's plain attack",
        condition=Option("What a target who fails gets", sources.conditions, free=True),
        targets="How many it reaches, or all. Default: 1",
        every="Usable once in so many rounds",
        remove="Take the move away",
    )
    async def move(
        self,
        interaction: Interaction,
        name: str,
        move: str,
        damage: str = "",
        kind: Literal["melee", "ranged", "psychic", "hazard"] | None = None,
        condition: str = "",
        duration: str = "",
        targets: str = "",
        every: Range[int, 1, 1000] | None = None,
        remove: bool = False,
    ) -> None:
        """GM: Give an NPC a named attack or power, or change one."""
        await run(
            interaction,
            moves.teach,
            name,
            move,
            remove,
            damage=damage,
            kind=kind,
            condition=condition,
            duration=duration,
            targets=targets,
            every=every,
        )

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List the NPCs that you know of."""
        await run(interaction, npcs.list_all)


class Fights(commands.GroupCog, group_name="init", group_description="Run a fight on a live board."):
    @app_commands.command()
    @options(foes=FOES, who=Option("Who fights them. Default: the party", sources.controlled_or_party, several=True))
    async def start(self, interaction: Interaction, foes: str = "", who: str = "") -> None:
        """GM: Start a fight in this channel, and roll initiative."""
        await run(interaction, running.start, foes, who)

    @app_commands.command()
    @options(foes=FOES)
    async def add(self, interaction: Interaction, foes: str) -> None:
        """GM: Add more foes to the fight."""
        await run(interaction, running.add, foes)

    @app_commands.command()
    @options(who=COMBATANTS)
    async def remove(self, interaction: Interaction, who: str) -> None:
        """Leave the fight. The GM can take anyone out."""
        await run(interaction, running.remove, who)

    @app_commands.command(name="set")
    @options(who=COMBATANTS, total="Their initiative", keep="Hold that place when the order is rolled again")
    async def set_(self, interaction: Interaction, who: str, total: Small, keep: bool = False) -> None:
        """GM: Set someone's initiative."""
        await run(interaction, running.set_initiative, who, total, keep)

    @app_commands.command(name="next")
    async def next_(self, interaction: Interaction) -> None:
        """GM: Move on to the next group or turn: the Next button."""
        await run(interaction, running.close_group)

    @app_commands.command()
    @needs(Feature.FOES_TURN)
    @options(attacks="Other orders than those proposed: Dragon: Fire Breath > party, Ogre > Robin Hood + Wren")
    async def foes(self, interaction: Interaction, attacks: str = "") -> None:
        """GM: Make the foes' attacks: the Go button."""
        await run(interaction, orders.go, attacks=attacks)

    @app_commands.command()
    async def board(self, interaction: Interaction) -> None:
        """Show the fight's board again, at the foot of the channel."""
        await run(interaction, running.show_board)

    @app_commands.command()
    @options(fight=Option("Which one. Default: the one here, or the game's only one", running.endable))
    async def end(self, interaction: Interaction, fight: str = "") -> None:
        """GM: End a fight, from any channel of the game."""
        await run(interaction, running.end, which=fight)

    @app_commands.command()
    @options()
    async def join(self, interaction: Interaction, who: str = "") -> None:
        """Join the fight, and roll initiative."""
        await run(interaction, running.join, who)

    @app_commands.command()
    @needs(Feature.WAITING)
    @options(who=FOR_WHOM)
    async def wait(self, interaction: Interaction, who: str = "") -> None:
        """Wait, and act after the foes instead."""
        await run(interaction, turn_taking.wait, who=who)

    @app_commands.command()
    @options(who=FOR_WHOM)
    async def done(self, interaction: Interaction, who: str = "") -> None:
        """End your turn."""
        await run(interaction, turn_taking.done, who=who)
