"""`use Stealth`, `cast Heal on Wren`: an ability, an item, or an NPC's move."""

import re

from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code
from rules.rolls.language import attacks, wording
from rules.rolls.language.said_options import offered
from rules.rolls.language.sentences import AIMS, Reading, Sentence
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.world import World

_LEVEL = re.compile(r"\b(?:at )?(?:level|lvl):? ?(?P<value>[0-9]{1,3})(?![\w.])", re.IGNORECASE)
_BRACKETED = re.compile(r"\((?P<value>[^()]*)\)")
_LEAD = re.compile(r"^(?::|to |for |as ) ?", re.IGNORECASE)
_SELF = re.compile(r"(?:my|him|her|it|them)self", re.IGNORECASE)


def usable(world: World, actor: Actor) -> list[str]:
    moves = [move.name for move in actor.moves] if isinstance(actor, Npc) else []
    return [*moves, *offered(world, actor, "ability", "use")]


def names_something(world: World, actor: Actor, text: str) -> bool:
    """Whether it starts with the name of something to use, or nearly, and so is not `use the rope to climb`."""
    sentence = _sentence(world, actor, text, Reading(Request(kind="use")))
    first = sentence.take_first_name()
    if first:
        return not sentence.names_exactly(first) or first in usable(world, actor)
    own = [(name, name) for name in usable(world, actor)]
    return any(
        names.matches(clause.bare, own) or any(names.is_slip(clause.bare, name) for name, _ in own)
        for clause in sentence.clauses()[:1]
    )


def read(world: World, actor: Actor, text: str, reading: Reading) -> None:
    if not isinstance(actor, Npc):
        world.require(Feature.ABILITIES)
    sentence = _sentence(world, actor, text, reading)
    if level := sentence.take(_LEVEL):
        sentence.give(level=int(level))
    sentence.take_options(wording.OF_ANY_ROLL | wording.TARGET)
    name, option = sentence.take_first_name(), [sentence.take(_BRACKETED)]
    clauses = sentence.clauses()
    if not name and clauses and not clauses[0].link:
        name = clauses.pop(0).bare
    if not name:
        raise Refusal(f"Say what to use, as in {code('use Stealth')} or {code('cast Heal on Wren')}.")
    targets, link = [], ""
    for clause in clauses:
        link = clause.link or link
        if _SELF.fullmatch(clause.text):
            targets.append(actor.name)
        elif link in AIMS or sentence.names_exactly(clause.text):
            targets.append(clause.text)
        else:
            option.append(_LEAD.sub("", clause.text))
    if targets and reading.request.targets:
        raise Refusal("The target is named twice. Leave against out, or name it only there.")
    sentence.give(ability=name, option=" ".join(filter(None, option)))
    sentence.give(targets=", ".join(targets) or reading.request.targets)


def _sentence(world: World, actor: Actor, text: str, reading: Reading) -> Sentence:
    return Sentence(world, actor, text, reading, [*usable(world, actor), *attacks.abilities(world, actor)])
