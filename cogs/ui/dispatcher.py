"""Where every interaction is received: make a caller, await one use case, deliver the reply or the error."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, cast

import discord
from discord.ext import commands
from pydantic import ValidationError

from bot.backlog import Backlog
from bot.client import Rolepoint
from bot.play.core import runner
from bot.play.core.context import Context
from bot.play.core.messages import Caller, Reply
from bot.play.core.registry import LONG_TEXT, READ_ONLY, Done
from bot.play.fights import running
from bot.play.waiting import tracking
from bot.store import Duplicate, Unavailable
from bot.store.errors import BUSY
from cogs.ui import alarms
from cogs.ui.boards import Boards
from cogs.ui.callers import caller_of
from cogs.ui.recent_cards import RecentCards
from cogs.ui.responder import UNREACHABLE, Responder
from rules.base.card import Card
from rules.base.errors import Refusal, faults
from rules.base.text import clean, clean_lines, code

log = logging.getLogger(__name__)
P = ParamSpec("P")

LONGEST_OPTION = 1000
RECENT_INTERACTIONS = 5000
CROWDED = 500  # interactions in flight, past which waiting to defer would miss the deadline
CROWD_SECONDS = 3.0  # the longest that a deferred action gives way to the deferrals of others
RESTARTING = "The bot is restarting, so nothing was changed. Try again in a moment."
NO_FILE = "Discord did not take the file, and nothing was changed. Try again in a moment."


class Dispatcher(commands.Cog):
    def __init__(self, bot: Rolepoint) -> None:
        self.bot = bot
        self.boards = Boards(bot)
        self._recent = RecentCards(bot)
        self._seen: dict[int, None] = {}
        self._deferring = 0
        self._all_deferred = asyncio.Event()
        self._backlog = Backlog()
        self._responders: dict[int | None, Responder] = {}  # by interaction, while its work is done

    async def act(self, caller: Caller, use_case: Callable[..., Done], *args: object, **options: object) -> Reply:
        """Text reaches a use case cleaned."""
        long = "text" if use_case in LONG_TEXT else ""
        if any(len(value) > LONGEST_OPTION for name, value in caller.options.items() if name != long):
            raise Refusal(f"An option can be at most {LONGEST_OPTION:,} characters long.")
        args = tuple([clean(arg) if arg and isinstance(arg, str) else arg for arg in args])
        options = {
            name: (clean_lines if name == long else clean)(value) if isinstance(value, str) else value
            for name, value in options.items()
        }
        bot, responder = self.bot, self._responders.get(caller.interaction)
        writes = use_case not in READ_ONLY
        if writes and responder and responder.came_when_swamped:
            raise Unavailable(BUSY)
        async with bot.throttle.turn(caller.user) if bot.throttle and writes else nullcontext():
            context = await runner.commit(bot.store, bot.dice, caller, use_case, *args, **options)
            if responder:
                responder.expects_public = not (context.card.private or context.card.apart)
            return await runner.conclude(context)

    def refuse_if_swamped(self, caller: Caller) -> None:
        """For a change that takes long to prepare, and that `act` would then refuse."""
        if (responder := self._responders.get(caller.interaction)) and responder.came_when_swamped:
            raise Unavailable(BUSY)

    async def serve(
        self,
        interaction: discord.Interaction,
        caller: Caller,
        name: str,
        work: Callable[[], Awaitable[Reply]],
        responder: Responder | None = None,
    ) -> None:
        if self.delivered_before(interaction.id):
            if responder:
                await responder.stop_waiting()
            return
        began, responder = time.perf_counter(), responder or Responder(interaction)
        with self.bot.working():
            swamped = self._backlog.is_too_long(len(self._responders), self.bot.store.servers_writing)
            responder.came_when_swamped = swamped and not responder.always_served
            self._responders[interaction.id] = responder
            try:
                crowded = self.bot.in_flight > CROWDED and not responder.came_when_swamped
                if crowded and not await self._defer_with_the_crowd(responder):
                    self.bot.metrics.observe(name, "undelivered", time.perf_counter() - began)
                    return  # nobody would learn of the action, so it is not done
                if self.bot.closing:
                    raise Unavailable(RESTARTING)
                reply, outcome = await work(), "ok"
                if reply.alarm:  # if this is slow, the responder defers meanwhile
                    reply.card.lines.insert(0, await alarms.sound(self.bot, reply.alarm, reply.game))
            except Duplicate:
                await responder.stop_waiting()
                return
            except Exception as error:
                reply, outcome = explain(error, name)
            finally:
                self._responders.pop(interaction.id, None)
            try:
                self.boards.scroll(caller.channel, await responder.deliver(reply))
                if reply.struck:
                    await self._recent.strike(reply.struck, reply.game, caller.channel)
                if reply.once_delivered:
                    reply, outcome = await self._go_on(caller, name, reply.once_delivered, reply.game)
                    self.boards.scroll(caller.channel, await responder.deliver(reply))
            except UNREACHABLE as error:
                outcome = "undelivered"
                log.warning("The answer to %s was not delivered: %s", name, error)
                if reply.card.files and not responder.is_lost():
                    with suppress(*UNREACHABLE):
                        await responder.deliver(Reply(Card([NO_FILE], "bad", private=True)))
            except Exception as error:
                apology, outcome = explain(error, name, "It was done, but I could not show it: see /log show.")
                if not responder.has_responded:
                    await responder.deliver(apology)
            self.bot.metrics.observe(name, outcome, time.perf_counter() - began)
            await self.show_boards(reply, caller, responder)
            if reply.live:
                await self._remember_live_card(reply, caller, responder)

    async def _defer_with_the_crowd(self, responder: Responder) -> bool:
        """And wait for the others, who have three seconds where this one now has fifteen minutes. False: it failed."""
        self._deferring += 1
        self._all_deferred.clear()
        try:
            await responder.defer_now()
        except UNREACHABLE:
            return False
        finally:
            self._deferring -= 1
            if not self._deferring:
                self._all_deferred.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(CROWD_SECONDS):
                await self._all_deferred.wait()
        return True

    async def _go_on(self, caller: Caller, name: str, use_case: Callable[..., Done], game: int) -> tuple[Reply, str]:
        try:
            return await self.act(replace(caller, game=game), use_case), "ok"
        except Exception as error:
            return explain(error, name)

    async def command_failed(
        self, interaction: discord.Interaction, error: discord.app_commands.AppCommandError
    ) -> None:
        """For what fails before a use case is reached."""

        async def fail() -> Reply:
            if isinstance(error, discord.app_commands.CommandNotFound | discord.app_commands.CommandSignatureMismatch):
                raise Refusal("That command has just changed. Type it afresh, or restart Discord.")
            raise getattr(error, "original", error)

        caller = caller_of(interaction)
        if interaction.id in self._seen or interaction.type is discord.InteractionType.autocomplete:
            explain(error, caller.command)
        else:
            await self.serve(interaction, caller, "unknown", fail)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Others' are only counted, to know when a board has scrolled away. The bot cannot read what they say."""
        if message.author != self.bot.user:
            self.boards.scroll(message.channel.id)
        elif not message.flags.ephemeral:
            self._recent.note(message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        self.boards.forget(deleted.channel_id, deleted.message_id)

    async def show_boards(self, reply: Reply, caller: Caller, responder: Responder | None = None) -> None:
        """After the answer, since a wait on Discord's rate limit would use up its three seconds."""
        if not reply.boards:
            return
        quiet = replace(caller, command="", options={}, needs=(), interaction=None, game=reply.game)
        for board in reply.boards:
            remember = partial(runner.run, self.bot.store, self.bot.dice, quiet, running.remember_board, board.channel)
            try:
                await self.boards.show(
                    board,
                    reply.game,
                    remember,
                    responder.follow_up if responder and board.channel == caller.channel else None,
                    may_pin=bool(responder and responder.may_pin(board.channel)),
                )
            except (*UNREACHABLE, Refusal, Unavailable) as error:
                log.warning("A board was not brought up to date: %s", error)

    async def _remember_live_card(self, reply: Reply, caller: Caller, responder: Responder) -> None:
        quiet = replace(caller, command="", options={}, needs=(), interaction=None, game=reply.game)
        try:
            if message := await responder.first_public_message():
                await runner.run(self.bot.store, self.bot.dice, quiet, tracking.remember_card, reply.live, message)
        except (*UNREACHABLE, Refusal, Unavailable) as error:
            log.info("A live card's message is unknown until it is pressed: %s", error)

    def delivered_before(self, interaction: int) -> bool:
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > RECENT_INTERACTIONS:
            del self._seen[next(iter(self._seen))]
        return False


def explain(error: Exception, name: str, upshot: str = "Nothing was changed.") -> tuple[Reply, str]:
    """The one error handler: for commands, buttons, forms and autocomplete. It logs nobody's id or text."""
    if isinstance(error, ValidationError):
        error = Refusal(f"That does not fit. {faults(error)}.")
    if isinstance(error, Refusal | Unavailable):
        outcome = "refused" if isinstance(error, Refusal) else "unavailable"
        return Reply(Card([str(error)], "bad", private=True)), outcome
    reference = secrets.token_hex(4)
    log.error("%s failed, reference %s", name, reference, exc_info=error)
    said = f"Something went wrong on my side. {upshot} Whoever hosts me can look up {code(reference)}."
    return Reply(Card([said], "dire", private=True)), "error"


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast("Dispatcher", cast("Rolepoint", interaction.client).get_cog("Dispatcher"))


async def run(
    interaction: discord.Interaction,
    use_case: Callable[Concatenate[Context, P], Done],
    *args: P.args,
    **options: P.kwargs,
) -> None:
    dispatcher, caller = dispatcher_of(interaction), caller_of(interaction)
    await dispatcher.serve(
        interaction, caller, caller.command, partial(dispatcher.act, caller, use_case, *args, **options)
    )


async def run_on_file(
    interaction: discord.Interaction, use_case: Callable[[Context, bytes], Done], file: discord.Attachment, largest: int
) -> None:
    dispatcher, caller = dispatcher_of(interaction), caller_of(interaction)

    async def work() -> Reply:
        return await dispatcher.act(caller, use_case, await download(file, largest))

    await dispatcher.serve(interaction, caller, caller.command, work)


async def download(file: discord.Attachment, largest: int) -> bytes:
    if file.size > largest:
        raise Refusal(f"That file is too large: the most is {largest >> 10:,} KiB.")
    try:
        return await file.read()
    except UNREACHABLE:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
