"""/health and /metrics, for whatever watches the bot."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Rolepoint
from bot.metrics import gauge
from bot.settings import BadSettings
from bot.store import Unavailable


class Health:
    def __init__(self, bot: Rolepoint) -> None:
        self._bot = bot

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise BadSettings(f"HEALTH_PORT: cannot listen on {host}:{port}: {error.strerror}") from error
            yield
        finally:
            await runner.cleanup()

    async def _health(self, _: web.Request) -> web.Response:
        checks = {"discord": self._connected(), "database": await self._database_up(), "serving": not self._bot.closing}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        bot = self._bot
        lines = [
            *gauge("discord_up", "1 if every shard of this process is connected.", int(self._connected())),
            *gauge("database_up", "1 if the database answers.", int(await self._database_up())),
            *gauge("guilds", "Servers on this process's shards.", len(bot.guilds)),
            *gauge("interactions_in_flight", "Interactions being handled.", bot.in_flight),
            *gauge("database_writers", "Writes running or waiting their turn.", bot.store.writers),
            *bot.metrics.lines(),
        ]
        if math.isfinite(bot.latency):
            lines += gauge("gateway_latency_seconds", "Mean heartbeat round trip.", bot.latency)
        return web.Response(text="\n".join(lines) + "\n")

    def _connected(self) -> bool:
        return self._bot.is_ready() and not any(shard.is_closed() for shard in self._bot.shards.values())

    async def _database_up(self) -> bool:
        try:
            await self._bot.store.note("commands")
        except Unavailable:
            return False
        return True
