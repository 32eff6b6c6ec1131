"""`defend against the ogre`, `save poison`, `save Will against Hold Person`."""

import re

from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code
from rules.rolls.language import attacks, mentions, wording
from rules.rolls.language.said_options import offered
from rules.rolls.language.sentences import MEANS, Clause, Reading, Sentence
from rules.state.actors import Actor
from rules.state.world import World

HOPE = re.compile(r"(?:^| )(?:with )?hope(?:: ?| against |$| )(.*)", re.IGNORECASE)
_LEAD = re.compile(r"^(?:(?:myself|roll)(?: |$))?(?:(?:against|vs\.?|versus|with(?! hope)) )?", re.IGNORECASE)
_FORM = re.compile(r"^(?P<value>melee|ranged|psychic|hazard)\b(?: attack\b)?", re.IGNORECASE)
_LIKE_A_NAME = 75  # out of 100
_WHOSE = re.compile(r"(.+?)['’]s (.+)")


def read(world: World, actor: Actor, text: str, reading: Reading) -> None:
    is_defense = reading.request.kind == "defense"
    sentence = Sentence(world, actor, text, reading, offered(world, actor, "hope", "save"))
    if is_defense:
        attacks.take_range(sentence)
    sentence.take_options(wording.options_of(reading.request))
    sentence = Sentence(world, actor, _LEAD.sub("", sentence.text), reading, ())
    if is_defense and (form := sentence.take(_FORM)):
        sentence.give(form=form.lower())
    what = _without_attackers(sentence) if world.has(Feature.DEFENSE) else sentence.text
    sentence.give(**_with_hope(world, actor, what) if world.has(Feature.HOPE) else {"what": what})
    told = mentions.as_means(world, actor, reading.request.what)  # by the roll itself
    reading.remarks += [mentions.not_used(name) for name in mentions.as_means(world, actor, text) if name not in told]
    if not is_defense and not reading.request.using:
        sentence.give(using=_save_by_score(world, actor, reading.request.what))


def _save_by_score(world: World, actor: Actor, what: str) -> str:
    """In a game whose saves have names, `dex save` is the one that Dexterity goes into."""
    other_names = world.system.save_names
    said = [word for word in names.words(what) if word in other_names]
    if not said or any(other_names[word].startswith(word) for word in said):
        return ""
    meant = names.pick(other_names[said[0]], offered(world, actor, "using", "save"), "save")
    if any(other_names[word] != other_names[said[0]] for word in said):
        raise Refusal(f"Those scores go into different saves. Name one, as in {code(f'{meant} save')}.")
    return meant


def _without_attackers(sentence: Sentence) -> str:
    """What the roll is about, once those whom it is against have been taken out."""
    trial = Sentence(sentence.world, sentence.actor, sentence.text, Reading(sentence.reading.request), ())
    said = trial.clauses()
    if not any(_attacker_in(sentence, clause) for clause in said):
        _refuse_near_names(sentence, said)
        return _LEAD.sub("", sentence.text)
    attackers, about = [], []
    for clause in sentence.clauses():
        if found := _attacker_in(sentence, clause):
            attackers.append(found[0])
            about.append(found[1])
        elif attackers and clause.text.isdecimal():  # as in `goblins 1 and 2`
            attackers.append(clause.text)
        else:
            about.append(f"{clause.link} {clause.text}".strip())
    if sentence.reading.request.targets:
        raise Refusal("The target is named twice. Leave against out, or name it only there.")
    sentence.give(targets=", ".join(attackers))
    return ", ".join(filter(None, about))


def _refuse_near_names(sentence: Sentence, clauses: list[Clause]) -> None:
    """A defense that seems to be against a foe is not rolled against the usual number."""
    request = sentence.reading.request
    if request.kind != "defense" or request.tn or request.diff is not None or request.targets:
        return
    foes = [npc.name for npc in sentence.world.listed_npcs if npc.known]
    for clause in clauses:
        near = names.nearest(clause.bare, foes, 1, _LIKE_A_NAME)
        if near and (clause.holds_name or not sentence.world.content.vocabulary.read(clause.text)):
            raise Refusal(f"If that is against {near[0]}, write {code(f'defend {near[0]}')}. If not, add its diff.")


def _attacker_in(sentence: Sentence, clause: Clause) -> tuple[str, str] | None:
    """With what is theirs, as in `the ogre's club`. Part of a name that is also a topic is the topic."""
    world = sentence.world
    whose = None if sentence.names_exactly(clause.text) else _WHOSE.fullmatch(clause.text)
    name, theirs = (whose[1], whose[2]) if whose else (clause.text, "")
    partly = sentence.reading.request.kind == "defense" and not world.content.vocabulary.read(name)
    if clause.link in MEANS or not (sentence.names_exactly(name) or (partly and sentence.names_someone(name))):
        return None
    if friend := names.exactly(name, ((one.name, one.name) for one in world.listed_characters)):
        raise Refusal(f"{friend} is a character, and this roll is your own. Write {code('defend')} or {code('save')}.")
    return name, theirs


def _with_hope(world: World, actor: Actor, rest: str) -> dict[str, str]:
    """An effect that the actor has Hope against counts wherever it is named."""
    held = offered(world, actor, "hope", "save")
    named = [name for name in held if set(names.words(name)) <= set(names.words(rest))]
    asked = HOPE.search(rest)
    what = rest[: asked.start()] if asked else rest
    if named:
        return {"what": what, "hope": max(named, key=len)}
    if asked and asked[1]:
        begun = names.matches(asked[1], ((name, name) for name in held))
        return {"what": what, "hope": names.pick(asked[1], held, "effect") if begun else asked[1]}
    if asked and len(held) != 1:
        raise Refusal("Name the effect that the Hope is against, such as save hope:Hold Person.")
    return {"what": what, "hope": held[0] if asked else ""}
