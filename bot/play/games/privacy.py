"""One person's data in every game, as a file."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from bot.play.characters import drafts
from bot.play.core.context import Context
from bot.play.core.journal import Body
from bot.play.core.registry import anywhere, reads
from bot.play.core.results import Result
from bot.play.history import log
from bot.store import Transaction
from rules.base.text import counted
from rules.campaign import notes
from rules.files import sheet_files, uploads
from rules.state import standing_orders
from rules.state.actors import Character
from rules.state.standing_orders import Orders

PAGE = 500


def visit_game(context: Context, transaction: Transaction) -> Context:
    """The same person at another of their games."""
    caller = replace(context.caller, interaction=None, channel=0, command="", game=0, needs=(), message=None)
    return Context(caller, context.store, transaction, context.world.dice)


@anywhere
@reads
def export(context: Context) -> Result:
    context.card.private = True
    return Result(afterwards=partial(_gather, context))


async def _gather(context: Context) -> None:
    user, store, card = context.caller.user, context.store, context.card
    games, actions, room = [], [], log.LARGEST_EXPORT
    for guild, game_id in await store.games_of(user):
        async with store.heavy_read(), store.read_game(game_id) as transaction:
            if transaction.game is None:
                continue
            visit = visit_game(context, transaction)
            games.append({"game": game_id, "server": str(guild)} | _holdings(visit))
            own, whole = await _own_actions(visit, room)
        room -= sum(map(len, own))
        actions += own
        if not whole:
            card.note("Your oldest actions did not fit in the file.")
    data = {"user": str(user), "macros": await store.macros(user), "games": games}
    file = uploads.write_json(data)
    if len(file) > (uploads.LARGEST_UPLOAD - log.LARGEST_EXPORT) // 2:
        card.note("Your log did not fit beside your characters. /log export gives it, a game at a time.")
        file = uploads.write_line({"format": uploads.FORMAT} | data)
    else:
        file = uploads.with_lines(file, "log", actions)
    card.files = {"my-data.json": file}
    card.say(f"Everything kept about you that you may see: your saved rolls, and {counted(len(games), 'game')}.")
    card.say("/privacy delete removes it.")


def _holdings(visit: Context) -> dict[str, Any]:
    world, user = visit.world, visit.caller.user
    characters = world.records.each("character", Character)
    stored = visit.transaction.game.records if visit.transaction.game else {}
    draft = stored.get(f"{drafts.KIND}:{user}")
    return {
        "name": world.game.name,
        "system": world.game.system,
        "gm": visit.is_gm,
        "characters": [sheet_files.write(world, c) | {"retired": c.retired} for c in characters if c.owner == user],
        "notes": [n.model_dump(include={"title", "text", "secret"}) for n in notes.each(world) if n.author == user],
        "orders": [
            {
                "character": character.name,
                "defend": orders.defend,
                "action": orders.action and orders.action.text_for(visit.reader),
            }
            for character in characters
            if user in character.players and (orders := standing_orders.of(world.records, character)) != Orders()
        ],
        "borrowed": [character.name for character in characters if user in character.lent_to],
        "draft": draft and json.loads(draft).get("answers"),
        "draft_forms": draft and json.loads(draft).get("typed"),
        "other_drafts": draft and json.loads(draft).get("others"),
    }


async def _own_actions(visit: Context, room: int) -> tuple[list[bytes], bool]:
    """The newest that fit, oldest first, and whether that is all of them."""
    lines: list[bytes] = []
    before = None
    while entries := await visit.transaction.entries(limit=PAGE, before=before, user=visit.caller.user):
        for entry in reversed(entries):
            if shown := log.seen(visit, entry, Body.of(entry)):
                line = uploads.write_line({"game": visit.game_id} | shown)
                room -= len(line)
                if room < 0:
                    return lines[::-1], False
                lines.append(line)
        before = entries[0].number
    return lines[::-1], True
