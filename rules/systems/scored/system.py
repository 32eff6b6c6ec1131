"""The half of the system protocol that both systems answer alike."""

import json
from importlib import resources

from rules import sheet_files
from rules.card import Choice
from rules.errors import Refusal
from rules.fights.order import Order, TurnList
from rules.requests import Request
from rules.state.actors import Actor, Character, Npc
from rules.state.effects import Effect, Spell
from rules.systems.scored import rolls, scores
from rules.text import signed
from rules.world import World

LARGEST_INITIATIVE = 1000


def lacking(title: str) -> dict[str, str]:
    """What belongs to Adventure and Intrigue alone, and what to use instead."""
    instead = {
        "* diff": ("Diff", "Use tn for a target number, and bonus for an NPC."),
        "rp": ("role points", "/hp changes hit points, and /effect add keeps anything else."),
        "rest": ("rule for resting", "Use /time pass, and /hp for what is regained."),
        "tracker": ("trackers", "Use /effect add or /condition add."),
        "use": ("role abilities", "Roll with /check, or add a bonus with /effect add."),
        "defend": ("defense roll", "Use /save to resist something."),
        "benchmark": ("benchmark scales", "/rules lists what it does have."),
        "check against": ("check against an NPC", "Use /contest, or give tn."),
        "gear add range": ("range bands", "Use kind:ranged."),
        "init wait": ("waiting in its turn list", "Use /init done, or have the GM move you with /init set."),
        "init foes": ("foes' group turn", "Roll for an NPC with the as option, and move on with /init next."),
        "character learn": ("role abilities", "Use /character edit field:proficiencies."),
        "character forget": ("role abilities", "Use /character edit field:proficiencies."),
        "scene investigate": ("investigation table", "Use /check with Intelligence or Wisdom."),
        "scene reaction": ("reaction table", "Use /check with Charisma."),
        "scene chase": ("chase rules", "Use /contest."),
        "scene duel": ("duel rules", "Use /contest, or /init start."),
    }
    return {key: f"{title} has no {thing}. {advice}" for key, (thing, advice) in instead.items()}


def choices(words: list[str]) -> list[Choice]:
    return [Choice(word, word) for word in words]


def stat_choices(actor: Actor | None) -> list[Choice]:
    sheet = scores.sheet_of(actor)
    if not sheet:
        return choices(list(scores.STATS.values()))
    return [
        Choice(f"{name} ({signed(scores.modifier(sheet.scores[stat]))})", name) for stat, name in scores.STATS.items()
    ]


def npc_numbers(npc: Npc, *first: str) -> list[tuple[str, str]]:
    numbers = [*first, f"rolls at {signed(npc.bonus)}", f"initiative {signed(npc.initiative or npc.bonus)}"]
    if npc.damage:
        numbers.append(f"damage {npc.damage}")
    if npc.attacks != 1:
        numbers.append(f"{npc.attacks} attacks")
    if npc.speed:
        numbers.append(f"speed {npc.speed} m")
    return [("Numbers", " · ".join(numbers))]


class ScoredSystem:
    key: str
    order: Order = TurnList()
    labels_conditions = True
    rerolls_ties = False

    def example(self, world: World) -> Character:
        file = resources.files("rules").joinpath("data", self.key, "example.json")
        return sheet_files.read(world, json.loads(file.read_bytes()))

    def values(self, actor: Actor) -> dict[str, int]:
        if isinstance(actor, Npc):
            return {"bonus": actor.bonus, "hp": actor.hp}
        sheet = scores.sheet_of(actor)
        assert sheet
        values = {"hp": actor.hp}
        for stat, score in sheet.scores.items():
            values[stat] = values[scores.STATS[stat].lower()] = scores.modifier(score)
        return values

    def reads_as_check(self, world: World, actor: Actor | None, text: str) -> bool:
        sheet = scores.sheet_of(actor)
        proficient = sheet and rolls.mentioned(text, sheet.proficiencies)
        return bool(scores.named_in(text) or proficient or world.content.vocabulary.read(text))

    def new_npc(self, world: World, name: str, number: int | None) -> Npc:
        if abs(number or 0) > LARGEST_INITIATIVE:
            raise Refusal(f"An initiative bonus can be at most {LARGEST_INITIATIVE}, up or down.")
        return Npc(name=name, initiative=number or 0)

    def prepare(self, world: World, actor: Actor, request: Request) -> None:
        """Nothing is paid for before a roll."""

    def tick(self, world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
        """Conditions are labels, so none acts by itself or costs a turn."""
        return True

    def finish_work(self, world: World, worker: Actor, spell: Spell) -> None:
        """There is no crafting."""
