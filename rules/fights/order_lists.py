"""Reading the GM's orders for the foes: `Dragon: Fire Breath > party, Ogre > Robin Hood + Wren`."""

import re

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import shortened
from rules.content.moves import Move
from rules.fights import foes, moves
from rules.fights.order import in_sight, seated
from rules.state.actors import Actor, Npc
from rules.state.game import Fight
from rules.state.world import PARTY, World

Listed = list[tuple[Move | None, list[Actor]]]
PLAIN = "attack"
_ARROW = re.compile(r"-?>|→")
_NOBODY = ("none", "nobody")
_EVERYONE = ("all", "everyone", "everybody")


def read(world: World, fight: Fight, typed: str) -> list[tuple[Npc, Listed]]:
    """Each foe that is named, with its orders. `Goblin` means them all, and `nobody` holds a foe back."""
    if not typed:
        return []
    here = seated(world, fight)
    opposition = [actor for actor in here if isinstance(actor, Npc) and actor.foe]
    malformed = Refusal(
        f"“{shortened(typed, 60)}” is not a list of attacks. "
        "Write it like Dragon: Fire Breath > party, Ogre > Robin Hood + Wren."
    )
    alone: dict[str, Listed] = {}
    in_bands: dict[str, Listed] = {}
    first, *after_arrows = _ARROW.split(typed.replace(";", ","))
    attackers, *move = _divided(first, ":", here)
    for stretch in after_arrows:  # the victims, and then the next attackers and their move
        listing, *next_move = _divided(stretch, ":", here)
        *earlier, last = _divided(listing, "+", here)
        pieces = foes.entries(last.strip(), here)
        if not (pieces and names.split(attackers) and all(map(str.strip, earlier))):
            raise malformed
        meant = foes.named(attackers.strip(), opposition, "foe in this fight")
        victims = _victims(world, [*earlier, pieces[0]], here)
        for foe in meant:
            # A foe that is named by itself leaves the orders of its band.
            orders = (in_bands if meant[1:] else alone).setdefault(foe.id, [])
            orders.append((_move(foe, ":".join(move).strip()), victims))
        attackers, move = ", ".join(pieces[1:]), next_move
    if names.split(attackers) or move:
        raise malformed
    listed = in_bands | alone
    return [(foe, listed[foe.id]) for foe in opposition if foe.id in listed]


def _divided(text: str, mark: str, here: list[Actor]) -> list[str]:
    """At each mark that is no part of someone's name."""
    whole = [re.escape(actor.name) for actor in here if mark in actor.name]
    found = re.finditer("|".join([*whole, f"({re.escape(mark)})"]), text, re.IGNORECASE)
    cuts = [match.start() for match in found if match[1]]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _move(foe: Npc, typed: str) -> Move | None:
    if not typed or (names.fold(typed) == PLAIN and not moves.named(foe, typed)):
        return None
    return moves.find(foe, typed)


def _victims(world: World, listed: list[str], here: list[Actor]) -> list[Actor]:
    by_name = [(actor.name, actor) for actor in here]
    standing = [actor for actor in in_sight(here) if not (actor.down or actor.absent)]
    found: list[Actor] = []
    for typed in map(str.strip, listed):
        if names.fold(typed) in _NOBODY:
            continue
        if one := names.exactly(typed, by_name):
            found.append(one)
        elif names.fold(typed) in _EVERYONE:
            found += [actor for actor in standing if not actor.foe]
        elif names.words(names.without_article(typed))[:1] == (PARTY,):
            found += [actor for actor in world.find_all(typed) if actor in standing]
        else:
            found += foes.named(typed, here, "combatant")
    return list({actor.id: actor for actor in found}.values())


def written(foe: Npc, move: Move | None, victims: list[Actor]) -> str:
    """As `read` takes it."""
    whom = " + ".join(victim.name for victim in victims) or _NOBODY[-1]
    return f"{foe.name}{f': {move.name}' if move else ''} > {whom}"
