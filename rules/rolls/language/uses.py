"""`use Stealth`, `cast Heal on Wren`: an ability, an item, or an NPC's move."""

import re

from rules.base import groups, names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code
from rules.rolls.language import attacks, mentions, wording
from rules.rolls.language.said_options import offered
from rules.rolls.language.sentences import AIMS, Clause, Reading, Sentence, without_owner
from rules.state.actors import Actor, Npc
from rules.state.finding import PARTY
from rules.state.requests import Request
from rules.state.world import World

_LEVEL = re.compile(r"\b(?:at )?(?:level|lvl):? ?(?P<value>[0-9]{1,3})(?![\w.])", re.IGNORECASE)
_BRACKETED = re.compile(r"\((?P<value>[^()]*)\)")
_LEAD = re.compile(r"^(?::|to |for |as ) ?", re.IGNORECASE)
_SELF = re.compile(r"me|(?:my|him|her|it|them)self", re.IGNORECASE)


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
        names.matches(clause.bare, own)
        or _own_at_start(world, actor, clause.bare)
        or any(names.is_slip(clause.bare, name) for name, _ in own)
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
        first = clauses.pop(0)
        name, rest = _own_at_start(world, actor, first.bare) or (first.bare, "")
        clauses[:0] = [Clause("", rest, is_name=False, holds_name=first.holds_name)] if rest else []
    if not name:
        raise Refusal(f"Say what to use, as in {code('use Stealth')} or {code('cast Heal on Wren')}.")
    targets, link = [], ""
    for clause in clauses:
        link = clause.link or link
        if _SELF.fullmatch(clause.text):
            targets.append(actor.name)
        elif link in AIMS or sentence.names_exactly(clause.text) or _is_aimed_at(world, actor, name, clause.text):
            targets.append(clause.text)
        else:
            option.append(_LEAD.sub("", clause.text))
    if targets and reading.request.targets:
        raise Refusal("The target is named twice. Leave against out, or name it only there.")
    sentence.give(ability=name, option=" ".join(filter(None, option)))
    sentence.give(targets=", ".join(targets) or reading.request.targets)


def starts_with_own(world: World, actor: Actor, text: str) -> bool:
    """With the name of something that the actor can use, or a part of one."""
    return bool(names.matches(without_owner(text).split()[0], ((name, name) for name in usable(world, actor))))


def _own_at_start(world: World, actor: Actor, text: str) -> tuple[str, str] | None:
    """`bardic insp` and `wren`: a part of a name, and then someone."""
    own, said = [(name, name) for name in usable(world, actor)], text.split()
    for count in range(len(said), 0, -1):
        head, rest = " ".join(said[:count]), " ".join(said[count:])
        if found := names.matches(head, own):
            return (head, rest) if _is_aimed_at(world, actor, found[0][0], rest) else None
    return None


def _is_aimed_at(world: World, actor: Actor, name: str, text: str) -> bool:
    """A part of a name, or a group. After what has no target, as in `Shapeshift bear`, it is rather an option."""
    found = names.matches(name, ((own, own) for own in usable(world, actor)))
    ability = world.content.abilities.get(found[0][0] if found else name)
    if not text or (ability and all(mode.target == "self" for mode in (ability, *ability.modes.values()))):
        return False
    named = [(one, one) for one, _ in world.nameable(text)]
    is_group = groups.by_number(text, named) or groups.all_or_range(text, named) or groups.plural_of(text, named)
    return bool(is_group or names.fold(without_owner(text)) == PARTY or mentions.whom(world, text, named, partly=True))


def _sentence(world: World, actor: Actor, text: str, reading: Reading) -> Sentence:
    return Sentence(world, actor, text, reading, [*usable(world, actor), *attacks.abilities(world, actor)])
