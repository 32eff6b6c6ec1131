"""The parts of a d20 roll that both systems make alike."""

from collections.abc import Iterable

from rules.actors import effects
from rules.base import names
from rules.base.card import Blank
from rules.content.parts import Modify
from rules.content.topics import Vocabulary
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Situation, Stacking
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.rolls import Modifier
from rules.state.sheets import ScoredSheet, Stat
from rules.state.world import World
from rules.systems.scored import scores

LONGEST_TN = 6  # digits
NO_DIE = 10  # counts in place of the d20 in Take 10 and in a passive check


def is_number(typed: str) -> bool:
    return typed.isdecimal() and len(typed) <= LONGEST_TN


def stat_for(request: Request) -> Stat | None:
    if request.kind == "initiative":
        return "dex"
    return scores.find(request.using) if request.using else scores.named_in(request.what)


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
    read = world.content.vocabulary.read(request.what)
    read += mentioned(request.what, sheet.proficiencies if sheet else [])
    read += mentioned(request.what, effect_topics(actor))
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


def remind_of_stat(world: World, actor: Actor, request: Request) -> None:
    if scores.sheet_of(actor) and not stat_for(request):
        world.card.note("No ability score was named, so none was added. Fix adds one.")


def blanks(request: Request, using: str, hint: str, target: str) -> list[Blank]:
    return [
        Blank("using", using, request.using, hint),
        Blank("what", "What it is about", request.what, "Name a proficiency to add it"),
        Blank("bonus", "Bonus", request.bonus, "+2, -1, 1d4"),
        Blank("tn", target, request.tn),
    ]
