"""Tables whose ids are the same every time, and their cards from one run to the next."""

import itertools
from unittest.mock import patch

from simcord.backend.serializers import message_payload

from tests.harness import Table
from tests.harness.messages import Message

NAMES = ("intrigue", "afg", "protagonist", "scenes", "followed")
FIRST_ID = 1_100_000_000_000_000_000
IDS_A_TABLE = 1000
SHOWN = ("content", "embeds", "components", "flags")


def numbering(discord, first):
    """While this lasts, the simulator's new ids count up from `first`."""
    ids = itertools.count(first)
    return patch.object(discord._backend, "_allocate_at", lambda _: next(ids))


async def seat(discord, name):
    with numbering(discord, FIRST_ID + NAMES.index(name) * IDS_A_TABLE):
        table = Table(discord)
    await discord.settle()
    return table


def standing_cards(table, named):
    """Every message in the channel, with the name that the play gave it."""
    names = {reply.messages[0].id: name for name, reply in named.items()}
    return [
        {"name": names.get(message.id), "id": message.id, "caller": message.caller}
        | {key: message.payload[key] for key in SHOWN}
        for message in table.messages()
    ]


def put_back(table, cards):
    """Fills the channel as it stood, and gives the named cards."""
    discord = table.discord
    backend = discord._backend
    named = {}
    for card in cards:
        caller = card["caller"]
        shown = {key: card[key] for key in SHOWN}
        origin = caller and {"id": str(card["id"]), "type": 2, "user": discord.user(caller)}
        with numbering(discord, card["id"]):
            message = backend.create_message(
                table.channel, backend.bot_user.id, interaction_metadata=origin, broadcast=False, **shown
            )
        payload = dict(message_payload(backend, message))
        named[card["name"]] = discord.ledger.messages[card["id"]] = Message(payload, caller)
    return named
