"""Reading an ad hoc bonus: its size, and the rolls that it is on."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from rules import dice
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import shortened
from rules.content.parts import Form, Kind, Modify
from rules.state.world import World

ROLL_KINDS = [kind for kind in get_args(Kind) if kind != "reduction"]
_EVERY_ROLL = ("all", "d20", "everything", "allrolls", "d20rolls")
_KIND_ALIASES = {"defend": "defense", "defence": "defense", "action": "check", "init": "initiative", "to hit": "attack"}
_KINDS = [*((kind, kind) for kind in ROLL_KINDS), *_KIND_ALIASES.items(), ("saving throw", "save")]
_SPELT = ("attack", "check", "damage", "defense", "initiative", "saving throw")  # a slip in these is no other word
_ARMOR_CLASS = ("ac", "armorclass", "armor")
_JOINT = re.compile(r"\s*((?:, )?\b(?:and|or)\b|[,;/&])\s*", re.IGNORECASE)
_ABOUT = re.compile(r" (?:vs\.?|v\.?|versus|against|with|for|to(?: resist)?(?! hit)) ", re.IGNORECASE)
_PADDING = re.compile(r"^(?:all|any|every|my|ability|skill) | rolls?$", re.IGNORECASE)


@dataclass
class _Phrase:
    """`saves vs fear`, `poison saves`, `saves` or `fear`."""

    kind: str = ""
    subject: str = ""
    leads: bool = False  # its kind comes first, and so covers the bare subjects after it
    joined: bool = False  # to the phrase before, by more than a comma


def read(world: World, bonus: str, on: str) -> list[Modify]:
    """One part for the roll kinds that `on` lists alone, and one for each kind's forms of attack or topics."""
    change: dict[str, str] = {"value": bonus}
    if keep := {"advantage": "highest", "disadvantage": "lowest"}.get(bonus.lower()):
        change = {"keep": keep}
    else:
        dice.formula(bonus)
    found: dict[tuple[str, str], list[str]] = {}
    # A declared move keeps its whole name, though it be Fight or Flight.
    own = None if _kind_called(on) else names.same(on, ((name, name) for name in world.content.rollable_names))
    for key, kind, values in [("topics", "", [own])] if own else (_meaning(world, one) for one in _phrases(on)):
        found.setdefault((key, kind), []).extend(values)
    scopes = [
        {key: list(dict.fromkeys(values))} | ({"on": [kind]} if kind else {})
        for (key, kind), values in sorted(found.items(), key=lambda pair: pair[0][0] != "on")
    ]
    return [Modify.model_validate({"do": "modify"} | change | scope) for scope in scopes or [{}]]


def _phrases(on: str) -> list[_Phrase]:
    """In `saves vs fear and poison` and in `fear and poison saves`, both are saves."""
    pieces, phrases = ["", *_JOINT.split(on)], []
    for joint, text in zip(pieces[::2], pieces[1::2], strict=True):
        if text:
            phrases.append(_phrase(text))
            phrases[-1].joined = joint not in (",", ";")
    for before, phrase in pairwise(phrases):
        if before.leads and _is_bare(phrase):
            phrase.kind, phrase.leads = before.kind, True
    for after, phrase in pairwise(reversed(phrases)):
        if after.kind and after.subject and after.joined and not after.leads and _is_bare(phrase):
            phrase.kind, phrase.joined = after.kind, True
    return phrases


def _is_bare(phrase: _Phrase) -> bool:
    return not phrase.kind and names.fold(phrase.subject) not in (*_ARMOR_CLASS, *_EVERY_ROLL)


def _phrase(text: str) -> _Phrase:
    if names.fold(text) in _EVERY_ROLL:
        return _Phrase(subject=text)
    first, *about = _ABOUT.split(text, maxsplit=1)
    words = _PADDING.sub("", first).split()
    for start in range(len(words)):
        if kind := _kind(" ".join(words[start:])):
            subject = " ".join(words[:start])
            if own := _kind(subject):  # as in "initiative checks"
                kind, subject = own, ""
            if subject and about:
                either = f"“{shortened(first, 30)}” or “{kind}s vs {shortened(about[0], 30)}”"
                raise Refusal(f"A bonus can be narrowed in one way only. Give {either}.")
            return _Phrase(kind, subject or "".join(about), leads=bool(about))
    return _Phrase(subject=_PADDING.sub("", text))


def _kind_called(text: str) -> str | None:
    return names.exactly(text.lower().removesuffix("s"), _KINDS)


def _kind(text: str) -> str | None:
    singular = text.lower().removesuffix("s")
    if kind := _kind_called(text):
        return kind
    slips = (name for name, _ in _KINDS if name in _SPELT and names.is_slip(f"{singular}s", f"{name}s"))
    if meant := next(slips, None):
        raise Refusal(f"There is no roll kind called “{text}”. Did you mean {meant}?")
    return None


def _meaning(world: World, phrase: _Phrase) -> tuple[str, str, list[str]]:
    """The field of the part that it fills, the one kind that the part is on, and the field's values."""
    kind, subject = phrase.kind, phrase.subject
    folded = names.fold(subject)
    if not subject:
        return "on", "", [kind]
    if folded in _EVERY_ROLL:
        return "on", "", [kind] if kind else [kind for kind in ROLL_KINDS if kind != "damage"]
    if folded in get_args(Form):
        return "forms", kind or "attack", [folded]
    if kind == "save" and folded in world.system.save_names:
        return "topics", kind, [world.system.save_names[folded]]
    if read := world.content.vocabulary.read(subject):
        return "topics", kind, read
    if world.system.labels_conditions:  # its topics are the players' own words
        return "topics", kind, [subject]
    if folded in _ARMOR_CLASS:
        return "on", "", ["defense"]
    picked = names.pick(subject, [*ROLL_KINDS, *world.content.topics.names()], "roll kind or topic")
    return ("on", "", [picked]) if picked in ROLL_KINDS else ("topics", kind, [picked])
