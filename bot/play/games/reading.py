"""From an uploaded game to what is to be stored. It needs no database, so a child process can do it."""

import pickle
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, islice
from random import SystemRandom
from typing import Any

from bot.play.core.journal import Body
from bot.play.games.archives import HIGHEST_ENTRY, MOST_ACTIONS, Action
from bot.store import Entry
from rules import dice
from rules.base.card import Card
from rules.base.errors import Refusal, within
from rules.base.text import bold, counted, listed, mention
from rules.campaign import notes
from rules.content.checking import bounds
from rules.dice.errors import MOST_SIDES
from rules.files import bundles, game_reader, pack_files, uploads
from rules.files.game_reader import GameFile, LogFile
from rules.rolls.together import asks
from rules.state.actors import Character
from rules.state.game import MOST_GMS, Game, Meta
from rules.state.rolls import Roll
from rules.state.stored.records import Records
from rules.state.world import World
from rules.systems.registry import RULEBOOKS

PAGE = 500  # entries
_CITING = re.compile(r"Undid #[0-9]{1,10}(?:, #[0-9]{1,10})*:|#[0-9]{1,10} stands again:")


@dataclass(frozen=True)
class Site:
    """Where a file is to go, as it stood when the import began."""

    id: int  # 0: there is no game yet
    guild: int
    game: Game
    meta: Meta
    empty: bool
    size: int  # of its records
    user: int
    channel: int
    channels: set[int]  # all that lead to it
    guarded: set[int]  # the server's channels that are more private than this one


@dataclass
class Arrival:
    """A file that has passed every check."""

    records: dict[str, str]  # all but `meta`
    serial: int
    entries: int  # the last number in the log
    people: set[int]
    card: Card
    follow_ups: list[Card]
    log_size: int = 0
    _pages: list[bytes] = field(default_factory=list)  # packed, since a long log would fill the memory

    def add_page(self, entries: list[Entry]) -> None:
        self.entries = entries[-1].number
        self.log_size += sum(len(entry.summary) + len(entry.body) for entry in entries)
        self._pages.append(zlib.compress(pickle.dumps(entries), 1))

    def pages(self) -> Iterator[list[Entry]]:
        return (pickle.loads(zlib.decompress(page)) for page in self._pages)


def read(parts: Sequence[bytes], site: Site) -> Arrival:
    files = bundles.unpack(parts)
    file = game_reader.parse(uploads.read_json(next(files)))
    playing = RULEBOOKS[site.game.system]
    system = game_reader.system_of(file, RULEBOOKS, playing)
    if system is not playing and not site.empty:
        raise Refusal(
            f"That file is a game of {system.title}, and this one plays {playing.title}. "
            "Use /game end first, or /game start in another channel and import it there."
        )
    homes = _homes(file, site)
    serial = Meta(serial=site.meta.serial).model_dump_json()  # so that no old button reaches a new thing
    world = World(Records({"meta": serial}), dice.RandomSource(SystemRandom()), RULEBOOKS)
    game_reader.read(world, file, system, homes)
    gms = list(dict.fromkeys([*site.game.gms, site.user, *file.gms]))
    world.game.gms, world.game.home = gms[:MOST_GMS], site.game.home
    if site.game.gms and not file.name:
        world.game.name = site.game.name
    world.records.checkpoint()
    records = {key: text for key, text in world.records.snapshot().items() if key != "meta"}
    owners = (user for actor in (*world.records.each("character", Character), *world.npcs) for user in actor.players)
    people = {*world.game.gms, *owners, *(note.author for note in notes.each(world) if note.author)}
    card = _announcement(world, file, site, homes, gms[MOST_GMS:])
    arrival = Arrival(records, world.meta.serial, site.meta.entries, people, card, _calls(world))
    if site.empty:  # any other keeps its own log
        entries = _entries(chain(file.log, chain.from_iterable(map(_more_log, files))), site)
        while page := list(islice(entries, PAGE)):
            arrival.add_page(page)
    return arrival


def _homes(file: GameFile, site: Site) -> list[int | None]:
    """A fight keeps a channel that is this game's. One more can move here, unless its own is more private."""
    homes: list[int | None] = []
    for fight in file.fights:
        homes.append(fight.channel if fight.channel in site.channels and fight.channel not in homes else None)
    movable = [at for at, fight in enumerate(file.fights) if homes[at] is None and fight.channel not in site.guarded]
    if movable and site.channel not in homes:
        homes[movable[0]] = site.channel
    return homes


