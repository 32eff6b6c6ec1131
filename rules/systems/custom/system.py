"""A declared game, as the rest of the bot sees it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from rules.actors import gear, trackers
from rules.actors.protocol import Counters
from rules.base import names
from rules.base.card import Blank, Choice
from rules.base.card_parts import Gauge
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import listed, shortened, signed
from rules.content.declared import LARGEST_STAT, Counter
from rules.content.entry import Entry
from rules.content.moves import Move
from rules.content.packs import Pack
from rules.content.shelves import Content, built_in
from rules.fights import aims
from rules.fights.moves import Moves
from rules.lookup.pages import DeclaredPages
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Character, Npc
from rules.state.game import Fight
from rules.state.requests import Cost, Request
from rules.state.world import World
from rules.systems.custom import builder, formulas, new_rules, pages
from rules.systems.custom import sheet as sheets
from rules.systems.custom.checks import whole_game
from rules.systems.custom.rolls import attacks, bands, choosing, plans, readied, rolling
from rules.systems.protocol import Answers, Building, Step, System, Tip
from rules.systems.scored import move_saves

DEFAULTS = "defaults"
_HAS = frozenset(
    {
        Feature.ATTACKS,
        Feature.CHECKS_AGAINST_NPCS,
        Feature.NAMED_SAVES,
        Feature.NPC_BONUS,
        Feature.TRACKERS,
    }
)


class Custom(Building, Counters, DeclaredPages, Moves, System):
    """The one in the registry has no pack. `as_played` gives the one that has a game's own."""

    key = "custom"
    title = "Custom Rules"
    features = _HAS
    instead: ClassVar[Mapping[Feature, str]] = {
        Feature.ABILITIES: "Make a move with /check what:, add a bonus with /effect add, or use /character edit.",
        Feature.ARMOR_CLASS: "Give an NPC a bonus, or use tn for a target number.",
        Feature.DIFF: "Use tn where a roll has a target number, or give a bonus.",
        Feature.HOPE: "Use /save with using and what.",
        Feature.INVESTIGATIONS: "Use /check, or /clock for a longer search.",
        Feature.LEVELS: "/character edit changes a stat, and /character new needs no level.",
        Feature.NPC_TARGET_NUMBER: "None of its rolls has one. Give the NPC a bonus, and use /contest.",
        Feature.PROJECTS: "Use /check for each try, and /clock for the progress.",
        Feature.RANGE_BANDS: "Use /attack without range, and give a bonus.",
        Feature.REACTION_TABLE: "Use /check, or add a table to the pack and use /scene table.",
        Feature.REST: "Use /time pass, and /tracker or /hp for what is regained.",
        Feature.ROLE_POINTS: "/tracker changes its counters.",
        Feature.ROLES: "/character edit changes a stat.",
    }
    settings: tuple[str, ...] = ("foe_stats", "hand_rolls")
    every_roll = "roll"
    labels_conditions = True
    example_name = "Alex"
    tips: tuple[Tip, ...] = ()

    def __init__(self, content: Content | None = None) -> None:
        self._content = content or Content([])
        if content and content.declaring:
            self.title = content.declaring.name or self.title
            self.example_name = sheets.rules_of(content).example.name
            self.settings += ("heat",) * any(tracker.crew for tracker in content.trackers)
            self.tips = _tips(content)
            aimed = any(formulas.TN in bands.names_used(roll) for roll in content.rolls)
            self.features = _HAS | {Feature.NPC_TARGET_NUMBER} if aimed else _HAS

    def as_played(self, world: World) -> "Custom":
        return _playing(world.content)

    def admit(self, packs: list[Pack]) -> None:
        whole_game.admit(packs)

    def adopt(self, world: World, packs: list[Pack]) -> None:
        new_rules.adopt(world, [*built_in(self.key), *packs])

    def example(self, world: World) -> Character:
        content = world.content
        example = sheets.rules_of(content).example
        stats = {sheets.key_of(content.stats.find(name)): number for name, number in example.stats.items()}
        return sheets.new(content, example.name, stats)

    def quick(self, world: World, calling: str, level: int) -> Character:
        if names.fold(calling) not in (DEFAULTS, "default", "yes", "true"):
            world.card.note(f"Not counted: “{shortened(calling, 50)}”. A quick character has each stat's default.")
        return sheets.new(world.content, self.example_name, {})

    def build(self, world: World, answers: Answers) -> Step | Character:
        return builder.build(world.content, answers)

    def level_up(self, world: World, character: Character, answers: Answers) -> Step | None:
        raise Refusal(self.refusal(Feature.LEVELS))

    def edit(self, world: World, character: Character, field: str, value: str) -> str:
        return sheets.edit(world, character, field, value)

    def read_sheet(self, world: World, name: str, data: dict[str, Any]) -> Character:
        return sheets.read(world, name, data)

    def write_sheet(self, world: World, character: Character) -> dict[str, Any]:
        return sheets.write(world, character)

    def summary(self, world: World, character: Character) -> str:
        content = world.content
        counted = [f"{counter.name} {sheets.level(content, character, counter)}" for counter in content.counters]
        return " · ".join(
            [*counted, *(f"{tracker.name} {held}" for tracker, held in trackers.marked(world, character))]
        )

    def byline(self, world: World, character: Character) -> str:
        return ""

    def gauges(self, world: World, character: Character) -> list[Gauge]:
        marked = trackers.marked(world, character)
        strains = [Gauge(tracker.name, held, tracker.crisis_at, "strain") for tracker, held in marked]
        return [*sheets.gauges(world.content, character), *strains]

    def readied(self, world: World, character: Character) -> list[str]:
        return readied.weapon_lines(world, character)

    def describe(self, world: World, actor: Actor) -> list[tuple[str, str]]:
        if isinstance(actor, Character):
            return [*sheets.describe(world, actor), ("Moves", listed(world.content.moves.names()))]
        assert isinstance(actor, Npc)
        numbers = [
            f"every stat {signed(actor.bonus)}" if actor.bonus else "default stats",
            f"initiative {signed(actor.initiative)}" if actor.initiative else "",
            "" if actor.tn is None else f"target number {actor.tn}",
            f"damage {actor.damage}" if actor.damage else "",
            "" if actor.attacks == 1 else f"{actor.attacks} attacks",
        ]
        return [("Numbers", " · ".join(filter(None, numbers)))]

    def values(self, actor: Actor) -> dict[str, int]:
        return ({"bonus": actor.bonus} if isinstance(actor, Npc) else {}) | sheets.values(self._content, actor)

    def points(self, world: World, character: Character, counter: Counter) -> int:
        return sheets.points(world.content, character, counter)

    def mark(self, world: World, character: Character, counter: Counter, wanted: int) -> None:
        sheets.mark(world, character, counter, wanted)

    def facts(self, world: World, reader: Character | None, entry: Entry) -> list[str]:
        return pages.facts(world.content, reader, entry)

    def words(self, world: World, actor: Actor | None, option: str, command: str) -> list[Choice]:
        content = world.content
        stats = [
            Choice(f"{stat.name} ({sheets.shown(stat, sheets.score(actor, stat))})", stat.name)
            if isinstance(actor, Character)
            else Choice(stat.name, stat.name)
            for stat in content.stats
        ]
        if option == "using":
            return stats
        if option == "what":
            others = [*content.rolls.names()[1:], *content.topics.names()]
            return [*_choices(content.moves.names()), *stats, *_choices(others)]
        if option == "weapon":
            return _choices([gear.title(item) for item in attacks.carried(actor)])
        fields = [*content.stats.names(), *content.counters.names()]
        return _choices({"quick": [DEFAULTS], "field": fields}.get(option, []))

    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        if abs(number or 0) > LARGEST_STAT:
            raise Refusal(f"An initiative bonus can be at most {LARGEST_STAT}, up or down.")
        return Npc(name=name, initiative=number or 0)

    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        return bool(choosing.mentioned(world.content, text) or world.content.vocabulary.read(text))

    def target_number(self, request: Request) -> int | None:
        return plans.target_number(request.tn)

    def plan(self, world: World, actor: Actor, request: Request) -> Plan:
        return plans.plan(world, actor, request)

    def can_use(self, world: World, actor: Actor, using: str) -> bool:
        return bool(using)

    def plan_for_nobody(self, world: World, nobody: Npc, request: Request) -> Plan:
        return plans.plan_for_nobody(world, nobody, request)

    def cost(self, world: World, actor: Actor, request: Request) -> Cost:
        return attacks.cost(world, actor, request) if request.kind == "attack" else Cost()

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        move_saves.claim(world, actor, request, {})

    def perform(self, world: World, actor: Actor, request: Request) -> None:
        rolling.perform(world, actor, request)

    def fixable(self, request: Request) -> list[Blank]:
        blanks = [Blank("using", "Stat", request.using, shortened(listed(self._content.stats.names(), "or"), 100))]
        if request.kind == "attack":
            blanks.append(Blank("damage", "Damage", request.damage, "1d6+1"))
        elif not request.moves:
            blanks.append(Blank("what", "The move, or what it is about", request.what))
        blanks.append(Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4"))
        if Feature.NPC_TARGET_NUMBER in self.features:
            blanks.append(Blank("tn", "Target number", request.tn))
        return blanks

    def meeting(self, world: World, foe: Npc, move: Move | None, victim: Actor) -> Request:
        if move:
            return Request(kind="save", actor=victim.id, what=move.name, opponents=[foe.id])
        return Request(kind="attack", actor=foe.id, opponents=[victim.id], by_gm=True)

    def foes_go(self, world: World, fight: Fight) -> None:
        aims.follow(world, fight)


@lru_cache(maxsize=64)
def _playing(content: Content) -> Custom:
    return Custom(content)


def _choices(words: list[str]) -> list[Choice]:
    return [Choice(word, word) for word in words]


def _tips(content: Content) -> tuple[Tip, ...]:
    stat, move, counter = (next(iter(shelf.names()), "") for shelf in (content.stats, content.moves, content.counters))
    tips = [
        Tip(f"/check {stat}".strip(), "Roll, with every bonus and penalty that counts"),
        Tip(f"/check {move}", "Make a move") if move else None,
        Tip(f"/tracker {counter} +1", "Mark or spend a counter") if counter else None,
        Tip(f"/odds {stat or 'check'}", "The chance of each outcome"),
        Tip("/contest", "An opposed roll"),
        Tip("/condition add, /effect add", "Keep the sheet true"),
    ]
    return tuple(filter(None, tips))
