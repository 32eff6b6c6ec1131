"""A whole game as JSON. `game_reader` reads it back.

Characters and NPCs are numbered afresh from 1, so that the same game always gives the same file. Discord's ids
are written as text, because many JSON tools round such long numbers.
"""

from typing import Any

from rules.actors import trackers
from rules.base.text import plain
from rules.fights.order import order_of
from rules.files import pack_files, sheet_files
from rules.files.sheet_files import NOBODY, Ids
from rules.rolls import projects
from rules.state.actors import Actor, Character, Npc
from rules.state.game import Fight
from rules.state.scenes import Scene
from rules.state.world import World


def write(world: World) -> dict[str, Any]:
    game, characters = world.game, world.records.each("character", Character)
    in_order = sorted((actor.id for actor in (*characters, *world.npcs)), key=int)
    ids = {id: str(number) for number, id in enumerate(in_order, 1)}
    # A crew's tracker is on every sheet, and a second copy would overrule an edit there.
    on_sheets = {tracker.id for tracker in world.content.trackers if characters and trackers.shared(world, tracker)}
    return {
        "system": game.system,
        "name": game.name,
        "settings": game.settings.model_dump(),
        "clock": game.clock,
        "trackers": {id: points for id, points in game.trackers.items() if id not in on_sheets},
        "macros": game.macros,
        "packs": [pack_files.write(pack) for pack in pack_files.packs_of(world).values()],
        "characters": [_character(world, character, ids) for character in characters],
        "npcs": [_npc(world, npc, ids) for npc in world.npcs],
        "fights": [_fight(world, fight, ids) for fight in world.fights],
        "projects": [project.model_dump(mode="json", exclude={"id"}) for project in projects.each(world)],
        "scenes": [_scene(scene, ids) for scene in world.records.each("scene", Scene)],
    }


def relinked(scene: Scene, ids: Ids) -> Scene:
    """A copy with its ids swapped for others, and without what belongs to its last card."""
    scene = scene.model_copy(deep=True, update={"id": "", "step": 0, "told": [], "fixes": []})
    if search := scene.investigation:
        search.actor, search.roll.detail = ids.get(search.actor, NOBODY), plain(search.roll.detail)
        for modifier in search.roll.modifiers:
            modifier.spends = None
    if duel := scene.duel:
        duel.attacker, duel.defender = ids.get(duel.attacker, NOBODY), ids.get(duel.defender, NOBODY)
        duel.suffered = {ids[id]: outcomes for id, outcomes in duel.suffered.items() if id in ids}
    return scene


def _scene(scene: Scene, ids: Ids) -> dict[str, Any]:
    return relinked(scene, ids).model_dump(mode="json", exclude_defaults=True)


def _place(actor: Actor, ids: Ids) -> dict[str, Any]:
    return {
        "id": ids[actor.id],
        "owner": actor.owner and str(actor.owner),
        "last_weapon": actor.recent.weapon,
        "last_target": ids.get(actor.recent.target or ""),
    }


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
    own["summoner"] = ids.get(npc.summoner or "")
    return own | sheet_files.write_state(world, npc, ids) | _place(npc, ids)


def _fight(world: World, fight: Fight, ids: Ids) -> dict[str, Any]:
    order = order_of(world)
    groups = order.groups(world, fight)
    keys = {key: key if order.rerolls else members[0].name for key, members in groups.items()}
    return {
        "round": fight.round,
        "up": keys.get(fight.up),
        "groups": {keys[key]: [actor.name for actor in members] for key, members in groups.items()},
        "channel": str(fight.channel),
        "seats": {ids[id]: seat.model_dump(mode="json", exclude={"group"}) for id, seat in fight.seats.items()},
        "launched": fight.launched,
        "aims": {ids[foe]: ids.get(victim, "") for foe, victim in fight.aims.items() if foe in ids},
        "owed": {
            ids[victim]: [ids[foe] for foe in foes if foe in ids]
            for victim, foes in fight.owed.items()
            if victim in ids
        },
    }
