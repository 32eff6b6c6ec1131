"""`shoot the ogre`: an attack whose verb says what kind of weapon it is made with."""

import re

from rules.actors import gear
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import code, listed, shortened
from rules.rolls.language.sentences import Reading, Sentence, without_owner
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

# With the forms of the weapons that each may mean.
VERBS = {
    **dict.fromkeys(("shoot", "shoot at", "fire at", "fire on"), ("ranged",)),
    **dict.fromkeys(("stab", "stab at", "slash", "slash at", "swing at"), ("melee",)),
    **dict.fromkeys(("hit", "strike", "strike at"), ("melee", "ranged")),
    **dict.fromkeys(("punch", "kick"), ("unarmed",)),
}
_LONGEST_NAME = 5  # words


def split(actor: Actor, text: str) -> tuple[str, str]:
    """The verb, and what follows it. With no such verb, the first is empty."""
    subject = "|".join(map(re.escape, ("i", actor.name, actor.name.split()[0])))
    found = re.fullmatch(rf"(?:(?:{subject}) )?([a-z]+)( at| on)? (.+)", text, re.IGNORECASE)
    if not found:
        return "", text
    word, link = found[1].lower(), (found[2] or "").lower()
    verbs = (stem + link for stem in (word, word.removesuffix("s"), word.removesuffix("es")))
    return next((verb for verb in verbs if verb in VERBS), ""), found[3]


def target(world: World, actor: Actor, typed: str) -> str:
    """All of it, if that names someone, or else the whole name with which it starts. Empty if there is none."""
    if typed and Sentence(world, actor, typed, Reading(Request(kind="attack")), ()).names_someone(typed):
        return typed
    words = typed.split()
    starts = (" ".join(words[:end]) for end in range(min(len(words), _LONGEST_NAME), 0, -1))
    return next((one for one in starts if names.exactly(without_owner(one), world.nameable(one))), "")


def arm(world: World, actor: Actor, verb: str, request: Request) -> None:
    """The usual weapon could be a bow for a stab, so it takes the one that fits, or else has to be told."""
    if request.weapon:
        return
    fitting = [item.name for item in gear.weapons(actor) if gear.form_of(world, item) in VERBS[verb]]
    if len(fitting) != 1:
        attack = f"attack {shortened(request.targets, 60)}"
        ways = [f"{attack} with {name}" for name in fitting[:3]] or [attack]
        raise Refusal(f"That does not say which weapon. To attack, write {listed(map(code, ways), 'or')}.")
    request.weapon = fitting[0]
