"""What a game says about its rolls."""

from abc import abstractmethod

from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.card import Blank
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Stacking
from rules.state.actors import Actor, Npc
from rules.state.requests import Cost, Request
from rules.state.world import Part, World


class Rolls(Part):
    """Every game has this part."""

    rerolls_ties = False  # in a contest
    common_skills: tuple[str, ...] = ()  # those that anyone may name, with or without a proficiency

    @abstractmethod
    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        """Whether text that is not dice holds a topic, a role or an ability score."""

    @abstractmethod
    def target_number(self, request: Request) -> int | None:
        """What its `tn` or `diff` means here."""

    @abstractmethod
    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        """The roll that a request would make. Changes nothing but the request."""

    def can_use(self, world: World, actor: Actor, using: str) -> bool:
        """Whether they can roll with what someone else has named."""
        held = Sheets.of(world).words(world, actor, "using", "contest")
        return bool(names.matches(using, ((choice.value, choice) for choice in held)))

    def plan_for_nobody(self, world: World, nobody: Npc, request: Request) -> Plan:
        """The check of an opponent who is only the request's bonus."""
        return Plan("check", nobody, [modifiers.amount("bonus", request.bonus, kind="typed")], Stacking())

    @abstractmethod
    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        """Check a request before any of it happens."""

    @abstractmethod
    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        """The part of a request that Fix leaves standing."""

    @abstractmethod
    def perform(self, world: World, actor: Actor, request: Request) -> None:
        """Roll, apply the result, and say it on the card."""

    @abstractmethod
    def fixable(self, request: Request) -> list[Blank]:
        """One to four fields of a request that Fix offers to change."""
