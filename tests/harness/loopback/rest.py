"""The stand-in's REST API: the routes that the bot uses, Discord's refusals, and faults on demand."""

import asyncio
import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from aiohttp import web

from tests.harness import limits, wire
from tests.harness.ledger import ALREADY_ANSWERED, Recent
from tests.harness.loopback.world import APPLICATION_ID, BOT_USER, THREAD, TOKEN
from tests.harness.wire import Response

DEADLINE_SECONDS = 3
USER_INSTALL_FOLLOW_UPS = 5
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Rolepoint",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT_USER,
    "verify_key": "",
    "flags": 0,
}


class Request(NamedTuple):
    """As bot.simulator.Request, which would bring simcord into the benchmarks."""

    method: str
    path: str
    body: Any
    files: Mapping[str, bytes]
    status: int
    answer: Any


class Refusal(Exception):
    def __init__(self, status, code, message, **details):
        self.status = status
        self.body = {"code": code, "message": message, **details}


@dataclass
class Fault:
    method: str
    pattern: str
    times: float
    refusal: Refusal | None = None
    seconds: float = 0


@dataclass
class Pending:
    """An interaction, as Discord keeps it while its token lasts."""

    id: str
    channel: int
    source: int | None
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    original: int | None = None
    loading: bool = False
    follow_ups: int = 0


