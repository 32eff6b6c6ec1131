"""A simulated Discord in this process, for the demo and the tests.

This is the only package that knows simcord. It reaches into simcord's internals, hence the exact pin.
Everything here is addressed by id and speaks Discord's wire format.
"""

import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord
import simcord
from simcord import _dpy_internals
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError, SetupError
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, InteractionType, OptionType, OverwriteType
from simcord.http import router
from simcord.interactions import base_payload

from bot.simulator import page
from bot.simulator.page import pictures, touring

log = logging.getLogger(__name__)

Json = dict[str, Any]

# How long one action may keep the bot busy. Timers longer than this count as background work.
PATIENCE_SECONDS = 30.0
POLL_SECONDS = 0.005


@dataclass(frozen=True, slots=True)
class Request:
    """One REST call by the bot, with Discord's answer."""

    method: str
    path: str
    body: Any
    files: Mapping[str, bytes]
    status: int
    answer: Any


@dataclass(frozen=True, slots=True)
class Page:
    """A channel served to the browser. `closed` returns when a viewer ends the preview from its menu."""

    url: str
    closed: Callable[[], Coroutine[Any, Any, None]]


class PortUnavailable(Exception):
    """The preview cannot listen on the port asked for."""


class _Backend(Backend):
    observer: Callable[[Request], None] | None = None

    def emit(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            # simcord leaves this empty, which would make every server look like a user install.
            payload["authorizing_integration_owners"] = {"0": payload.get("guild_id", "0")}
            if payload["type"] == InteractionType.APPLICATION_COMMAND:
                # Discord's "… used /game start" names the subcommand too.
                self.interactions[int(payload["id"])].command_name = _full_name(payload["data"])
        super().emit(event, payload)


def _full_name(command: Json) -> str:
    nesting = (OptionType.SUBCOMMAND, OptionType.SUBCOMMAND_GROUP)
    inner = [_full_name(option) for option in command.get("options", ()) if option["type"] in nesting]
    return " ".join([command["name"], *inner])


class _Env(simcord.Env):
    def _capture_errors(self) -> None:
        # simcord calls this between patching the loop and logging in. Its error capture is not wanted:
        # it counts the refusals that the bot's own handler answers.
        self._use_real_time()

    def _record_error(self, error: BaseException) -> None:
        log.error("A task of the bot failed", exc_info=error)

    def _use_real_time(self) -> None:
        """Let short timers run on the real clock.

        simcord fires no timer while the bot is busy, so nothing would ever defer a slow answer or kill
        a slow child process. It also tracks every callback and every call on a thread, which slows each action.
        """
        loop: Any = self._loop
        real = self._runtime
        assert real is not None
        virtual_call_at = loop.call_at

        def call_at(when: float, *args: Any, **kwargs: Any) -> Any:
            schedule = real.call_at if when - loop.time() < PATIENCE_SECONDS else virtual_call_at
            return schedule(when, *args, **kwargs)

        loop.call_at, loop.call_later = call_at, real.call_later
        loop.call_soon, loop.call_soon_threadsafe = real.call_soon, real.call_soon_threadsafe
        loop.run_in_executor = real.run_in_executor
        time.monotonic = _dpy_internals._REAL_MONOTONIC

    async def _settle_internal(self, **options: Any) -> None:
        options.update(idle=POLL_SECONDS, timeout=PATIENCE_SECONDS)
        await super()._settle_internal(**options)


_dispatch = router.dispatch


def _observed_dispatch(backend: Backend, method: str, path: str, **request: Any) -> Any:
    """simcord's own request log has neither files nor answers."""
    if not isinstance(backend, _Backend) or backend.observer is None:
        return _dispatch(backend, method, path, **request)
    files = {}
    for file in request.get("files") or ():
        files[file.filename] = file.fp.read()
        file.reset()
    try:
        answer = _dispatch(backend, method, path, **request)
    except BackendError as error:
        backend.observer(Request(method, path, request.get("json"), files, error.status, error.to_json()))
        raise
    backend.observer(Request(method, path, request.get("json"), files, 200, answer))
    return answer


router.dispatch = _observed_dispatch
page.mend()


class Simulator:
    """Servers, channels and people around one bot. An event loop holds one at a time."""

    def __init__(self, bot: discord.AutoShardedClient, observer: Callable[[Request], None] | None = None) -> None:
        self._env = _Env(bot, shard_count=bot.shard_count or 1, settle_timeout=PATIENCE_SECONDS)
        self._env.backend = self._backend = _Backend()
        self._backend.observer = observer
        self._backend.bot_user.name = "Rolepoint"
        self._servers: dict[int, simcord.GuildHandle] = {}
        self._members: dict[int, simcord.MemberActor] = {}

    async def start(self) -> None:
        await self._env.start()

    async def restart(self, bot: discord.AutoShardedClient) -> None:
        """Put another bot in this one's place. Servers, messages and synced commands stay."""
        await self._env.restart_bot(bot)

    async def stop(self) -> None:
        await self._env.shutdown()

    async def settle(self) -> None:
        """Wait until the bot has nothing left to do."""
        await self._env._settle_internal()

    @property
    def bot_id(self) -> int:
        return self._backend.bot_user.id

    @property
    def commands(self) -> list[Json]:
        """The global commands that the bot has synced."""
        return list(self._backend.commands.get(None, {}).values())

    def add_server(self, name: str) -> int:
        server = self._env.create_guild(name)
        self._servers[server.id] = server
        return server.id

    def add_member(self, server_id: int, name: str, *, manages_channels: bool = False) -> int:
        server = self._servers[server_id]
        roles = []
        if manages_channels:
            roles.append(server.create_role("Host", permissions=discord.Permissions(manage_channels=True)))
        member = server.add_member(self._env.create_user(name), roles=roles)
        self._members[member.id] = member
        return member.id

    def add_channel(
        self, server_id: int, name: str, *, thread_of: int | None = None, private_to: Sequence[int] = ()
    ) -> int:
        server = self._servers[server_id]
        if thread_of is not None:
            kind = ChannelType.PRIVATE_THREAD if private_to else ChannelType.PUBLIC_THREAD
            thread = self._backend.create_thread(thread_of, name, server.owner.id, type=kind)
            thread.thread_members |= dict.fromkeys([*private_to, self._backend.bot_user.id], self._backend.now_iso())
            return thread.id
        channel = server.create_text_channel(name).id
        if private_to:
            view = discord.Permissions(view_channel=True).value
            self._backend.set_overwrite(channel, Overwrite(server_id, OverwriteType.ROLE, allow=0, deny=view))
            for user in (*private_to, self._backend.bot_user.id):
                self._backend.set_overwrite(channel, Overwrite(user, OverwriteType.MEMBER, allow=view, deny=0))
        return channel

    def dm_channel(self, user_id: int) -> int:
        return self._backend.get_dm_channel(user_id).id

    def forbid_posting(self, channel_id: int, forbidden: bool = True) -> None:
        """Stop the bot from posting in a channel and its threads. It can still answer interactions."""
        posting = discord.Permissions(send_messages=forbidden, send_messages_in_threads=forbidden)
        self._deny(channel_id, posting)

    def forbid_pinning(self, channel_id: int) -> None:
        self._deny(channel_id, discord.Permissions(pin_messages=True))

    def _deny(self, channel_id: int, denied: discord.Permissions) -> None:
        bot = self._backend.bot_user.id
        self._backend.set_overwrite(channel_id, Overwrite(bot, OverwriteType.MEMBER, allow=0, deny=denied.value))

    def delete_message(self, channel_id: int, message_id: int) -> None:
        self._backend.delete_message(channel_id, message_id)

    def clear(self, channel_id: int) -> None:
        for message_id in list(self._backend.messages.get(channel_id, ())):
            self.delete_message(channel_id, message_id)

    def keep_real_time(self) -> None:
        """simcord's clock stands still, on the first of January."""
        self._backend.clock.now = partial(datetime.now, UTC)  # type: ignore[method-assign]

    def chat(self, user_id: int, channel_id: int, text: str) -> Json:
        message = self._backend.create_message(channel_id, user_id, text)
        return dict(serializers.message_payload(self._backend, message))

    def attachment(self, channel_id: int, filename: str, content: bytes) -> Json:
        return self._backend.cdn.store_attachment(self._backend.snowflake(), channel_id, filename, content, None)

    def user(self, user_id: int) -> Json:
        return dict(serializers.user_payload(self._backend.get_user(user_id)))

    def interact(self, kind: int, user_id: int, channel_id: int, data: Json, message: Json | None = None) -> str:
        """Hand the bot an interaction, unchecked, and return its token. `settle` waits for the answer."""
        server_id = self._backend.get_channel(channel_id).guild_id
        record, payload = base_payload(
            self._backend, type=kind, channel_id=channel_id, guild_id=server_id, user_id=user_id, data=data
        )
        if message is not None:
            payload["message"] = message
            record.source_message_id = int(message["id"])
        self._backend.emit("INTERACTION_CREATE", payload)
        return record.token

    async def run_command(self, user_id: int, channel_id: int, command: str, /, **options: object) -> None:
        member = self._members[user_id]
        await member.slash(self._channel(channel_id, member), command, **options)

    @asynccontextmanager
    async def preview(
        self,
        channel_id: int,
        viewer_ids: Sequence[int],
        port: int | None,
        stops: Sequence[touring.Stop] = (),
        paint: pictures.Painter | None = None,
    ) -> AsyncIterator[Page]:
        """Serve the channel as a web page on 127.0.0.1, seen first by the first viewer. It also offers the stops."""
        viewers = [self._members[user_id] for user_id in viewer_ids]
        channel = self._channel(channel_id, viewers[0])
        preview = self._env.preview(channel, viewers=viewers, layout="channel", port=port)
        touring.offer(preview, stops)
        page.keep_current(preview)
        if paint:
            self._backend.bot_user.avatar = "rolepoint"
            pictures.supply(preview, paint)
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(preview)
            except SetupError as error:
                if isinstance(error.__cause__, OSError):
                    raise PortUnavailable from error
                raise
            yield Page(preview.url, preview.wait_closed)

    def _channel(self, channel_id: int, member: simcord.MemberActor) -> simcord.ChannelHandle:
        return simcord.ChannelHandle(self._env, member.guild, self._backend.get_channel(channel_id))
