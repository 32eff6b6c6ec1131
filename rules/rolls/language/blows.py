"""`shoot the ogre`: an attack whose verb says what kind of weapon it is made with."""

import re

from rules.actors import gear
from rules.base.errors import Refusal
from rules.base.text import code, shortened
from rules.content.parts import Form
from rules.rolls.language.said_options import offered
from rules.state.actors import Actor, Npc
from rules.state.requests import Request
from rules.state.world import World

# With the form of the weapon that each means, if it says.
VERBS: dict[str, Form | None] = {
    **dict.fromkeys(("shoot", "shoot at", "fire at", "fire on"), "ranged"),
    **dict.fromkeys(("stab", "stab at", "slash", "slash at", "swing at", "hack at", "lunge at"), "melee"),
    **dict.fromkeys(("hit", "strike", "strike at", "smite", "slay", "kill")),
    **dict.fromkeys(("punch", "kick", "headbutt"), "unarmed"),
}


def split(deed: str) -> tuple[str, str]:
    """The verb, and what follows it. With no such verb, the first is empty."""
    found = re.fullmatch(r"([a-z]+)( at| on)? (.+)", deed, re.IGNORECASE)
    if not found:
        return "", deed
    word, link = found[1].lower(), (found[2] or "").lower()
    verbs = (stem + link for stem in (word, word.removesuffix("s"), word.removesuffix("es")))
    return next((verb for verb in verbs if verb in VERBS), ""), found[3]


def arm(world: World, actor: Actor, verb: str, request: Request) -> None:
    """The usual weapon could be a bow for a stab, so it takes one that fits: the last used, or the first carried."""
    form = VERBS[verb]
    if request.weapon or form is None or isinstance(actor, Npc):
        return
    carried = [item for item in actor.gear.values() if gear.can_attack_with(world, item)]
    fitting = [gear.title(item) for item in carried if gear.form_of(world, item) == form]
    fitting.sort(key=lambda name: name != actor.recent.weapon)
    listed = offered(world, actor, "weapon", "attack")
    fitting += [name for name in (verb, form) if name in listed]
    if not fitting:
        attack = code(f"attack {shortened(request.targets, 60)} with …")
        raise Refusal(f"{actor.name} carries no weapon for that. To name one, write {attack}.")
    request.weapon = fitting[0]
