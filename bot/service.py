"""The life of `rolepoint run`: open, connect, serve, and stop cleanly on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.backoff import Backoff
from bot.client import Rolepoint
from bot.health import Health
from bot.retention import Retention
from bot.settings import BadSettings, Settings
from bot.store import Store
from bot.store.backends.urls import parse_url, shown
from rules.content.shelves import content_of
from rules.systems.registry import RULEBOOKS

log = logging.getLogger(__name__)

DRAIN_SECONDS = 20
YOUNG_OBJECTS = 20_000  # between collections; the default of 700 is less than one action makes
WRONG_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page and put the new one in .env."
NOT_SYNCED = "Discord refused the commands. On your application's Installation page, tick Guild and User Install."
CLOSE_CODES = {
    4004: WRONG_TOKEN,
    4010: "Discord refused SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for SHARD_COUNT. Raise it, or leave it unset.",
}


class Unreachable(Exception):
    """Discord cannot be reached for now. The text is one line for the terminal."""


async def serve(settings: Settings, token: str) -> None:
    stop = stop_on_signals()
    async with AsyncExitStack() as stack:
        store = await Store.open(settings.database_url)
        stack.push_async_callback(store.close)
        log.info("Using the database %s", shown(parse_url(settings.database_url)))
        bot = await stack.enter_async_context(Rolepoint(store, settings))
        if settings.health_port:
            await stack.enter_async_context(Health(bot).serving(settings.health_host, settings.health_port))
        backoff = Backoff(store, settings.shard_count, settings.shard_ids)

        def start(work: Coroutine[None, None, object]) -> asyncio.Task[object]:
            task = asyncio.create_task(work)
            stack.push_async_callback(_cancel, task)
            return task

        async def connect() -> None:
            with _failures_explained(settings):
                await bot.login(token)
                await bot.load_extension("cogs.timekeeper")
                _warm_up()
                await backoff.wait()
                start(backoff.reset_when_steady())
                await bot.connect()

        tasks = [start(work) for work in (connect(), Retention(bot).run(), stop.wait())]
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await _drain(bot)
        for task in ended:
            task.result()
        await backoff.reset()
    log.info("Stopped")


def _warm_up() -> None:
    """Read the built-in content before the first command waits for it."""
    for system in RULEBOOKS:
        content_of(system, ()).vocabulary.read("")
    spare_the_collector()


def spare_the_collector() -> None:
    """Hide what is loaded from it. A full collection would walk every module, and hold up each command in flight."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


def stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


async def _drain(bot: Rolepoint) -> None:
    try:
        async with asyncio.timeout(DRAIN_SECONDS):
            await bot.drain()
    except TimeoutError:
        log.warning("Stopping with %d interactions unfinished after %d s", bot.in_flight, DRAIN_SECONDS)


async def _cancel(task: asyncio.Task[object]) -> None:
    task.cancel()
    await asyncio.wait([task])


@contextmanager
def _failures_explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise BadSettings(WRONG_TOKEN) from error
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODES:
            raise BadSettings(CLOSE_CODES[error.code]) from error
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from error
    except discord.app_commands.CommandSyncFailure as error:
        raise BadSettings(f"{NOT_SYNCED} Discord said: {' '.join(error.text.split())[:200]}") from error
    except discord.Forbidden as error:
        if settings.dev_guild_id:
            raise BadSettings("The bot is not in the server DEV_GUILD_ID. Invite it with the link above.") from error
        raise Unreachable(f"Discord refused the bot: {error}") from error
    except (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound) as error:
        raise Unreachable(f"Cannot reach Discord: {' '.join(str(error).split())[:200]}") from error
