"""Sleeping until the next deadline, and posting what it brings. `rolepoint run` loads this by name."""

import asyncio
import logging
from functools import partial
from typing import cast

from discord import Thread
from discord.abc import GuildChannel
from discord.ext import commands

from bot.client import Rolepoint
from bot.play.core.messages import Reply
from bot.play.waiting import deadlines
from bot.store import Unavailable
from cogs.ui import responder
from cogs.ui.dispatcher import Dispatcher
from cogs.ui.responder import UNREACHABLE

log = logging.getLogger(__name__)

GAMES_AT_A_TIME = 10
# A process is woken for the deadlines that it sets. This finds those left by another, such as one that it replaced.
LONGEST_SLEEP = 60
AFTER_AN_OUTAGE = 10
AFTER_A_FAULT = 3600


class Timekeeper(commands.Cog):
    def __init__(self, bot: Rolepoint) -> None:
        self._bot = bot
        self._deadlines = bot.store.deadlines
        self._task: asyncio.Task[None] | None = None

    async def cog_load(self) -> None:
        self._task = asyncio.create_task(self.run())

    async def cog_unload(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def run(self) -> None:
        await self._bot.wait_until_ready()
        while not self._bot.closing:
            try:
                with self._bot.working():
                    until = await self.meet_due()
            except Exception as error:  # nothing else would start this again
                log.warning("Deadlines are put off for a moment", exc_info=not isinstance(error, Unavailable))
                await asyncio.sleep(AFTER_AN_OUTAGE)
            else:
                await self._deadlines.sleep(until)

    async def meet_due(self) -> float:
        """Some of those on this process's shards. Gives when to look again."""
        bot, now = self._bot, self._deadlines.clock()
        soonest = await self._deadlines.soonest(GAMES_AT_A_TIME, bot.shard_count or 1, bot.shard_ids)
        due = [self._meet(game) for game, at in soonest if at <= now]
        for outcome in await asyncio.gather(*due, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        return min([now + LONGEST_SLEEP, *(at for _, at in soonest)])

    async def _meet(self, game: int) -> None:
        try:
            reply = await deadlines.meet(self._bot.store, self._bot.dice, game)
        except Unavailable:
            raise
        except Exception:
            log.exception("A game's deadline failed, and is put off for an hour")
            await self._deadlines.postpone(game, AFTER_A_FAULT)
            return
        try:
            await self._post(reply)
        except UNREACHABLE as error:
            log.warning("A nudge or a time limit was not delivered: %s", error)

    async def _post(self, reply: Reply) -> None:
        bot, game = self._bot, reply.game
        await responder.tell(bot, reply)
        boards = cast("Dispatcher", bot.get_cog("Dispatcher")).boards
        for board in reply.boards:
            remember = partial(deadlines.remember_board, bot.store, bot.dice, game, board.channel)
            found = bot.get_channel(board.channel)
            may_pin = isinstance(found, GuildChannel | Thread) and found.permissions_for(found.guild.me).pin_messages
            await boards.show(board, game, remember, None, may_pin=may_pin)


async def setup(bot: Rolepoint) -> None:
    await bot.add_cog(Timekeeper(bot))
