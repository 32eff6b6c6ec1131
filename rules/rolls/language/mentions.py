"""An opponent or an ability that the words of a roll name: `sneak against the ogre with Stealth`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from rules.base import groups, names
from rules.base.features import Feature
from rules.base.text import code
from rules.dice.text import not_counted
from rules.rolls.language.said_options import Said, offered
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

_AGAINST = re.compile(r"\b(?:against|vs\.?|versus):? (?=\w)", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;(]|['’]s\b| (?:with|using|and|to|while)\b|[.!]*$", re.IGNORECASE)
_BY_MEANS = re.compile(r"\b(?:with|using|use|via|cast(?:ing)?) (.+)", re.IGNORECASE)
_WORD_END = re.compile(r"(?<=\w)(?![\w-])")
_MOST_WORDS = 8  # in a name
_SHORTEST_SLIP = 4  # letters


@dataclass(frozen=True)
class _Opposed:
    start: int
    end: int
    typed: str
    called: list[str]  # whom it can mean
    sure: bool = True


def opponent(world: World, what: str) -> Said | None:
    """The one NPC whom a check is against, in a game that takes the number from them."""
    if not (_AGAINST.search(what) and world.has(Feature.CHECKS_AGAINST_NPCS)):
        return None
    npcs = {npc.name for npc in world.listed_npcs}
    for found in _opposed(world, what, known_only=False):
        if found.sure and len(found.called) == 1 and found.called[0] in npcs:
            whose = re.match(r"['’]s\b", what[found.end :], re.IGNORECASE)
            return Said(found.start, found.end + (whose.end() if whose else 0), "targets", found.typed)
    return None


def name_opponents(world: World, request: Request) -> None:
    """Those who are left in the words of a check that has no number, and so did not set it."""
    if request.kind != "check" or request.tn or request.diff is not None or request.opponents or request.option:
        return
    for found in _opposed(world, request.what, known_only=True):
        advice = "Use /contest, or give the number to reach."
        if not found.sure:
            advice = f"Did you mean {found.called[0]}?"
        elif found.called[1:] or request.targets:
            advice = "A check is against one of them."
        world.card.note(not_counted([request.what[found.start : found.end]], advice))


def _opposed(world: World, what: str, *, known_only: bool) -> Iterator[_Opposed]:
    for link in _AGAINST.finditer(what):
        rest = what[link.end() :]
        known = [(one.name, one.name) for one in world.listed if one.known]
        stop = _CLAUSE_END.search(rest)
        clause = rest[: stop.start() if stop else None]
        ends = [end.start() for end in _WORD_END.finditer(rest)][:_MOST_WORDS]
        for typed in (rest[:end] for end in reversed(ends)):
            named = known if known_only else [(name, name) for name, _ in world.nameable(typed)]
            if called := whom(world, typed, named, partly=typed == clause):
                yield _Opposed(link.start(), link.end() + len(typed), typed, called)
                break
        else:
            key = names.fold(names.without_article(clause))
            near = [name for name, _ in known if OSA.distance(key, names.fold(name)) == 1]
            if near and len(key) >= _SHORTEST_SLIP and not world.content.vocabulary.read(clause):
                yield _Opposed(link.start(), link.end() + len(clause), clause, near, sure=False)


def whom(world: World, typed: str, named: list[tuple[str, str]], *, partly: bool) -> list[str]:
    """A part of a name is whole words of it, and no topic."""
    bare = names.without_article(typed)
    if one := names.exactly(typed, named) or names.exactly(bare, named):
        return [one]
    if not partly or world.content.vocabulary.read(bare):
        return []
    holding = [name for name, _ in names.matches(bare, named) if set(names.words(bare)) <= set(names.words(name))]
    return holding or groups.plural_of(typed, named) or []


def idle_abilities(world: World, actor: Actor, text: str) -> list[str]:
    """The actor's own that the text names, and that are not in force."""
    said = f" {' '.join(names.words(text))} "
    named = [name for name in offered(world, actor, "ability", "use") if f" {' '.join(names.words(name))} " in said]
    running = {names.fold(effect.name) for effect in actor.effects.values()}
    return [name for name in named if names.fold(name) not in running]


def as_means(world: World, actor: Actor, what: str) -> list[str]:
    """Of the idle abilities, those that the roll is said to be made with."""
    means = _BY_MEANS.search(what)
    return idle_abilities(world, actor, means[1]) if means else []


def not_used(ability: str, on: str = "") -> str:
    return f"{ability} was not used. For that, write {code(f'use {ability}' + f' on {on}' * bool(on))}."
