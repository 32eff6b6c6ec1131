"""Deleting one person's data from every game."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.play.core import authority, runner
from bot.play.core.context import VACANCY, Context
from bot.play.core.journal import Body, Rewind
from bot.play.core.registry import anywhere, button, reads
from bot.play.core.results import USUAL, Result
from bot.play.games.privacy import visit_game
from bot.store import Entry, Store, Transaction
from bot.store.transaction import PRUNE_EVERY, REWINDS_KEPT
from rules.base.text import MENTION, bold, counted, listed
from rules.campaign import notes
from rules.fights import turns
from rules.state import standing_orders
from rules.state.actors import Character, ListedCharacter

SOMEONE = "a player"
AT_A_TIME = 100
NEWEST = REWINDS_KEPT + PRUNE_EVERY  # entries, beyond which none can be undone


@anywhere
@reads
def ask_to_delete(context: Context) -> None:
    card = context.card
    card.private, card.tone = True, "dire"
    card.say(
        bold("Delete your data in every server?"),
        "Your characters, drafts, saved rolls, secret:me rolls, secret notes, orders, loans and GM roles go, for good.",
        "Your other rolls, your open notes and all that you prepared as GM stay, with no link to your account.",
        "Games go on without you. /privacy export gives you a copy first.",
    )
    card.offer("Confirm", "forget_me", style="danger")


@button("forget_me")
@anywhere
@reads
def delete(context: Context) -> Result:
    """Each game is written in a transaction of its own, so this one only reads."""
    context.card.private = True
    return Result(replaces=True, afterwards=partial(_forget, context))


async def _forget(context: Context) -> Result:
    user, store, card = context.caller.user, context.store, context.card
    games = await store.games_of(user)
    card.say(f"Your data is deleted: your saved rolls, and your part in {counted(len(games), 'game')}.")
    vacated = []
    here = USUAL
    for _, game_id in games:
        async with store.write_game(game_id) as transaction:
            if transaction.game is None:
                continue
            visit = visit_game(context, transaction)
            if visit.world.game.gms == [user]:
                vacated.append(visit.world.game.name)
            left = await _leave(visit)
        await _remove_from_log(store, game_id, user)
        if game_id == context.game_id:
            here = left
    # Last, because it holds the list of games, which a second try would need.
    await store.forget(user)
    if not await store.scrub():
        card.note("The database is being read. Its last traces of you are wiped within an hour of that ending.")
    if vacated:
        card.note(f"No GM is left in {listed(vacated)}. Someone who may manage the channel can use /game start.")
    return here


async def _leave(visit: Context) -> Result:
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
    await transaction.note_people([user])  # so that a second try finds this game, if this one is cut short
    # Now, or an Undo could bring back what has just gone.
    await _amend(transaction, await transaction.entries(limit=NEWEST, rewinds=True), user, gone)
    visit.enter(await transaction.switch(visit.game_id))
    for fight in visit.world.fights:  # it may have been waiting on them
        turns.settle(visit.world, fight)
    return await runner.finish(visit, Result(anonymous=True, undo="never", repost_board=True))


def _remove_from_records(visit: Context) -> set[str]:
    """Gives the ids of the characters, and of their summons, that went."""
    world, user = visit.world, visit.caller.user
    listings = [*world.records.listed("character", ListedCharacter, Character), *world.listed_npcs]
    gone = {one.id for one in listings if one.owner == user and isinstance(one, ListedCharacter | Character)}
    gone |= {npc.id for npc in world.listed_npcs if npc.summoner in gone}
    # Only those concerned are loaded, since every sheet of a large game would hold up other servers.
    for actor in filter(None, [world.actor(one.id) for one in listings if one.id in gone or user in one.players]):
        if actor.id in gone:
            world.remove(actor)
        elif isinstance(actor, Character):
            actor.lent_to = [other for other in actor.lent_to if other != user]
        else:
            actor.owner = None
    for note in (note for note in notes.each(world) if note.author == user):
        note.author = None
        if note.secret and not visit.is_gm:  # a GM's are the campaign's prep
            notes.delete(world, note)
    for actor in filter(None, map(world.actor, standing_orders.holders(world.records))):
        if (action := standing_orders.of(world.records, actor).action) and action.by == user:
            standing_orders.drop_action(world.records, actor)
    world.game.active.pop(user, None)
    # Whoever was playing a borrowed character goes back to their own.
    for character in world.listed_characters:
        if character.owner:
            world.game.active.setdefault(character.owner, character.id)
    if world.game.gms == [user]:
        world.records.put(VACANCY, authority.Vacancy())
    world.game.gms = [gm for gm in world.game.gms if gm != user]
    return gone


async def _remove_from_log(store: Store, game_id: int, user: int) -> None:
    """A few entries to a transaction, so that no other server waits for long."""
    before = None
    while True:
        async with store.write_game(game_id) as transaction:
            entries = transaction.game and await transaction.entries(limit=AT_A_TIME, before=before, rewinds=True)
            if not entries:
                return
            await _amend(transaction, entries, user, set())
        before = entries[0].number


async def _amend(transaction: Transaction, entries: list[Entry], user: int, gone: set[str]) -> None:
    for entry in entries:
        if (anonymous := _anonymous(entry, user, gone)) != entry:
            await transaction.amend(anonymous)


def _anonymous(entry: Entry, user: int, gone: set[str]) -> Entry:
    entry = replace(entry)
    if entry.rewind and (entry.user == user or _names(user, entry.rewind) or _involves(entry.rewind, gone)):
        entry.rewind, entry.undoable = None, False
    if entry.user == user:
        entry.user, body = None, Body.of(entry)
        if body.secret == "me":  # nobody else could ever see it
            entry.summary, entry.body = body.cover, Body(secret="me", room=body.room, cover=body.cover).text()
    if _names(user, entry.summary + entry.body):
        entry.summary, entry.body = _without(user, entry.summary), _scrubbed(entry.body, user)
    return entry


def _involves(rewind: str, gone: set[str]) -> bool:
    """Whether it changed the record or the seat of one who has gone."""
    if not gone:
        return False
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
