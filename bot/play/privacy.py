"""One person's data in every game, as a file."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from bot.play import log
from bot.play.entries import Body
from bot.play.marks import anywhere, reads
from bot.play.sitting import Sitting
from bot.store import Transaction
from rules import files, sheet_files
from rules.state.actors import Character
from rules.text import counted

PAGE = 500


def visit_game(sitting: Sitting, transaction: Transaction) -> Sitting:
    """The same person at another of their games."""
    caller = replace(sitting.caller, interaction=None, channel=0, command="", game=0)
    return Sitting(caller, sitting.store, transaction, sitting.world.dice)


@anywhere
@reads
def export(sitting: Sitting) -> None:
    sitting.card.private, sitting.afterwards = True, partial(_gather, sitting)


async def _gather(sitting: Sitting) -> None:
    user, store, card = sitting.caller.user, sitting.store, sitting.card
    games, actions, room = [], [], log.LARGEST_EXPORT
    for guild, game_id in await store.games_of(user):
        async with store.read_game(game_id) as transaction:
            if transaction.game is None:
                continue
            visit = visit_game(sitting, transaction)
            games.append({"game": game_id, "server": str(guild)} | _holdings(visit))
            own, whole = await _own_actions(visit, room)
        room -= sum(map(len, own))
        actions += own
        if not whole:
            card.note("Your oldest actions did not fit in the file.")
    data = {"user": str(user), "macros": await store.macros(user), "games": games}
    file = files.write_json(data)
    if len(file) > (files.LARGEST_UPLOAD - log.LARGEST_EXPORT) // 2:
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
