"""Keeping each fight's board message true, and within reach."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

import discord

from bot.play.core.messages import Board
from cogs.ui import responder
from rules.base.card import Card

# Messages below the board after which it is posted again: when the turn passes, and at any change.
SCROLLED, BURIED = 6, 14
MOST_REMEMBERED = 5000
MOVED = Card(["The board has moved down."], "quiet")
STILL = "I cannot post here, so this board does not change. /init board shows a new one."


@dataclass
class Posted:
    game: int
    message: int | None
    version: int = 0
    card: Card | None = None
    moment: str = ""
    below: int = 0
    barred: bool = False  # the bot may not post here, so the board goes out as a reply
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    may_pin: bool = False
    pinned: int | None = None  # the message that this process has pinned
    pin_refused: bool = False  # and so is not tried again in this fight


class Boards:
    """Edits go out one at a time for each channel, and one that a later action has overtaken is skipped."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._posted: dict[int, Posted] = {}

    def scroll(self, channel: int, messages: int = 1) -> None:
        if posted := self._posted.get(channel):
            posted.below += messages

    def forget(self, channel: int, message: int) -> None:
        if (posted := self._posted.get(channel)) and posted.message == message:
            posted.message = None

    async def show(
        self,
        board: Board,
        game: int,
        remember: Callable[[int], Awaitable[object]],
        as_reply: Callable[[Card, int], Awaitable[None]] | None,
        *,
        may_pin: bool = False,
    ) -> None:
        posted = self._posted.pop(board.channel, None)
        posted = posted if posted and posted.game == game else Posted(game, board.message)
        self._posted[board.channel] = posted
        if len(self._posted) > MOST_REMEMBERED:
            del self._posted[next(iter(self._posted))]
        posted.version = max(posted.version, board.version)
        async with posted.lock:
            if board.version < posted.version and not board.afresh:
                return
            moved_on, changed = board.moment != posted.moment, board.card != posted.card
            posted.moment, posted.card = board.moment, board.card
            posted.may_pin = may_pin
            if not board.moment:
                await self._retire(board.channel, posted, board.card)
                posted.pin_refused = False
            elif posted.barred and not (moved_on or board.afresh):
                return
            elif (
                board.afresh
                or posted.below >= (SCROLLED if moved_on else BURIED)
                or posted.message is None
                or (changed and not await responder.edit(self._client, board.channel, posted.message, board.card, game))
            ):
                await self._post(board, posted, remember, as_reply)
            if posted.message != posted.pinned:
                await self._pin(board.channel, posted, pinned=True)

    async def _pin(self, channel: int, posted: Posted, *, pinned: bool) -> None:
        if posted.message and posted.may_pin and not posted.pin_refused:
            posted.pinned = posted.message if pinned else None
            posted.pin_refused = not await responder.pin(self._client, channel, posted.message, pinned=pinned)

    async def _post(
        self,
        board: Board,
        posted: Posted,
        remember: Callable[[int], Awaitable[object]],
        as_reply: Callable[[Card, int], Awaitable[None]] | None,
    ) -> None:
        message = await responder.post(self._client, board.channel, board.card, posted.game)
        posted.barred, posted.below = message is None, 0
        if message is None:
            if as_reply:
                await as_reply(replace(board.card, footer=[*board.card.footer, STILL]), posted.game)
            return
        await self._retire(board.channel, posted, MOVED)
        posted.message = message
        await remember(message)

    async def _retire(self, channel: int, posted: Posted, last_words: Card) -> None:
        if posted.message:
            await responder.edit(self._client, channel, posted.message, last_words, posted.game)
        await self._pin(channel, posted, pinned=False)
        posted.message = None
