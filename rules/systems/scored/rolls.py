"""The parts of a d20 roll that both systems make alike."""

from collections.abc import Iterable

from rules.actors import effects
from rules.base import names
from rules.base.card import Blank
from rules.content.parts import Modify
from rules.content.vocabulary.topics import Vocabulary
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.sheets import ScoredSheet, Stat
from rules.state.world import World
from rules.systems.scored import scores
from rules.systems.scored.book import BOOK

LONGEST_TN = 6  # digits
NO_SCORE = "No ability score was named, so none was added. Name one with the using option, or press Fix."
NO_DIE = 10  # counts in place of the d20 in Take 10 and in a passive check
_CUSTOMARY = {skill: stat for stat, skills in BOOK.customary.items() for skill in skills}
COMMON_SKILLS = tuple(_CUSTOMARY)


def is_number(typed: str) -> bool:
    return typed.isdecimal() and len(typed) <= LONGEST_TN


def stat_for(request: Request) -> Stat | None:
    if request.kind == "initiative":
        return "dex"
    if request.using:
        return scores.find(request.using)
    return scores.named_in(request.what) or scores.named_in(" ".join(reversed(request.topics)))


def skills_in(sheet: ScoredSheet, request: Request) -> list[str]:
    """Those that the check is about: the sheet's own, and then any that everyone knows."""
    what = _affirmed(sheet, request)
    about = [*mentioned(what, sheet.proficiencies), *among(sheet.proficiencies, request.topics)]
    return [*about, *mentioned(what, _CUSTOMARY)]


def _affirmed(sheet: ScoredSheet | None, request: Request) -> str:
    return scores.affirmed(request.what, [*(sheet.proficiencies if sheet else ()), *_CUSTOMARY])


def _usual_score(actor: Actor, request: Request) -> tuple[Stat, str] | None:
    """For a skill with no score named: the score, and why that one."""
    sheet = scores.sheet_of(actor)
    for skill in skills_in(sheet, request) if sheet else ():
        if last := actor.recent.scores.get(skill):
            return last, f"was last used with {skill}"
        if customary := names.exactly(skill, _CUSTOMARY.items()):
            return customary, f"is customary for {skill}"
    return None


def stat_of(world: World, actor: Actor, request: Request) -> Stat | None:
    """The one named, or the usual one for a skill. The card says if there is none."""
    if named := stat_for(request):
        others = [stat for stat in scores.all_named_in(request.what) if stat != named]
        if others and scores.sheet_of(actor):
            world.card.note(f"Not counted: {scores.spelled(others)}. A roll has one score, which using chooses.")
        return named
    if usual := _usual_score(actor, request):
        return usual[0]
    if scores.sheet_of(actor):
        world.card.note(NO_SCORE)
    return None


def each_score(sheet: ScoredSheet, request: Request) -> list[Modifier]:
    """For a skill that goes with no score yet: a button for each, which `stat_for` then finds among the topics."""
    waiting = [from_score(sheet, stat) for stat in scores.STATS] if skills_in(sheet, request) else []
    return [score.model_copy(update={"verdict": "waiting", "why": score.source}) for score in waiting]


def stat_topics(*stats: Stat | None) -> list[str]:
    """So that an effect can be on `Str` or on `Strength`."""
    return [name for stat in stats if stat for name in (stat, scores.STATS[stat])]


def from_score(sheet: ScoredSheet, stat: Stat) -> Modifier:
    return Modifier(source=scores.STATS[stat], value=scores.modifier(sheet.scores[stat]), group="base")


def from_npc(npc: Npc, request: Request) -> Modifier:
    value = (npc.initiative or npc.bonus) if request.kind == "initiative" else npc.bonus
    return Modifier(source="bonus", value=value, group="base")


def effect_topics(actor: Actor) -> list[str]:
    return [topic for _, part in effects.parts(actor, Modify) for topic in part.topics]


def mentioned(text: str, phrases: Iterable[str]) -> list[str]:
    """Those of a player's own phrases that the text holds. `Climbing` is also meant by "climb"."""
    own = list(phrases)
    whole = [phrase for phrase in own if names.fold(phrase) == names.fold(text)]
    return list(dict.fromkeys([*Vocabulary((phrase, phrase) for phrase in own).read(text), *whole]))


def read_topics(world: World, actor: Actor, request: Request) -> list[str]:
    sheet = scores.sheet_of(actor)
    what = _affirmed(sheet, request)
    read = world.content.vocabulary.read(what)
    read += mentioned(what, sheet.proficiencies if sheet else [])
    read += mentioned(what, effect_topics(actor))
    return scores.distinct([*read, *request.topics])


def inferred(read: list[str], request: Request) -> list[str]:
    """The topics worth a mention on the card: those that were not typed in so many words."""
    return [topic for topic in read if names.fold(topic) not in names.fold(request.what)]


def among(wanted: Iterable[str], about: Iterable[str]) -> list[str]:
    folded = set(map(names.fold, about))
    return [word for word in wanted if names.fold(word) in folded]


def planned(
    world: World, actor: Actor, request: Request, own: list[Modifier], situation: Situation, stacking: Stacking
) -> Plan:
    """`own` comes from the sheet; effects and what was typed join it here."""
    found = [*own, *modifiers.gather(actor, situation), *modifiers.typed(request.bonus, request.edge or "")]
    modifiers.drop(found, request.dropped)
    assert request.kind in ("check", "save", "attack", "initiative")
    plan = Plan(request.kind, actor, found, stacking, veiled=world.hides(actor) and not request.secret)
    plan.implied = read_topics(world, actor, request)
    plan.unread = (
        request.kind != "attack" and bool(request.what) and not (plan.implied or scores.named_in(request.what))
    )
    return plan


def tell_of_score(world: World, actor: Actor, request: Request) -> None:
    """After a check: remember the score that was named for a skill, or say why it had one that nobody named."""
    sheet, named = scores.sheet_of(actor), stat_for(request)
    if sheet and named and not request.secret:
        known = actor.recent.scores | dict.fromkeys(skills_in(sheet, request)[:1], named)
        actor.recent.scores = {
            skill: stat for skill, stat in known.items() if skill in sheet.proficiencies or skill in _CUSTOMARY
        }
    elif not named and (usual := _usual_score(actor, request)):
        world.card.note(f"{scores.STATS[usual[0]]} {usual[1]}. using names another score.")


def remind_of_stat(world: World, actor: Actor, request: Request) -> None:
    if scores.sheet_of(actor) and not stat_for(request):
        world.card.note(NO_SCORE)


def blanks(request: Request, using: str, hint: str, target: str) -> list[Blank]:
    if request.moves:  # the move says what it is about, and its number is the foe's
        return [Blank("using", using, request.using, hint), Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4")]
    return [
        Blank("using", using, request.using, hint),
        Blank("what", "What it is about", request.what, "Name a proficiency to add it"),
        Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4"),
        Blank("tn", target, request.tn),
    ]
