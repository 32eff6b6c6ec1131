"""Whom the foes attack: the bot's proposal, and the GM's changes to it."""

import re
from itertools import cycle

from rules.actors import effects
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import counted, shortened
from rules.content.parts import Extra, State
from rules.fights import foes, turns
from rules.fights.order import in_sight, seated
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect
from rules.state.game import Fight
from rules.state.world import World

_ARROW = re.compile(r"-?>|→")
_NOBODY = ("none", "nobody")


def read(world: World, fight: Fight, typed: str) -> None:
    """`Ogre > Robin Hood, Goblin 1 > Wren`. A foe may be listed once for each of its attacks.

    `Goblin` means them all, and `nobody` holds a foe back.
    """
    if not typed:
        return
    here = seated(world, fight)
    opposition = [actor for actor in here if actor.foe]
    malformed = Refusal(
        f"“{shortened(typed, 60)}” is not a list of attacks. Write it like Ogre > Robin Hood, Goblin 1 > Wren."
    )
    alone: dict[str, list[str]] = {}
    in_bands: dict[str, list[str]] = {}
    attackers, *after_arrows = _ARROW.split(typed.replace(";", ","))
    for stretch in after_arrows:  # a victim, and then the next attackers
        pieces = foes.entries(stretch, here)
        if not (pieces and names.split(attackers)):
            raise malformed
        meant = foes.named(attackers, opposition, "foe in this fight")
        victim = _victim(meant, pieces[0], here)
        for foe in meant:
            # A foe that is named by itself leaves the orders of its band.
            (in_bands if meant[1:] else alone).setdefault(foe.id, []).append(victim)
        attackers = ", ".join(pieces[1:])
    if names.split(attackers):
        raise malformed
    for id, victims in (in_bands | alone).items():
        foe = world.present(id)
        if len(victims) > max(left := attacks_left(fight, foe), 1):
            raise Refusal(f"{foe.name} has {counted(left, 'attack')} to make, and is listed {len(victims)} times.")
        fight.aims[id], *fight.further_aims[id] = victims


def _victim(attackers: list[Actor], typed: str, here: list[Actor]) -> str:
    """Their id, or nothing for nobody."""
    if names.fold(typed) in _NOBODY:
        return ""
    victim = names.find(typed, ((actor.name, actor) for actor in here), "combatant")
    if victim in attackers:
        raise Refusal(f"{victim.name} cannot be their own target.")
    if victim.concealed:
        raise Refusal(f"{victim.name} is hidden, and the attack would be in the open. Use /npc reveal first.")
    return victim.id


def attacks_left(fight: Fight, foe: Actor) -> int:
    """Any that the GM has made for it by hand this round are spent."""
    round, made = fight.seats[foe.id].acts
    extra = sum(part.attacks + part.actions for _, part in effects.parts(foe, Extra))
    return max((foe.attacks if isinstance(foe, Npc) else 1) + extra - (made if round == fight.round else 0), 0)


def volley(world: World, fight: Fight, foe: Npc, first: Actor | None) -> list[Actor]:
    """The victim of each attack that it has left. Those beyond the GM's list go to the last one on it."""
    victims = [first, *map(world.actor, fight.further_aims.get(foe.id, []))]
    count = attacks_left(fight, foe)
    return [victim for victim in (victims + victims[-1:] * count)[:count] if victim]


def ready(world: World, fight: Fight) -> list[Npc]:
    """The foes who still have a turn to take this round."""
    opposition = [actor for actor in seated(world, fight) if isinstance(actor, Npc) and actor.foe]
    return [foe for foe in opposition if turns.able(foe) and fight.seats[foe.id].done != fight.round]


def struggle(fight: Fight, foe: Npc) -> Effect | None:
    """A foe that is held fast spends its action on getting loose, unless the GM has other plans for it."""
    if foe.id in fight.aims or not effects.flagged(foe, "cannot_dodge"):
        return None
    return effects.flagged(foe, "held")


def proposed(world: World, fight: Fight) -> dict[str, Actor]:
    """By foe, the GM's target or else the next of the party in turn."""
    standing = [actor for actor in in_sight(seated(world, fight)) if not actor.foe and not actor.down]
    party = [actor for actor in standing if not isinstance(actor, Npc)] or standing
    shift = (fight.round - 1) % len(party) if party else 0
    in_turn = cycle(party[shift:] + party[:shift])
    victims = {}
    for foe in sorted(ready(world, fight), key=lambda foe: foe.hidden):  # so that it moves no target on the board
        friends = {effect.source for effect, state in effects.parts(foe, State) if "friendly" in state.flags}
        # Every foe takes its place in the rota, so that changing one target moves no other.
        victim = next((one for one in (next(in_turn) for _ in party) if one.id not in friends), None)
        if foe.id in fight.aims:
            victim = world.actor(fight.aims[foe.id])
        if victim and not struggle(fight, foe):
            victims[foe.id] = victim
    return victims
