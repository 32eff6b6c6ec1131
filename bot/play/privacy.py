"""One person's data in every game: out as a file, or gone."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.play import authority, log, runner
from bot.play.entries import Body, Rewind
from bot.play.marks import anywhere, button, reads
from bot.play.sitting import Sitting
from bot.store import Entry, Transaction
from rules import files, sheet_files
from rules.fights import turns
from rules.state.actors import Character
from rules.text import MENTION, bold, counted, listed

ROOM = 8 << 20  # bytes: Discord takes files of 10 MiB
PAGE = 500
SOMEONE = "a player"


def _visit(sitting: Sitting, transaction: Transaction) -> Sitting:
    """The same person at another of their games."""
    caller = replace(sitting.caller, interaction=None, channel=0, command="", game=0)
    return Sitting(caller, sitting.store, transaction, sitting.world.dice)


@anywhere
@reads
def export(sitting: Sitting) -> None:
    sitting.card.private, sitting.afterwards = True, partial(_gather, sitting)


async def _gather(sitting: Sitting) -> None:
    user, store, card = sitting.caller.user, sitting.store, sitting.card
    games, actions, room = [], [], ROOM
    for guild, game_id in await store.games_of(user):
        async with store.read_game(game_id) as transaction:
            if transaction.game is None:
                continue
            visit = _visit(sitting, transaction)
            games.append({"game": game_id, "server": str(guild)} | _holdings(visit))
            own, whole = await _own_actions(visit, room)
        room -= sum(map(len, own))
        actions += own
        if not whole:
            card.note("Your oldest actions did not fit in the file.")
    data = {"user": str(user), "macros": await store.macros(user), "games": games}
    file = files.write_json(data)
    if len(file) > (files.LARGEST_UPLOAD - ROOM) // 2:
        card.note("Your log did not fit beside your characters. /log export gives it, a game at a time.")
        file = files.write_line({"format": files.FORMAT} | data)
    else:
        file = files.with_lines(file, "log", actions)
    card.files = {"my-data.json": file}
    card.say(f"Everything kept about you that you may see: your saved rolls, and {counted(len(games), 'game')}.")
    card.say("/privacy delete removes it.")


def _holdings(visit: Sitting) -> dict[str, Any]:
    world, user = visit.world, visit.caller.user
    characters = world.records.each("character", Character)
    stored = visit.transaction.game.records if visit.transaction.game else {}
    draft = stored.get(f"aside:draft:{user}")
    return {
        "name": world.game.name,
        "system": world.game.system,
        "gm": visit.is_gm,
        "characters": [sheet_files.write(world, c) | {"retired": c.retired} for c in characters if c.owner == user],
        "borrowed": [character.name for character in characters if user in character.lent_to],
        "draft": draft and json.loads(draft).get("answers"),
    }


async def _own_actions(visit: Sitting, room: int) -> tuple[list[bytes], bool]:
    """The newest that fit, oldest first, and whether that is all of them."""
    lines: list[bytes] = []
    before = None
    while entries := await visit.transaction.entries(limit=PAGE, before=before, user=visit.caller.user):
        for entry in reversed(entries):
            if shown := log.seen(visit, entry, Body.of(entry)):
                line = files.write_line({"game": visit.game_id} | shown)
                room -= len(line)
                if room < 0:
                    return lines[::-1], False
                lines.append(line)
        before = entries[0].number
    return lines[::-1], True


@anywhere
@reads
def ask_to_delete(sitting: Sitting) -> None:
    card = sitting.card
    card.private, card.tone = True, "dire"
    card.say(
        bold("Delete your data in every server?"),
        "Your characters, drafts, saved rolls, private rolls, loans and GM roles go, and cannot be brought back.",
        "Games go on without you, and their logs no longer say who you were. /privacy export gives you a copy first.",
    )
    card.offer("Confirm", "forget_me", style="danger")


@button("forget_me")
@anywhere
@reads
def delete(sitting: Sitting) -> None:
    """Each game is written in a transaction of its own, so this one only reads."""
    sitting.card.private, sitting.reply.replaces = True, True
    sitting.afterwards = partial(_forget, sitting)


async def _forget(sitting: Sitting) -> None:
    user, store, card = sitting.caller.user, sitting.store, sitting.card
    games = await store.games_of(user)
    card.say(f"Your data is deleted: your saved rolls, and your part in {counted(len(games), 'game')}.")
    vacated = []
    for _, game_id in games:
        async with store.write_game(game_id) as transaction:
            if transaction.game is None:
                continue
            visit = _visit(sitting, transaction)
            if visit.world.game.gms == [user]:
                vacated.append(visit.world.game.name)
            await _leave(visit)
        if game_id == sitting.game_id:
            sitting.reply.boards = visit.reply.boards
    # Last, because it holds the list of games, which a second try would need.
    await store.forget(user)
    if vacated:
        card.note(f"No GM is left in {listed(vacated)}. Someone who may manage the channel can use /game start.")


async def _leave(visit: Sitting) -> None:
    transaction, user = visit.transaction, visit.caller.user
    gone = _remove_from_records(visit)
    visit.world.records.checkpoint()
    assert transaction.game
    changes = visit.world.records.changes()
    kept = {key: text for key, text in (transaction.game.records | changes).items() if text is not None}
    for key, text in kept.items():
        if _names(user, key + text):
            changes[key] = None if key.startswith("aside:") else _scrubbed(text, user)
    await transaction.save(changes)
    await _remove_from_journal(transaction, user, gone)
    visit.enter(await transaction.switch(visit.game_id))
    visit.author, visit.undoable, visit.repost_board = None, False, True
    for fight in visit.world.fights:  # it may have been waiting on them
        turns.settle(visit.world, fight)
    await runner.finish(visit)


def _remove_from_records(visit: Sitting) -> set[str]:
    """Gives the ids of the characters, and of their summons, that went."""
    world, user = visit.world, visit.caller.user
    characters = world.records.each("character", Character)
    own = [character for character in characters if character.owner == user]
    gone = {character.id for character in own}
    summons = [npc for npc in world.npcs if npc.summoner in gone]
    for actor in (*own, *summons):
        world.remove(actor)
    for npc in world.npcs:
        npc.owner = None if npc.owner == user else npc.owner
    for character in characters:
        character.lent_to = [other for other in character.lent_to if other != user]
    world.game.active.pop(user, None)
    # Whoever was playing a borrowed character goes back to their own.
    for character in world.characters:
        if character.owner:
            world.game.active.setdefault(character.owner, character.id)
    if world.game.gms == [user]:
        world.records.put(authority.VACANCY, authority.Vacancy())
    world.game.gms = [gm for gm in world.game.gms if gm != user]
    return gone | {npc.id for npc in summons}


async def _remove_from_journal(transaction: Transaction, user: int, gone: set[str]) -> None:
    before = None
    while entries := await transaction.entries(limit=PAGE, before=before, rewinds=True):
        for entry in entries:
            if (anonymous := _anonymous(entry, user, gone)) != entry:
                await transaction.amend(anonymous)
        before = entries[0].number


def _anonymous(entry: Entry, user: int, gone: set[str]) -> Entry:
    entry = replace(entry)
    if entry.rewind and (entry.user == user or _names(user, entry.rewind) or _involves(entry.rewind, gone)):
        entry.rewind, entry.undoable = None, False
    if entry.user == user:
        entry.user, body = None, Body.of(entry)
        if body.secret == "me":  # nobody else could ever see it
            entry.summary, entry.body = body.cover, Body(secret="me", cover=body.cover).text()
    if _names(user, entry.summary + entry.body):
        entry.summary, entry.body = _without(user, entry.summary), _scrubbed(entry.body, user)
    return entry


def _involves(rewind: str, gone: set[str]) -> bool:
    """Whether it changed the record or the seat of one who has gone."""
    paths = (path for step in Rewind.model_validate_json(rewind).steps for path, _, _ in step)
    return any(key.rpartition(":")[2] in gone for path in paths for key in path)


def _names(user: int, text: str) -> bool:
    return str(user) in text


def _without(user: int, text: str) -> str:
    """A mention of ours, one that someone typed, or the bare number."""
    return re.sub(f"{MENTION}{user}{MENTION}|<@!?{user}>|{user}", SOMEONE, text)


def _scrubbed(stored: str, user: int) -> str:
    def scrub(value: Any) -> Any:
        if isinstance(value, dict):
            return {_without(user, key): scrub(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [scrub(inner) for inner in value]
        return _without(user, value) if isinstance(value, str) else value

    return json.dumps(scrub(json.loads(stored)))
