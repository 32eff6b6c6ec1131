"""What a game says about its characters and NPCs."""

from abc import abstractmethod
from typing import Any

from rules.base.card import Choice
from rules.base.card_parts import Gauge, Talent
from rules.content.declared import Counter
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.state.world import Part, World


class Sheets(Part):
    """Every game has this part."""

    example_name: str

    @abstractmethod
    def example(self, world: World) -> Character: ...

    @abstractmethod
    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        """Change one of `words("field")`, and say what changed."""

    @abstractmethod
    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        """From the keys of a file that are the system's own, with full hit points."""

    @abstractmethod
    def write_sheet(self, world: World, character: Character) -> dict[str, Any]: ...

    @abstractmethod
    def summary(self, world: World, character: Character) -> str:
        """One line: `Fighter 5, Rogue 2 · 7/7 role points`."""

    def byline(self, world: World, character: Character) -> str:
        """Under a sheet's name: the summary, less whatever has a gauge."""
        return self.summary(world, character)

    def gauges(self, world: World, character: Character) -> list[Gauge]:
        """The counters that a sheet shows under hit points."""
        return []

    def readied(self, world: World, character: Character) -> list[str]:
        """The weapon that `/attack` would use, with its numbers as they stand."""
        return []

    def abilities(self, world: World, character: Character) -> list[Talent]:
        """For a sheet's page of abilities, in a game that has them."""
        return []

    @abstractmethod
    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        """The system's sections of a sheet, or an NPC's numbers."""

    @abstractmethod
    def values(self, actor: Actor) -> dict[str, int]:
        """For `@attack` and the like."""

    @abstractmethod
    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        """For autocomplete: `what`, `using`, `tn`, `weapon`, `quick`, `field`."""

    @abstractmethod
    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        """`number` ends a foe's entry in `/init start`."""


class Counters(Part):
    """For a game whose sheets hold the counters of its packs."""

    @abstractmethod
    def points(self, world: World, character: Character, counter: Counter) -> int: ...

    @abstractmethod
    def mark(self, world: World, character: Character, counter: Counter, wanted: int) -> None:
        """Set it, as far as its limits allow, and say so in one line."""


class Upkeep(Part):
    """For a game whose effects act by themselves as time passes."""

    @abstractmethod
    def tick(self, world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
        """An effect's per-turn parts: at the start of a turn, or over `rounds` outside a fight. False: turn lost."""

    def after_fight(self, world: World, fighters: list[Actor]) -> None:
        """End what lasts no longer than a fight."""

    @abstractmethod
    def finish_work(self, world: World, worker: Actor, spell: Spell) -> None: ...
