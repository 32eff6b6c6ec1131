"""The stand-in's gateway: logins by shard, heartbeats, and resuming with the events missed."""

import asyncio
import json
import uuid
from collections import deque

from aiohttp import WSMsgType, web
from discord import Intents

from tests.harness import wire
from tests.harness.loopback.waiting import eventually
from tests.harness.loopback.world import APPLICATION_ID, BOT_USER, TOKEN

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004
REPLAYABLE_EVENTS = 1000


class Connection:
    """Sends in order, for callers that cannot wait."""

    def __init__(self, socket):
        self.socket = socket
        self._outbox = asyncio.Queue()

    def send(self, op, data, **fields):
        self._outbox.put_nowait(json.dumps({"op": op, "d": data, **fields}))

    def close(self, code):
        self._outbox.put_nowait(code)

    async def pump(self):
        while isinstance(item := await self._outbox.get(), str):
            await self.socket.send_str(item)
        await self.socket.close(code=item)


class Shard:
    """One login, which outlives its connection."""

    def __init__(self, connection, intents):
        self.wants_messages = bool(intents & Intents.guild_messages.flag)
        self.connection = connection
        self.key = uuid.uuid4().hex
        self._sequence = 0
        self._history = deque(maxlen=REPLAYABLE_EVENTS)

    def dispatch(self, event, data):
        self._sequence += 1
        self._history.append((self._sequence, event, data))
        if self.connection:
            self.connection.send(DISPATCH, data, t=event, s=self._sequence)

    def resume(self, connection, last_seen):
        self.connection = connection
        for sequence, event, data in self._history:
            if sequence > last_seen:
                connection.send(DISPATCH, data, t=event, s=sequence)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, world):
        self.world = world
        self.shard_count = 1
        self.shards = {}
        self.logins = 0
        self.resumes = 0

    @property
    def url(self):
        return f"{self.world.origin.replace('http', 'ws', 1)}/gateway"

    @property
    def is_connected(self):
        return sum(shard.connection is not None for shard in self.shards.values()) == self.shard_count

    async def connected(self):
        await eventually(lambda: self.is_connected, "every shard to connect")

    def dispatch(self, server, event, data):
        """Send an event to its server's shard, or for server 0 (a DM) to shard 0. With no login it is lost."""
        if shard := self.shards.get(self._shard_of(server)):
            shard.dispatch(event, data)

    def announce(self, event, message):
        """Tell the bot of a public message in one of its servers, if it asked to be told."""
        server = self.world.server_of(int(message["channel_id"]))
        shard = self.shards.get(self._shard_of(server))
        if shard and shard.wants_messages and server in self.world.installed and not message["flags"] & wire.EPHEMERAL:
            shard.dispatch(event, message | {"guild_id": str(server)})

    def drop(self, resumable=True):
        for shard in self.shards.values():
            if shard.connection:
                shard.connection.close(UNKNOWN_ERROR)
                shard.connection = None
        if not resumable:
            self.shards.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket)
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    self._receive(connection, frame.json())
        finally:
            for shard in self.shards.values():
                if shard.connection is connection:
                    shard.connection = None
            connection.close(UNKNOWN_ERROR)
            await asyncio.gather(pump, return_exceptions=True)
        return socket

    def _receive(self, connection, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK, None)
        elif op in (IDENTIFY, RESUME) and data["token"] != TOKEN:
            connection.close(AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._log_in(connection, data["intents"], *data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"])

    def _log_in(self, connection, intents, number, count):
        self.logins += 1
        shard = self.shards[number] = Shard(connection, intents)
        servers = [server for server in self.world.installed if self._shard_of(server) == number]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": shard.key,
            "resume_gateway_url": self.url,
            "shard": [number, count],
        }
        shard.dispatch("READY", ready)
        for server in servers:
            shard.dispatch("GUILD_CREATE", self.world.server_payload(server))

    def _resume(self, connection, key, last_seen):
        shard = next((shard for shard in self.shards.values() if shard.key == key), None)
        if shard is None:
            connection.send(INVALID_SESSION, False)
        else:
            self.resumes += 1
            shard.resume(connection, last_seen)

    def _shard_of(self, server):
        return (server >> 22) % self.shard_count
