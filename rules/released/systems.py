"""A system as it was before it declared features and parts."""

from rules.base.features import Feature
from rules.state.actors import Actor, Character
from rules.state.effects import Effect, Spell
from rules.state.world import Rulebook, World
from rules.systems.protocol import Answers, Building, Step
from rules.systems.registry import SYSTEMS

_NEEDED_BY = {
    Feature.ABILITIES: ["use", "character learn", "character forget", "attack with"],
    Feature.AID: ["aid", "accost"],
    Feature.ARMOR_CLASS: ["* ac"],
    Feature.ATTACKS: ["attack"],
    Feature.BENCHMARKS: ["benchmark"],
    Feature.CHASES: ["scene chase"],
    Feature.CHECKS_AGAINST_NPCS: ["check against"],
    Feature.CHECKS_WITHOUT_DICE: ["check mode"],
    Feature.CHOOSING_TO_FAIL: ["choose to fail", "save mode"],
    Feature.DEFENSE: ["defend"],
    Feature.DIFF: ["* diff"],
    Feature.DUELS: ["scene duel"],
    Feature.FOES_TURN: ["init foes"],
    Feature.HOPE: ["* hope", "* source_level"],
    Feature.INVESTIGATIONS: ["scene investigate"],
    Feature.LEVELS: ["character new level", "character levelup", "game levelup"],
    Feature.NAMED_SAVES: ["save using"],
    Feature.NPC_BONUS: ["npc add bonus", "npc edit bonus"],
    Feature.NPC_TARGET_NUMBER: ["npc add tn", "npc edit tn"],
    Feature.PASSIVE_CHECKS: ["scene passive"],
    Feature.PROJECTS: ["check project", "scene project"],
    Feature.RANGE_BANDS: ["gear add range", "attack range"],
    Feature.REACTION_TABLE: ["scene reaction"],
    Feature.REST: ["rest"],
    Feature.ROLE_POINTS: ["rp"],
    Feature.ROLES: ["character levelup role", "character levelup ability", "character levelup raise"],
    Feature.TAKE_10: ["take 10"],
    Feature.TRACKERS: ["tracker"],
    Feature.WAITING: ["init wait"],
}


def denied(system: Rulebook) -> dict[str, str]:
    missing = (feature for feature in _NEEDED_BY if feature not in system.features)
    return {command: system.refusal(feature) for feature in missing for command in _NEEDED_BY[feature]}


lacks = property(denied)


def lacking(title: str) -> dict[str, str]:
    shared = Rulebook()
    shared.title = title
    shared.features = SYSTEMS["afg"].features | SYSTEMS["protagonist"].features
    return denied(shared)


def quick(self: Rulebook, world: World, calling: str, level: int) -> Character:
    return Building.of(world).quick(world, calling, level)


def build(self: Rulebook, world: World, answers: Answers) -> Step | Character:
    return Building.of(world).build(world, answers)


def level_up(self: Rulebook, world: World, character: Character, answers: Answers) -> Step | None:
    return Building.of(world).level_up(world, character, answers)


def tick(self: Rulebook, world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
    """With no `Upkeep`, no effect costs a turn."""
    return True


def finish_work(self: Rulebook, world: World, worker: Actor, spell: Spell) -> None:
    """With no `Upkeep`, no work can have begun."""
