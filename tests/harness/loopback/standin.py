"""The stand-in as a Table sees it."""

import asyncio
import signal
from contextlib import asynccontextmanager, contextmanager, suppress

from aiohttp import web

from tests.harness.ledger import Ledger
from tests.harness.loopback.gateway import Gateway
from tests.harness.loopback.processes import Launcher
from tests.harness.loopback.rest import DEADLINE_SECONDS, Pending, Rest
from tests.harness.loopback.waiting import eventually
from tests.harness.loopback.world import APPLICATION_ID, BOT_USER, THREAD, World

DEFERRED_PATIENCE_SECONDS = 30


class Silence(AssertionError):
    """The bot left an interaction unanswered."""


class LoopbackDiscord:
    bot_id = APPLICATION_ID

    def __init__(self):
        self.ledger = Ledger()
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway, self.ledger)
        self._launcher = None
        self._launched_with = {}
        self._deliveries = 1
        self.last_interaction = None

    @classmethod
    @asynccontextmanager
    async def running(cls, folder, database_url=None, *, forked=False):
        discord = cls()
        app = web.Application(client_max_size=32 * 2**20)
        app.router.add_route("*", "/api/v10/{path:.*}", discord.rest.serve)
        app.router.add_get("/attachments/{id}", discord.rest.serve_attachment)
        app.router.add_get("/gateway", discord.gateway.serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        port = runner.addresses[0][1]
        discord.world.origin = f"http://127.0.0.1:{port}"
        database_url = database_url or f"sqlite+aiosqlite:///{folder / 'bot.db'}"
        discord._launcher = Launcher(folder, database_url, port, forked)
        try:
            yield discord
        finally:
            await discord.stop_bot(signal.SIGKILL)
            await runner.cleanup()
        discord.ledger.check()

    @property
    def processes(self):
        return self._launcher.processes

    def output(self):
        """Everything that the bot's processes have printed."""
        return self._launcher.log.read_text()

    async def start_bot(self, shards=1, processes=1, entry=None, **environment):
        self._launched_with = {"shards": shards, "processes": processes, "entry": entry, **environment}
        self.gateway.shard_count = shards
        await self._launcher.start(shards, processes, entry or "rolepoint", environment)
        await eventually(self._is_up, "the bot to connect", seconds=60)

    async def stop_bot(self, how=signal.SIGTERM):
        statuses = await self._launcher.stop(how)
        self.gateway.drop(resumable=False)
        return statuses

    async def restart_bot(self):
        await self.stop_bot()
        await self.start_bot(**self._launched_with)

    async def rolepoint(self, *arguments, **environment):
        """Run another `rolepoint` command on the bot's database, to its end."""
        return await self._launcher.run(arguments, environment)

    def _is_up(self):
        assert all(process.returncode is None for process in self.processes), f"the bot exited:\n{self.output()}"
        return self.gateway.is_connected

    async def exchange(self, kind, user, channel, data, source):
        __tracebackhide__ = True
        payload = self.world.interaction_payload(kind, user, channel, data, source and source.payload)
        reply = self.ledger.expect(payload["token"], user, channel, source)
        pending = self.rest.pending[payload["token"]] = Pending(payload["id"], channel, source and source.id)
        self.last_interaction = payload
        for _ in range(self._deliveries):
            self.deliver(payload)
        if not await _happens(pending.acknowledged, DEADLINE_SECONDS):
            raise Silence(f"no response within {DEADLINE_SECONDS} s to {data}")
        if not await _happens(pending.answered, DEFERRED_PATIENCE_SECONDS):
            raise Silence(f"deferred and never answered {data}")
        self.ledger.check()
        return reply

    def deliver(self, interaction):
        self.gateway.dispatch(int(interaction.get("guild_id", 0)), "INTERACTION_CREATE", interaction)

    @contextmanager
    def delivering(self, times):
        self._deliveries = times
        try:
            yield
        finally:
            self._deliveries = 1

    async def settle(self):
        """Nothing to wait for: the gateway keeps events in order."""

    @property
    def commands(self):
        return self.world.commands

    def add_server(self, name, installed=True):
        server = self.world.add_server(name)
        if installed:
            self.restore_server(server)
        return server

    def invite(self, server):
        """As `restore_server`, but as a join, which says nothing of being available."""
        self.world.installed.add(server)
        payload = self.world.server_payload(server)
        del payload["unavailable"]
        self.gateway.dispatch(server, "GUILD_CREATE", payload)

    def restore_server(self, server):
        """The bot is invited back, or the outage is over."""
        self.world.installed.add(server)
        self.gateway.dispatch(server, "GUILD_CREATE", self.world.server_payload(server))

    def remove_server(self, server):
        self.world.installed.discard(server)
        self.gateway.dispatch(server, "GUILD_DELETE", {"id": str(server)})

    def outage(self, server):
        self.gateway.dispatch(server, "GUILD_DELETE", {"id": str(server), "unavailable": True})

    def add_member(self, server, name, manages_channels=False):
        user = self.world.add_user(name)
        if manages_channels:
            self.world.managers.add(user)
        return user

    def add_channel(self, server, name, thread_of=None):
        channel = self.world.add_channel(server, name, thread_of)
        payload = self.world.channels[channel]
        # A new thread goes unannounced, so the bot has to manage without it in its cache.
        if server in self.world.installed and payload["type"] != THREAD:
            self.gateway.dispatch(server, "CHANNEL_CREATE", payload)
        return channel

    def delete_channel(self, channel):
        """Its threads go too, and Discord says nothing of them."""
        payload, server = self.world.channels[channel], self.world.server_of(channel)
        for one in [*self.world.servers[server]["channels"]]:
            if str(channel) in (one["id"], one.get("parent_id")):
                self.world.servers[server]["channels"].remove(one)
                del self.world.channels[int(one["id"])]
        if self.gateway.is_connected:
            self.gateway.dispatch(server, "THREAD_DELETE" if payload["type"] == THREAD else "CHANNEL_DELETE", payload)

    def dm_channel(self, user):
        return self.world.dm_channel(user)

    def forbid_posting(self, channel, forbidden):
        if forbidden:
            self.world.forbidden.add(channel)
        else:
            self.world.forbidden.discard(channel)

    def delete_message(self, channel, message):
        self.gateway.announce("MESSAGE_DELETE", self.world.messages.pop(message))

    def chat(self, user, channel, text):
        message = self.world.add_message(channel, {"content": text}, author=self.user(user))
        self.announce("MESSAGE_CREATE", message)
        return message

    def announce(self, event, message):
        """Without the privileged intent, a bot learns what a message says only if it is mentioned."""
        mentioned = f"<@{APPLICATION_ID}>" in message["content"]
        self.gateway.announce(event, message | ({"mentions": [BOT_USER]} if mentioned else {"content": ""}))

    def attachment(self, channel, filename, content):
        return self.world.attachment(filename, content)

    def user(self, user):
        return self.world.users[user]


async def _happens(event, seconds):
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
