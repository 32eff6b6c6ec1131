"""`attack the ogre with my longbow and Strike to Kill`."""

import re
from typing import Literal

from rules.actors import gear, item_names
from rules.base import names
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.text import code, shortened
from rules.content.parts import Modify
from rules.rolls.language import wording
from rules.rolls.language.said_options import offered
from rules.rolls.language.sentences import AIMS, MEANS, Clause, Reading, Sentence
from rules.state.actors import Actor
from rules.state.world import World

Slot = Literal["targets", "weapon", "ability"]

RANGE = re.compile(r"\b(?:(?:at|from) (?=\w+ range\b)|range: ?)(?P<value>shooting|normal)(?: range)?\b", re.IGNORECASE)
_ARMOR_CLASS = re.compile(r"\b(?:(?:vs\.?|versus|against) )?ac:? ?(?P<value>[0-9]{1,6})(?![\w.])", re.IGNORECASE)
_SPOT = re.compile(
    r"\b(?P<value>from behind|(?:in|through|across) (?:the|his|her|its|their) "
    r"(?:back|head|face|eye|neck|throat|chest|heart|gut|belly|side|shoulder|arm|hand|leg|knee|foot)s?)(?![\w'’-])",
    re.IGNORECASE,
)
_NOTHING_MORE = ("it", "him", "her", "them", "again", "roll")  # as in `attack it`, which is the usual target
_LIKE_A_NAME = 80  # out of 100


def read(world: World, actor: Actor, text: str, reading: Reading) -> None:
    known = [*offered(world, actor, "weapon", "attack"), *abilities(world, actor)]
    sentence = Sentence(world, actor, text, reading, known)
    if armor_class := sentence.take(_ARMOR_CLASS):
        if reading.request.tn not in ("", armor_class):
            raise Refusal(
                f"The words say {armor_class}, and the tn option says {reading.request.tn}. Give one of them."
            )
        sentence.give(tn=armor_class)
    take_range(sentence)
    if spot := sentence.take(_SPOT):
        reading.remarks.append(f"Not counted: “{spot}”. If the GM gives a bonus for it, add that with Fix.")
    sentence.take_options(wording.OF_ANY_ROLL | wording.TARGET | {"damage"})
    said: dict[Slot, list[Clause]] = {"targets": [], "weapon": [], "ability": []}
    link = ""
    for clause in sentence.clauses():
        link = clause.link or link
        if clause.is_name or names.fold(clause.text) not in _NOTHING_MORE:
            said[_slot(sentence, clause, link)].append(clause)
    for one, other, *_ in (said[slot] for slot in ("weapon", "ability") if said[slot][1:]):
        raise Refusal(f"“{one.bare}” and “{other.bare}” do not fit one attack. Give one weapon and one ability.")
    sentence.give(**{slot: said[slot][0].bare for slot in ("weapon", "ability") if said[slot]})
    if reading.request.ability:
        world.require(Feature.ABILITIES)
    aim(sentence, said["targets"])


def take_range(sentence: Sentence) -> None:
    if band := sentence.take(RANGE):
        sentence.world.require(Feature.RANGE_BANDS)
        sentence.give(range=band.lower())


def aim(sentence: Sentence, targets: list[Clause]) -> None:
    """With a number to reach, the target may be someone whom the bot does not track."""
    request, typed = sentence.reading.request, ", ".join(clause.text for clause in targets)
    if not targets:
        return
    if request.targets:
        raise Refusal("The target is named twice. Leave against out, or name it only there.")
    has_number = request.tn or request.diff is not None
    if has_number and not targets[1:] and _is_stranger(sentence, targets[0]):
        sentence.reading.remarks.append(f"“{shortened(typed, 60)}” is nobody whom the bot tracks.")
    else:
        sentence.give(targets=typed)


def _is_stranger(sentence: Sentence, clause: Clause) -> bool:
    """Words that hold a name, a weapon or a number are no such thing."""
    if clause.holds_name or re.search(r"[0-9]", clause.text) or sentence.names_someone(clause.text):
        return False
    known = [name for name, _ in sentence.world.nameable(clause.text)]
    return not names.nearest(clause.bare, known, cutoff=_LIKE_A_NAME)


def abilities(world: World, actor: Actor) -> list[str]:
    """The actor's own, and then the book's."""
    return [*offered(world, actor, "ability", "use"), *(name for name, _ in world.content.abilities.named)]


def is_aid(world: World, typed: str) -> bool:
    """Whether it is an ability that adds to an attack roll, and leaves the action free for it."""
    ability = world.content.abilities.get(typed)
    parts = ability.effects if ability and not ability.action else []
    return any(isinstance(part, Modify) and "attack" in part.on for part in parts)


def is_weapon(world: World, actor: Actor, typed: str) -> bool:
    """By its whole name, or as the kind of one that is carried."""
    listed = ((name, name) for name in offered(world, actor, "weapon", "attack"))
    if names.exactly(typed, listed) or world.content.weapons.get(typed):
        return True
    carried = [item for item in actor.gear.values() if gear.can_attack_with(world, item)]
    bare = item_names.without_bonus(typed)[0]
    return any(names.fold(bare) == names.fold(item.name) or item_names.is_a(item.name, bare) for item in carried)


def _slot(sentence: Sentence, clause: Clause, link: str) -> Slot:
    """Its own link decides. With none, a whole name does, and then the link before it."""
    world, actor, typed = sentence.world, sentence.actor, clause.bare
    if clause.link in AIMS:
        return "targets"
    whole, begun = _means(world, actor, typed)
    if sentence.names_exactly(clause.text) and not (whole and link in MEANS):
        if clause.link in MEANS:
            raise Refusal(f"“{typed}” is no weapon or ability. For a target, write {code(f'attack {typed}')}.")
        return "targets"
    if link in MEANS:
        if not (whole or begun) and (near := names.matches(typed, world.content.weapons.named)):  # `rock`, `rocket`
            raise Refusal(f"{actor.name} carries no “{typed}”. For a weapon such as {near[0][0]}, give its whole name.")
        return whole or begun or "weapon"
    someone = sentence.names_someone(clause.text)
    if whole and someone:
        ways = f"{code(f'attack with {typed}')}, or the target's whole name"
        raise Refusal(f"“{typed}” could be what you attack, or what you attack with. Write {ways}.")
    return "targets" if someone or typed != clause.text.removeprefix("my ") else whole or begun or "targets"


def _means(world: World, actor: Actor, typed: str) -> tuple[Slot | None, Slot | None]:
    """What it is the whole name of, and what it is a part of the name of."""
    own = offered(world, actor, "ability", "use")
    carried = [item.name for item in gear.weapons(actor)]
    is_ability = names.exactly(typed, ((name, name) for name in own)) or world.content.abilities.get(typed)
    if names.exactly(typed, ((name, name) for name in carried)):
        return "weapon", None
    if is_ability or is_weapon(world, actor, typed):
        return "ability" if is_ability else "weapon", None
    weapons = [name for name, _ in names.matches(typed, ((name, name) for name in carried))]
    aids = [name for name, _ in names.matches(typed, ((name, name) for name in own))]
    if weapons and aids:
        raise Refusal(f"“{typed}” could mean {weapons[0]} or {aids[0]}. Type more of the name.")
    slipped = any(names.is_slip(typed, name) for name in own)
    return None, "ability" if aids or slipped else "weapon" if weapons else None
