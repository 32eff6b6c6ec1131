"""What a game may have. A system lists its features, and a command or option names the one that it needs."""

from enum import Enum


class Feature(Enum):
    """Each has its name in a refusal, and what to use where a game does without it."""

    ABILITIES = "role abilities", "Roll with /check, add a bonus with /effect add, or use /character edit."
    AID = "roll to aid or accost", "Give a bonus on the check, or use /effect add."
    ARMOR_CLASS = "AC", "Use tn for a target number."
    ATTACKS = "combat rules", "Use /check or /contest, and /hp for any harm."
    BENCHMARKS = "benchmark scales", "/rules lists what it does have."
    CHASES = "chase rules", "Use /contest."
    CHECKS_AGAINST_NPCS = "check against an NPC", "Use /contest, or use tn for a target number."
    CHECKS_WITHOUT_DICE = "check without a die", "Use /check without mode."
    CHOOSING_TO_FAIL = "rule for choosing to fail", "Tell the GM, or use /save without mode."
    DEFENSE = "defense roll", "Use /save to resist something."
    DIFF = "Diff", "Use tn for a target number, and bonus for an NPC."
    DUELS = "duel rules", "Use /contest, or /init start."
    FOES_TURN = "foes' group turn", "Roll for an NPC with the as option, and move on with /init next."
    HOPE = "Hope, and no level for a save's source", "Use /save without hope and source_level."
    INVESTIGATIONS = "investigation table", "Use /check with Intelligence or Wisdom."
    LEVELS = "levels", "Use /character new without level. /character edit changes a sheet."
    NAMED_SAVES = "kinds of save", "Use /save without using."
    NPC_BONUS = "bonus for an NPC", "Players make the rolls here: use diff."
    NPC_TARGET_NUMBER = "target number for an NPC", "Give it a bonus, and use /contest."
    PASSIVE_CHECKS = "passive checks", "Use /check with secret."
    PROJECTS = "cumulative checks", "Use /check for each try."
    RANGE_BANDS = "range bands", "Use kind:ranged or weapon:ranged, with a bonus or an edge."
    REACTION_TABLE = "reaction table", "Use /check with Charisma."
    REST = "rule for resting", "Use /time pass, and /hp for what is regained."
    ROLE_POINTS = "role points", "/hp changes hit points, and /effect add keeps anything else."
    ROLES = "roles to raise", "Use /character levelup by itself, then /character edit."
    TAKE_10 = "Take 10", "Use /check without mode."
    TRACKERS = "trackers", "Use /effect add or /condition add."
    WAITING = "waiting in its turn list", "Use /init done, or have the GM move you with /init set."

    def __init__(self, noun: str, advice: str) -> None:
        self.noun = noun
        self.advice = advice
