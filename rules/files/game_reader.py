"""Building a game from its file. Only the keys that a person would write by hand are needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import ConfigDict, Field, create_model

from rules.actors.protocol import Sheets
from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.model import LARGEST_NUMBER, Count, Model, Name, Prose
from rules.campaign import money
from rules.content.checking import bounds, pack_checks
from rules.fights.order import AFTER, BEFORE, FOES, order_of
from rules.fights.turns import MOST_COMBATANTS
from rules.files import pack_files, sheet_files
from rules.files.record_kinds import KINDS
from rules.files.sheet_files import PLACE_KEYS, FileId, Ids, StateFile
from rules.files.uploads import LARGEST_INTEGER, keyed
from rules.state.actors import MOST_LOANS, Actor, Character, Coming, Npc
from rules.state.game import MOST_FIGHTS, MOST_GMS, MOST_MACROS, Fight, Game, Seat, Settings
from rules.state.world import MOST_CHARACTERS, MOST_NPCS, Rulebook, World

Snowflake = Annotated[int, Field(ge=1, le=LARGEST_INTEGER)]
Object = dict[str, Any]


class Place(Model):
    """Where a character or an NPC stands in its game."""

    model_config = ConfigDict(extra="ignore")

    id: FileId | None = None
    owner: Snowflake | None = None
    lent_to: list[Snowflake] = Field([], max_length=MOST_LOANS)
    active_for: list[Snowflake] = Field([])  # an owner with none plays their first
    retired: bool = False
    levels_granted: Count = 0
    last_weapon: Prose = ""
    last_target: FileId | None = None
    facing: list[Coming] = Field([], max_length=10 * MOST_COMBATANTS)


class FightFile(Model):
    round: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] = 1
    up: Name | None = None
    groups: dict[Name, list[Name]]
    channel: Snowflake | None = None
    seats: dict[FileId, Seat] = Field({})
    left: dict[FileId, Seat] = Field({})
    launched: bool = False
    aims: dict[FileId, str] = Field({})
    further_aims: dict[FileId, Annotated[list[str], Field(max_length=10 * MOST_COMBATANTS)]] = Field({})
    aimed_moves: dict[FileId, Annotated[list[Prose], Field(max_length=10 * MOST_COMBATANTS)]] = Field({})
    owed: dict[FileId, Annotated[list[FileId], Field(max_length=10 * MOST_COMBATANTS)]] = Field({})


class LogFile(Model):
    format: object = None
    log: list[Object] = Field([])


class _FixedKeys(LogFile):
    system: Name | None = None
    name: Name | None = None
    gms: list[Snowflake] = Field([], max_length=MOST_GMS)
    settings: Settings = Settings()
    clock: Annotated[int, Field(ge=0, le=10**15)] = 0
    trackers: dict[Name, Count] = Field({}, max_length=pack_files.MOST_ENTRIES)
    macros: dict[Name, Prose] = Field({}, max_length=MOST_MACROS)
    packs: list[Object] = Field([], max_length=pack_checks.MOST_PACKS)
    characters: list[Object] = Field([], max_length=MOST_CHARACTERS)
    npcs: list[Annotated[Object, sheet_files.AS_OBJECT]] = Field([], max_length=MOST_NPCS)
    stash: sheet_files.GoodsFile = sheet_files.GoodsFile()
    fights: list[FightFile] = Field([], max_length=MOST_FIGHTS)


_LISTS: dict[str, Any] = {kind.key: (list[Object], Field([], max_length=kind.most)) for kind in KINDS}
if TYPE_CHECKING:
    GameFile = _FixedKeys
else:
    GameFile = create_model("GameFile", __base__=_FixedKeys, __module__=__name__, **_LISTS)


def parse(data: Object) -> GameFile:
    if not data.keys() & {"characters", "npcs", "fights", "packs"}:
        raise Refusal("That is not a file from /game export. For one character, use /character import.")
    with within("That file does not fit", bounds.keys_of(GameFile)):
        return GameFile.model_validate(data)


def system_of(file: GameFile, systems: Mapping[str, Rulebook], default: Rulebook) -> Rulebook:
    named = ((name, system) for system in systems.values() for name in (system.key, system.title))
    return names.find(file.system, named, "system") if file.system else default


def read(world: World, file: GameFile, system: Rulebook, homes: list[int | None]) -> None:
    """Fill an empty world. `homes` holds each fight's channel; one with none is left out."""
    game = Game(name=file.name or system.title, system=system.key, settings=file.settings.model_copy())
    game.clock, game.macros = file.clock, dict(file.macros)
    game.trackers = {id: points for id, points in file.trackers.items() if points}
    world.records.put("game", game)
    world.by_gm = True  # the file names hidden NPCs too
    _read_packs(world, file.packs)
    ids = _read_actors(world, file)
    if file.stash.money or file.stash.gear:
        with within("The stash"):
            sheet_files.read_goods(world, money.open_stash(world), file.stash)
    for number, (stated, channel) in enumerate(zip(file.fights, homes, strict=True), 1):
        with within(f"Fight {number}"):
            fight = _fight(world, stated, ids)
        if channel:
            fight.channel = channel
            world.records.put(f"fight:{channel}", fight)
    for kind in KINDS:
        for number, data in enumerate(getattr(file, kind.key), 1):
            with within(f"{kind.noun} {number}", kind.model.model_fields):
                kind.read(world, data, ids)
    with within("That file does not fit"):
        world.records.checkpoint()


