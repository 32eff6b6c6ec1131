"""Where the latest actions' cards are, so that one Undo can strike out all that go with it."""

from collections.abc import Mapping

import discord

from cogs.ui import render, responder
from rules.base.card import Card

MOST_REMEMBERED = 5000
_UNDO = f"undo{render.SEPARATOR}"


class RecentCards:
    """Each is known by its Undo button. One that is forgotten, as at a restart, stays, and its buttons refuse."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._places: dict[str, tuple[int, int]] = {}  # by button: channel and message

    def note(self, own: discord.Message) -> None:
        for row in own.components:
            for button in getattr(row, "children", ()):
                if button.custom_id.startswith(_UNDO):
                    self._places[button.custom_id] = (own.channel.id, own.id)
        while len(self._places) > MOST_REMEMBERED:
            del self._places[next(iter(self._places))]

    async def strike(self, struck: Mapping[int, Card], game: int, here: int) -> None:
        """Only here, since the words are fit for those who can see this channel."""
        for action, card in struck.items():
            channel, message = self._places.pop(render.custom_id("undo", game, (action,)), (None, 0))
            if channel == here:
                await responder.edit(self._client, here, message, card, game)
