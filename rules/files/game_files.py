"""A whole game as JSON. `game_reader` reads it back.

Characters and NPCs are numbered afresh from 1, so that the same game always gives the same file. Discord's ids
are written as text, because many JSON tools round such long numbers.
"""

from typing import Any

from rules.actors import trackers
from rules.campaign import money
from rules.fights.order import order_of
from rules.files import pack_files, sheet_files
from rules.files.record_kinds import KINDS
from rules.files.sheet_files import Ids
from rules.state.actors import Actor, Character, Npc
from rules.state.game import Fight, Seat
from rules.state.world import World


def write(world: World) -> dict[str, Any]:
    game, characters = world.game, world.records.each("character", Character)
    in_order = sorted((actor.id for actor in (*characters, *world.npcs)), key=int)
    ids = {id: str(number) for number, id in enumerate(in_order, 1)}
    # A crew's tracker is on every sheet, and a second copy would overrule an edit there.
    on_sheets = {
        tracker.id for tracker in world.content.trackers.in_force if characters and trackers.shared(world, tracker)
    }
    return {
        "system": game.system,
        "name": game.name,
        "gms": [str(gm) for gm in game.gms],
        "settings": game.settings.model_dump(),
        "clock": game.clock,
        "trackers": {id: points for id, points in game.trackers.items() if id not in on_sheets},
        "macros": game.macros,
        "packs": [pack_files.write(pack) for pack in pack_files.packs_of(world).values()],
        "characters": [_character(world, character, ids) for character in characters],
        "npcs": [_npc(world, npc, ids) for npc in world.npcs],
        "stash": sheet_files.write_goods(world, money.stash(world)),
        "fights": [_fight(world, fight, ids) for fight in world.fights],
    } | {kind.key: kind.write(world, ids) for kind in KINDS}


def _place(actor: Actor, ids: Ids) -> dict[str, Any]:
    facing = [
        {"foe": ids[one.foe], "move": one.move.model_dump(mode="json", exclude_defaults=True)}
        for one in actor.facing
        if one.foe in ids
    ]
    return {
        "id": ids[actor.id],
        "owner": actor.owner and str(actor.owner),
        "last_weapon": actor.recent.weapon,
        "last_target": ids.get(actor.recent.target or ""),
    } | ({"facing": facing} if facing else {})


def _character(world: World, character: Character, ids: Ids) -> dict[str, Any]:
    standing = {
        "lent_to": [str(user) for user in character.lent_to],
        "active_for": sorted(str(user) for user, id in world.game.active.items() if id == character.id),
        "retired": character.retired,
        "levels_granted": character.levels_granted,
    }
    return sheet_files.write(world, character, ids) | _place(character, ids) | standing


def _npc(world: World, npc: Npc, ids: Ids) -> dict[str, Any]:
    own = npc.model_dump(mode="json", exclude=set(Actor.model_fields) - {"name"})
    own["moves"] = [move.model_dump(mode="json", exclude_defaults=True) for move in npc.moves]
    own |= {"hidden": npc.hidden, "notes": npc.notes}
    own["summoner"] = ids.get(npc.summoner or "")
    return own | sheet_files.write_state(world, npc, ids) | _place(npc, ids)


def _seat(seat: Seat, ids: Ids) -> dict[str, Any]:
    return seat.model_dump(mode="json", exclude={"group"}) | {"owes": [ids[foe] for foe in seat.owes if foe in ids]}


def _fight(world: World, fight: Fight, ids: Ids) -> dict[str, Any]:
    order = order_of(world)
    groups = order.groups(world, fight)
    keys = {key: key if order.rerolls else members[0].name for key, members in groups.items()}
    return {
        "round": fight.round,
        "up": keys.get(fight.up),
        "groups": {keys[key]: [actor.name for actor in members] for key, members in groups.items()},
        "channel": str(fight.channel),
        "seats": {ids[id]: _seat(seat, ids) for id, seat in fight.seats.items()},
        "left": {ids[id]: _seat(seat, ids) for id, seat in fight.left.items() if id in ids},
        "launched": fight.launched,
        "aims": {ids[foe]: ids.get(victim, "") for foe, victim in fight.aims.items() if foe in ids},
        "further_aims": {
            ids[foe]: [ids.get(victim, "") for victim in victims]
            for foe, victims in fight.further_aims.items()
            if foe in ids
        },
        "aimed_moves": {ids[foe]: names for foe, names in fight.aimed_moves.items() if foe in ids},
        "owed": {
            ids[victim]: [ids[foe] for foe in foes if foe in ids]
            for victim, foes in fight.owed.items()
            if victim in ids
        },
    }