def _read_packs(world: World, packs: list[Object]) -> None:
    for number, data in enumerate(packs, 1):
        with within(f"Pack {number}"):
            pack = pack_files.read(data)
            if pack_files.put(world, pack)[0]:
                raise Refusal(f"two packs are called {pack.name}.")
    with within("The packs"):
        pack_files.adopt(world, list(pack_files.packs_of(world).values()))
    world.records.checkpoint()  # `world.content` now holds them


def _read_actors(world: World, file: GameFile) -> Ids:
    """Gives each one's id in the game by its id in the file."""
    found: list[tuple[Place, Actor]] = []
    for noun, reader, listed in (("Character", sheet_files.read_linked, file.characters), ("NPC", _npc, file.npcs)):
        for number, data in enumerate(listed, 1):
            with within(f"{noun} {number} ({str(data.get('name', 'no name'))[:50]})"):
                found.append((Place.model_validate(keyed(data)), reader(world, data)))
    ids: dict[str, str] = {}
    taken = world.taken_names()
    # Ties in a turn list go to whoever was made first.
    for place, actor in sorted(found, key=lambda pair: int(pair[0].id or LARGEST_INTEGER)):
        if names.spelling(actor.name) in taken:
            raise Refusal(f"The name {actor.name} is used twice, or is reserved. Change one.")
        if place.id in ids:
            raise Refusal(f"{actor.name} has the id {place.id}, and so has someone else. Leave the id out of a copy.")
        taken.add(names.spelling(actor.name))
        world.add(actor)
        if place.id:
            ids[place.id] = actor.id
    for place, actor in found:
        _settle_in(world, actor, place, ids)
    return ids


def _npc(world: World, data: Object) -> Npc:
    file = StateFile.model_validate({key: value for key, value in keyed(data).items() if key not in PLACE_KEYS})
    own = file.model_extra or {}
    npc = Npc.model_validate(own | {"name": file.name, "recent": {}})
    if file.hp is None:
        npc.max_hp = Sheets.of(world).new_npc(world, npc.name, npc.diff).max_hp
    sheet_files.read_state(world, npc, file)
    return npc


def _settle_in(world: World, actor: Actor, place: Place, ids: Ids) -> None:
    actor.owner = place.owner
    actor.recent.weapon, actor.recent.target = place.last_weapon, ids.get(place.last_target or "")
    for effect in actor.effects.values():
        sheet_files.relink(effect, ids)
    coming = [Coming(foe=ids.get(one.foe, ""), move=one.move) for one in place.facing]
    actor.facing = [one for one in coming if isinstance(world.actor(one.foe), Npc)]
    if isinstance(actor, Npc):
        actor.summoner = ids.get(actor.summoner or "")
    elif isinstance(actor, Character):
        actor.lent_to = list(dict.fromkeys(place.lent_to))
        actor.retired, actor.levels_granted = place.retired, place.levels_granted
        for user in [] if actor.retired else actor.players:
            if user in place.active_for:
                world.game.active[user] = actor.id
            elif user == actor.owner:
                world.game.active.setdefault(user, actor.id)


def _fight(world: World, file: FightFile, ids: Ids) -> Fight:
    """`groups` says who is in it and where. `seats` only adds what they have done."""
    fight = Fight(id=world.new_id(), channel=0, round=file.round)
    seats = _seats(file.seats, ids)
    by_turns = not order_of(world).rerolls
    keys: dict[str, str] = {} if by_turns else {group: group for group in (BEFORE, FOES, AFTER)}
    for title, members in file.groups.items():
        for actor in map(world.find, members):
            if actor.id in fight.seats or world.fight_of(actor):
                raise Refusal(f"{actor.name} is listed twice, here or in another fight.")
            seat = fight.seats[actor.id] = seats.get(actor.id, Seat()).model_copy()
            seat.group = keys.setdefault(title, actor.id) if by_turns else names.pick(title, keys, "group")
    if len(fight.seats) > MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    fight.seats = dict(sorted(fight.seats.items(), key=lambda pair: int(pair[0])))
    if by_turns:
        _order_turns(fight, list(keys.values()))
    if file.up:
        fight.up = names.find(file.up, keys.items(), "group")
    elif "up" not in file.model_fields_set:
        fight.up = next(iter(order_of(world).groups(world, fight)), "")
    fight.left = {id: seat for id, seat in _seats(file.left, ids).items() if id not in fight.seats}
    _read_attacks(fight, file, {id: own for id, own in ids.items() if own in fight.seats})
    return fight


def _seats(stated: dict[str, Seat], ids: Ids) -> dict[str, Seat]:
    return {
        ids[id]: seat.model_copy(update={"owes": [ids[foe] for foe in seat.owes if foe in ids]})
        for id, seat in stated.items()
        if id in ids
    }


def _order_turns(fight: Fight, groups: list[str]) -> None:
    """Totals decide, since tools reorder an object's keys. With none at all, the groups act as listed."""
    totals = {group: fight.seats[group].total for group in groups}
    if all(total is None for total in totals.values()):
        totals = {group: len(groups) - place for place, group in enumerate(groups)}
    for seat in fight.seats.values():
        seat.total = totals[seat.group] or 0


def _read_attacks(fight: Fight, file: FightFile, seated: Ids) -> None:
    fight.aims = {seated[foe]: seated.get(victim, "") for foe, victim in file.aims.items() if foe in seated}
    for foe, victims in file.further_aims.items():
        if foe in seated:
            fight.further_aims[seated[foe]] = [seated.get(victim, "") for victim in victims]
    fight.aimed_moves = {seated[foe]: aimed for foe, aimed in file.aimed_moves.items() if foe in seated}
    fight.launched = file.launched and fight.up != BEFORE
    for victim, foes in file.owed.items():
        if victim in seated and (attackers := [seated[foe] for foe in foes if foe in seated]):
            fight.owed[seated[victim]] = attackers