def _announcement(world: World, file: GameFile, site: Site, homes: list[int | None], left_out: list[int]) -> Card:
    card, gms = Card(tone="good"), world.game.gms
    sizes: dict[str, Sized] = {
        "character": file.characters,
        "NPC": [npc for npc in world.npcs if npc.known],
        "fight": world.fights,
        "homebrew pack": [pack for pack in pack_files.packs_of(world).values() if not pack.secret],
    }
    holdings = listed(counted(len(held), noun) for noun, held in sizes.items() if held)
    card.say(f"{bold(world.game.name)} is restored from a file{': ' if holdings else ''}{holdings}")
    role = "are the GMs" if gms[1:] else "is the GM"
    card.say(f"{listed(map(mention, gms))} {role} of this game of {world.system.title}.")
    if gms[1:]:
        card.note("/game gm with remove:True takes the role away.")
    if left_out:
        card.note(f"A game has at most {MOST_GMS} GMs, which leaves out {listed(map(mention, left_out))}.")
    if world.characters:
        card.note("Characters stay with their players. /character give hands one to someone else.")
    known = {actor.name for actor in world.actors if actor.known}
    for fight, home in zip(file.fights, homes, strict=True):
        if home is None and fight.channel in site.guarded:
            card.note("A fight from a private channel was left out. /game link there, then import again, keeps it.")
        elif home is None:
            fighters = listed((name for group in fight.groups.values() for name in group if name in known), most=6)
            card.note(
                f"The fight of {fighters} (round {fight.round}) has no channel here. "
                "They are all in the game: /init start in another channel takes it up."
            )
    return card


def _calls(world: World) -> list[Card]:
    """For the GM alone, since a call may have been made somewhere more private than here."""
    card = Card(title="Still waiting for rolls", private=True)
    for number, ask in enumerate(world.records.each(asks.KIND, asks.Ask), 1):
        card.say(f"{number}. {asks.headline(ask)}")
        card.offer(f"Post call {number}", "post_ask", ask.id)
    card.footer.append("A call is posted here, for everyone in this channel")
    return [card] if card.lines else []


def _more_log(file: bytes) -> list[dict[str, Any]]:
    with within("A file of the log"):
        return LogFile.model_validate(uploads.read_json(file)).log


def _entries(stated: Iterable[dict[str, Any]], site: Site) -> Iterator[Entry]:
    """After those that an empty game may have, keeping the file's numbers where they are free."""
    now, number, shift, keys = datetime.now(UTC), site.meta.entries, 0, bounds.keys_of(Action)
    for place, data in enumerate(stated, 1):
        if place > MOST_ACTIONS:
            raise Refusal(f"That log is too long: the most is {MOST_ACTIONS:,} actions.")
        with within(f"Log entry {place}", keys):
            action = Action.model_validate(data)
            for roll in action.rolls:
                _check_faces(roll)
        shift = max(shift, number + 1 - action.id)
        number = action.id + shift
        if number > HIGHEST_ENTRY:
            raise Refusal(f"Log entry {place}: ids can be at most {HIGHEST_ENTRY:,}.")
        body = Body(
            rolls=action.rolls, events=action.events, secret=action.secret, room=action.room, cover=action.cover
        )
        body.posted, body.unattended = action.posted, action.unattended
        body.replaced_by = action.replaced_by and action.replaced_by + shift
        yield Entry(
            number=number,
            at=min(action.at, now),  # a date in the future would put off the purge of a departed server
            user=action.user,
            channel=site.channel,
            interaction=None,
            summary=_renumbered(action.summary, shift),
            body=body.text(),
            rewind=None,
            undoable=False,
            undone=action.undone,
        )


def _renumbered(summary: str, shift: int) -> str:
    """An Undo's or a Redo's line starts with the numbers of other entries."""
    found = shift and _CITING.match(summary)
    if not found:
        return summary
    return re.sub(r"[0-9]+", lambda number: str(int(number[0]) + shift), found[0]) + summary[found.end() :]


def _check_faces(roll: Roll) -> None:
    """The statistics count them."""
    if len(roll.sides) not in (0, len(roll.dice)) or roll.entered < 0:
        raise Refusal("a roll needs one number of sides for each of its dice.")
    for sides, face in zip(roll.sides, roll.dice, strict=False):
        if not (1 <= face <= sides <= MOST_SIDES or (sides == 0 and abs(face) <= 1)):
            raise Refusal(f"a die of {sides} sides cannot show {face}.")
