"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.limiter import Limiter
from bot.metrics import Metrics
from bot.settings import Settings
from bot.store import Store
from bot.throttle import user_throttle
from rules.dice import RandomSource, Source

log = logging.getLogger(__name__)

# Answers need no permission. These are for what the bot posts by itself: boards, secret rolls, the X-card.
POSTING = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# What the invite asks for. Earlier invites asked only for those above, so nothing may depend on the rest.
PERMISSIONS = POSTING | discord.Permissions(pin_messages=True, manage_webhooks=True, read_message_history=True)
# To Discord at once. A burst reuses them, which costs far less than opening one for each command.
MOST_CONNECTIONS = 250
_OF_THE_TREE = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)


class Rolepoint(commands.AutoShardedBot):
    def __init__(self, store: Store, settings: Settings, rng: random.Random | None = None) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None is the library's own default
        )
        self.store = store
        self.settings = settings
        self.rng = rng or random.SystemRandom()
        self.dice: Source = RandomSource(self.rng)
        self.throttle: Limiter | None = user_throttle()
        self.metrics = Metrics()
        self.command_ids: dict[str, int] = {}  # by name, for mentions that can be tapped
        self.closing = False
        self.in_flight = 0
        self._idle = asyncio.Event()

    async def login(self, token: str) -> None:
        self.http.connector = aiohttp.TCPConnector(limit=MOST_CONNECTIONS)
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.load_extension("cogs")
        assert self.application_id, "login has fetched the application"
        # First, because syncing to DEV_GUILD_ID fails until the bot has been invited there.
        log.info("Invite the bot: %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))
        self.command_ids = await self._sync_changed_commands()

    def dispatch(self, event: str, /, *args: Any, **options: Any) -> None:
        """`on_interaction` hears only presses, forms, and what comes from where the bot is no member.

        The tree gets commands by itself, and each listener would cost every one of them a task.
        """
        if event == "interaction" and args[0].type in _OF_THE_TREE and self.get_guild(args[0].guild_id):
            return
        super().dispatch(event, *args, **options)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks work that a shutdown waits for."""
        self.in_flight += 1
        self._idle.clear()
        try:
            yield
        finally:
            self.in_flight -= 1
            if not self.in_flight:
                self._idle.set()

    async def drain(self) -> None:
        """Stop taking work, and wait for what is in flight."""
        self.closing = True
        while self.in_flight:
            await self._idle.wait()

    async def _sync_changed_commands(self) -> dict[str, int]:
        """Gives their ids, which are kept for the starts and the other processes that do not sync."""
        guild = discord.Object(self.settings.dev_guild_id) if self.settings.dev_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands(guild=guild)]
        identity = json.dumps([self.application_id, self.settings.dev_guild_id, tree], sort_keys=True)
        digest = hashlib.sha256(identity.encode()).hexdigest()
        async with self.store.alone():
            ids = await self.store.note("command ids")
            if ids is None or await self.store.note("commands") != digest:
                ids = json.dumps({command.name: command.id for command in await self.tree.sync(guild=guild)})
                await self.store.save_note("command ids", ids)
                await self.store.save_note("commands", digest)
                log.info("Synced %d commands", len(tree))
        return dict(json.loads(ids))
