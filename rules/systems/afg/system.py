"""Advanced Fantasy Game, as the rest of the bot sees it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.base.card import Blank, Choice
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import listed
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Character, Npc
from rules.state.requests import Cost, Request
from rules.state.world import World
from rules.systems.afg import ability_checks, builder
from rules.systems.afg import sheet as sheets
from rules.systems.protocol import Answers, Step, Tip
from rules.systems.scored import rolls, scores
from rules.systems.scored.system import ScoredSystem, choices, npc_numbers, stat_choices


class Afg(ScoredSystem):
    key = "afg"
    title = "Advanced Fantasy Game"
    features = frozenset(
        {Feature.AID, Feature.CHECKS_WITHOUT_DICE, Feature.NAMED_SAVES, Feature.NPC_BONUS, Feature.TAKE_10}
    )
    instead: ClassVar[Mapping[Feature, str]] = {
        Feature.ARMOR_CLASS: "Give an NPC a bonus, and use /contest.",
        Feature.HOPE: "Use /save with using and what, and tn for a target number.",
        Feature.PASSIVE_CHECKS: "Use /check mode:take 10, with secret.",
    }
    settings: tuple[str, ...] = ("foe_stats", "hand_rolls")
    rerolls_ties = True
    saves_against: ClassVar[Mapping[str, str]] = {"melee": "Dex", "ranged": "Dex", "hazard": "Dex", "psychic": "Wis"}
    example_name = "Dagna"
    tips: tuple[Tip, ...] = (
        Tip("/check Wis Stonework", "An ability check against 10. Class and proficiency apply by themselves"),
        Tip("/save Con poison", "Resist something, with your race's extra roll"),
        Tip("/aid, /accost", "Give someone's next check +4 or −4"),
        Tip("/contest", "An opposed roll"),
        Tip("/hp, /condition add, /effect add", "Keep the sheet true"),
    )

    def quick(self, world: World, calling: str, level: int) -> Character:
        return sheets.quick(world, calling)

    def build(self, world: World, answers: Answers) -> Step | Character:
        return builder.build(world, answers)

    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        raise Refusal(self.refusal(Feature.LEVELS))

    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        return sheets.edit(world, sheets.sheet_of(character), field, value)

    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        return sheets.read(world, name, data)

    def write_sheet(self, world: World, character: Character) -> dict[str, Any]:
        return sheets.write(sheets.sheet_of(character))

    def summary(self, world: World, character: Character) -> str:
        sheet = sheets.sheet_of(character)
        return f"{sheet.race} {sheet.calling}"

    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        if isinstance(actor, Npc):
            return npc_numbers(actor)
        sheet = sheets.sheet_of(actor)
        extra_rolls = [f"{sheet.calling}: {listed(stat.title() for stat in sheet.class_stats)}"]
        if resisted := sheets.resisted(sheet):
            extra_rolls.append(f"{sheet.race}: {listed(resisted)}")
        return [
            ("Ability scores", scores.table(sheet)),
            ("Extra rolls", "\n".join(extra_rolls)),
            (f"Proficiencies (+{sheets.PROFICIENCY_BONUS})", ", ".join(sheet.proficiencies)),
        ]

    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        if option == "using":
            return stat_choices(actor)
        if option == "tn":
            return [Choice("10 (a basic challenge)", "10")]
        if option != "what":
            return choices({"quick": list(sheets.CALLINGS), "field": sheets.FIELDS}.get(option, []))
        own = []
        if isinstance(actor, Character):
            sheet = sheets.sheet_of(actor)
            own += [Choice(f"{name} (+{sheets.PROFICIENCY_BONUS})", name) for name in sheet.proficiencies]
            own += [Choice(f"{topic} (extra roll, {sheet.race})", topic) for topic in sheets.resisted(sheet)]
            own += choices(rolls.effect_topics(actor))
        return own + stat_choices(actor) + choices(world.content.topics.names())

    def target_number(self, request: Request) -> int | None:
        return ability_checks.target_number(request.tn)

    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        return ability_checks.plan(world, actor, request)

    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        return Cost()

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        super().prepare(world, actor, request)
        ability_checks.receive_unseen_sways(world, actor)

    def perform(self, world: World, actor: Actor, request: Request) -> None:
        ability_checks.check(world, actor, request)

    def fixable(self, request: Request) -> list[Blank]:
        if request.kind == "use":
            return [Blank("targets", "Targets", request.targets)]
        blanks = rolls.blanks(request, "Ability score", "Str, Dex, Con, Int, Wis or Cha", "Target number")
        if request.option in ability_checks.SWAYS:
            blanks[-1] = Blank("targets", f"Whom to {request.option}", request.targets, required=True)
        return blanks
