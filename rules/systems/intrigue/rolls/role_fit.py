"""The role whose LVL an action roll starts from."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from rapidfuzz.distance import OSA

from rules.base import names
from rules.base.text import listed
from rules.content.packs import Ability
from rules.content.parts import Modify
from rules.content.shelves import Content
from rules.content.vocabulary import topics
from rules.content.vocabulary.spelling import stem
from rules.content.vocabulary.topics import Token
from rules.rolls import modifiers
from rules.state.rolls import Modifier
from rules.state.sheets import IntrigueSheet
from rules.systems.intrigue.sheets import sheet as sheets

NO_ROLE = "none"
ADDED = "role:"  # before a role's name, among a request's topics: its button was pressed
MOST_OFFERED = 3
_BY_MEANS_OF = frozenset({"as", "use", "using", "with"})
_OWN_SKILL = frozenset({"check", "roll", "role", "level", "lvl", "skill", "skills", "training"})
_IN_COMPANY = frozenset(f"{verb} with" for verb in ("talk", "speak", "chat", "argue", "reason", "plead", "bargain"))
_PRETENCE = frozenset({"disguise", "lie"})


def named(sheet: IntrigueSheet, text: str, about: list[str]) -> str | None:
    """A role that the text gives as the roller's own. "I wrestle the rogue" and "pose as a cleric" give none."""
    return next(iter(claimed(sheet.roles, text, about)), None)


def claimed(roles: Collection[str], text: str, about: list[str]) -> list[str]:
    """All of these roles that the text gives so."""
    typed = _respelt(topics.tokens(text), tuple(roles))
    found: list[str] = []
    for match, *_ in _phrases_of(tuple(roles)).find(typed):
        start, end = match.places[0], match.places[-1]
        if match.distance:  # "rogues" are others
            continue
        clause = [(place, token.word) for place, token in enumerate(typed) if token.clause == typed[start].clause]
        before = [word for place, word in clause if place < start]
        after = [word for place, word in clause if place > end]
        if _is_the_rollers(before, after, about) or (found and before in (["or"], ["and"])):
            found.append(match.meaning)
    return found


@lru_cache(maxsize=256)
def _phrases_of(roles: tuple[str, ...]) -> topics.Phrases[str]:
    return topics.Phrases((role, role) for role in roles)


def _respelt(typed: list[Token], roles: tuple[str, ...]) -> list[Token]:
    """Two letters swapped are a slip even where they make a word, as "rouge" does."""
    repaired = topics.respelt(typed, topics.speller_of(roles))
    for place, token in enumerate(repaired):
        for role in map(names.fold, roles):
            if OSA.distance(role, token.word) == 1 and sorted(role) == sorted(token.word):
                repaired[place] = token._replace(word=role, stem=stem(role))
    return repaired


def _is_the_rollers(before: list[str], after: list[str], about: list[str]) -> bool:
    if after[:1] == ["s"] or "not" in before[-3:] or " ".join(before[-2:]) in _IN_COMPANY:
        return False
    if set(before) <= {"roll", *about} or _OWN_SKILL.intersection(after[:1]):
        return True
    if before[-2:] in (["as", "a"], ["as", "an"]) or before[-1] == "as":
        return before[0] == "as" or _PRETENCE.isdisjoint(about)
    return before[-1] in _BY_MEANS_OF or before[-2:] in (["use", "my"], ["using", "my"])


def added(sheet: IntrigueSheet, given: list[str]) -> str | None:
    return next((role for role in sheet.roles if ADDED + role in given), None)


def start_from(sheet: IntrigueSheet, role: str) -> Modifier:
    return Modifier(source="(no role)" if role == NO_ROLE else role, value=sheet.roles.get(role, 0), group="base")


def by_topic(content: Content, sheet: IntrigueSheet, about: list[str]) -> list[Modifier]:
    """The highest role that fits a topic. If none does: +0, and roles that wait for a press."""
    highest_first = sorted(sheet.roles, key=lambda role: -sheet.roles[role])
    for role in highest_first:
        if fitting := [topic for topic in about if _fits(content, sheet, role, topic)]:
            start = start_from(sheet, role)
            if start.value < sheet.roles[highest_first[0]]:
                start.why = f"{role} is the highest role that fits {listed(fitting)}"
            elif not _is_known_for(content, role, fitting) and (
                expected := [other for other in highest_first if _is_known_for(content, other, fitting)]
            ):
                start.why = f"{role} and {expected[0]} both fit {listed(fitting)}, and only the highest counts"
            return [start]
    start, verb = start_from(sheet, NO_ROLE), "do" if highest_first[1:] else "does"
    start.why = f"{listed(highest_first)} {verb} not fit the topic {listed(about, 'or')}"
    offered = [
        Modifier(source=role, value=sheet.roles[role], group="base", verdict="waiting", why=ADDED + role)
        for role in highest_first[:MOST_OFFERED]
    ]
    return [start, *offered]


def _is_known_for(content: Content, role: str, about: list[str]) -> bool:
    entry = content.roles.get(role)
    return bool(entry and not set(map(names.fold, entry.topics)).isdisjoint(map(names.fold, about)))


def _fits(content: Content, sheet: IntrigueSheet, role: str, topic: str) -> bool:
    entry, subject = content.roles.get(role), content.topics.get(topic)
    if not entry or not entry.topics or (subject and subject.any_role):
        return True
    taught = (
        helped
        for known in sheet.abilities
        if known.role == role and known.id and (ability := content.abilities.get(known.id))
        for helped in _helps_with(ability, sheets.level_of(sheet, known))
    )
    return names.fold(topic) in map(names.fold, (*entry.topics, *taught))


def _helps_with(ability: Ability, level: int) -> Iterator[str]:
    for mode in (ability, *ability.modes.values()):
        for part in mode.effects if mode.target != "foe" else ():
            if isinstance(part, Modify) and part.topics and "reduction" not in part.on and _is_a_bonus(part, level):
                yield from part.topics


def _is_a_bonus(part: Modify, level: int) -> bool:
    size = modifiers.amount("", part.value, {"LVL": level, "DIFF": 1})
    return part.keep == "highest" or size.value > 0 or size.formula[:1] not in ("", "-", "−")