class Rest:
    def __init__(self, world, gateway, ledger):
        self.world = world
        self.gateway = gateway
        self.ledger = ledger
        self.pending = Recent()
        self.faults = []
        self.requests = 0
        self.syncs = 0
        self.pin_requests = 0
        self.checking = True  # benchmarks turn this off, so as not to time the checks

    def fail(self, method, pattern, status, times=1, code=0, retry_after=0.05):
        """Refuse the next requests whose path matches the glob. `times` may be math.inf."""
        details = {"retry_after": retry_after, "global": False} if status == 429 else {}
        self.faults.append(Fault(method, pattern, times, Refusal(status, code, "Injected", **details)))

    def stall(self, method, pattern, seconds, times=1):
        self.faults.append(Fault(method, pattern, times, seconds=seconds))

    async def serve(self, request):
        self.requests += 1
        method, path = request.method, "/" + request.match_info["path"]
        body, files = await _read(request)
        try:
            await self._inject_fault(method, path)
            status, answer = 200, self._route(method, path, body, files, request)
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
        if self.checking:
            self.ledger.record(Request(method, path, body, files, status, answer))
        if answer is None:
            return web.Response(status=204)
        # discord.py wants this exact type, and takes a 429 without Via for a ban by Cloudflare.
        headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    async def serve_attachment(self, request):
        return web.Response(body=self.world.uploads[int(request.match_info["id"])])

    async def _inject_fault(self, method, path):
        for fault in self.faults:
            if fault.times > 0 and fault.method == method and fnmatchcase(path, fault.pattern):
                fault.times -= 1
                await asyncio.sleep(fault.seconds)
                if fault.refusal:
                    raise fault.refusal

    def _route(self, method, path, body, files, request):
        if self.checking and (breach := next(limits.request_breaches(method, path, body, files), None)):
            raise Refusal(400, 50035, f"Invalid Form Body: {breach}")
        if match := wire.CALLBACK_PATH.fullmatch(path):
            return self._respond(self.pending.get(match["token"]), body, files)
        if (match := wire.WEBHOOK_PATH.fullmatch(path)) and match["token"] in self.world.webhooks:
            return self._speak(self.world.webhooks[match["token"]], request.query.get("thread_id"), body)
        if match:
            return self._follow_up(self.pending.get(match["token"]), method, match["message"], body, files)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401, 0, "401: Unauthorized")
        if match := wire.CHANNEL_PATH.fullmatch(path):
            return self._post(int(match["channel"]), method, match["message"], body, files)
        if wire.COMMANDS_PATH.fullmatch(path):
            return self._sync(body) if method == "PUT" else self.world.commands
        if path.startswith("/channels/") and "/pins/" in path:
            return self._pin(method, int(path.rpartition("/")[2]))
        if path.startswith("/channels/") and path.endswith("/webhooks"):
            return self._webhooks(method, int(path.split("/")[2]), body)
        if path == "/users/@me/channels":
            return self.world.channels[self.world.dm_channel(int(body["recipient_id"]))]
        return self._describe(method, path)

    def _pin(self, method, message):
        self.pin_requests += 1
        if not self.world.permissions.pin_messages:
            raise Refusal(403, 50013, "Missing Permissions")
        (self.world.pinned.add if method == "PUT" else self.world.pinned.discard)(message)

    def _webhooks(self, method, channel, body):
        if not self.world.permissions.manage_webhooks:
            raise Refusal(403, 50013, "Missing Permissions")
        if self.world.channels[channel]["type"] == THREAD:
            raise Refusal(400, 50035, "A thread has no webhooks")
        if method == "POST":
            return self.world.add_webhook(channel, body["name"])
        return [webhook for webhook in self.world.webhooks.values() if webhook["channel_id"] == str(channel)]

    def _speak(self, webhook, thread, body):
        if re.search("clyde|discord", body["username"], re.IGNORECASE):
            raise Refusal(400, 50035, "Invalid Form Body")
        author = BOT_USER | {"id": webhook["id"], "username": body["username"]}
        message = self.world.add_message(int(thread or webhook["channel_id"]), body, author=author)
        message |= {"webhook_id": webhook["id"], "avatar_url": body.get("avatar_url")}
        self.gateway.announce("MESSAGE_CREATE", message)
        return message

    def _describe(self, method, path):
        if (channel := path.removeprefix("/channels/")).isdecimal():
            if int(channel) not in self.world.channels:
                raise Refusal(404, 10003, "Unknown Channel")
            return self.world.channels[int(channel)]
        if path == "/users/@me":
            return BOT_USER
        if path in ("/oauth2/applications/@me", "/applications/@me"):
            return APPLICATION
        if path == "/gateway/bot":
            logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return {"url": self.gateway.url, "shards": self.gateway.shard_count, "session_start_limit": logins}
        self.ledger.problems.append(f"the stand-in has no {method} {path}")
        raise Refusal(404, 0, "404: Not Found")

    def _sync(self, commands):
        self.syncs += 1
        owned = {"application_id": str(APPLICATION_ID), "version": "1"}
        commands = [{"description": ""} | command for command in commands]
        self.world.commands = [command | owned | {"id": str(self.world.new_id())} for command in commands]
        return self.world.commands

    def _respond(self, pending, body, files):
        if pending and pending.acknowledged.is_set():
            raise Refusal(400, ALREADY_ANSWERED, "Interaction has already been acknowledged.")
        if pending is None or time.monotonic() - pending.sent_at > DEADLINE_SECONDS:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        resource = {"type": kind}
        if kind in (Response.MESSAGE, Response.DEFER):
            resource["message"] = self._create(pending.channel, data, files)
            pending.original, pending.loading = int(resource["message"]["id"]), kind == Response.DEFER
        elif kind in (Response.UPDATE, Response.DEFER_UPDATE):
            resource["message"] = self._change("PATCH", pending.source, data, files)
            pending.original = pending.source
        pending.acknowledged.set()
        if kind not in (Response.DEFER, Response.DEFER_UPDATE):
            pending.answered.set()
        return {"interaction": {"id": pending.id, "response_message_loading": pending.loading}, "resource": resource}

    def _follow_up(self, pending, method, target, body, files):
        if pending is None or not pending.acknowledged.is_set():
            raise Refusal(404, 10015, "Unknown Webhook")
        # The first follow-up to a defer fills in the waiting message, and so takes its visibility.
        if target == "@original" or (target is None and pending.loading):
            answer = self._change(method, pending.original, body, files)
        elif target is not None:
            answer = self._change(method, int(target), body, files)
        else:
            pending.follow_ups += 1
            server = self.world.server_of(pending.channel)
            if server and server not in self.world.installed and pending.follow_ups > USER_INSTALL_FOLLOW_UPS:
                raise Refusal(400, 40094, "This interaction has hit the maximum number of follow up messages")
            answer = self._create(pending.channel, body, files)
        if method != "GET":
            pending.loading = False
            pending.answered.set()
        return answer

    def _post(self, channel, method, target, body, files):
        if channel not in self.world.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        server = self.world.server_of(channel)
        if server and server not in self.world.installed:
            raise Refusal(403, 50001, "Missing Access")
        if target is not None:
            if self.world.messages.get(int(target), {}).get("flags", 0) & wire.EPHEMERAL:
                raise Refusal(404, 10008, "Unknown Message")
            return self._change(method, int(target), body, files)
        if not self.world.may_post(channel):
            raise Refusal(403, 50013, "Missing Permissions")
        return self._create(channel, body, files)

    def _create(self, channel, body, files):
        message = self.world.add_message(channel, body, files)
        self.gateway.announce("MESSAGE_CREATE", message)
        return message

    def _change(self, method, message, body, files):
        if message not in self.world.messages:
            raise Refusal(404, 10008, "Unknown Message")
        if method == "DELETE":
            self.gateway.announce("MESSAGE_DELETE", self.world.messages.pop(message))
            return None
        return self.world.edit_message(message, body or {}, files)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), {}
    body, files = None, {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.read())
    return body, files
