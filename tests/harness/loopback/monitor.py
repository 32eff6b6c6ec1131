"""Watching a bot through its HEALTH_PORT."""

import socket

import aiohttp

from tests.harness.loopback.waiting import until


class Monitor:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = str(listener.getsockname()[1])

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as response:
            return response.status, await response.text()

    async def shows(self, path, wanted):
        """Wait until the page holds this text."""

        async def holds():
            return wanted in (await self.get(path))[1]

        await until(holds)

    async def in_flight(self, count):
        await self.shows("/metrics", f"\nrolepoint_interactions_in_flight {count}\n")

    async def counted(self, name, outcome, count):
        await self.shows("/metrics", f'_seconds_count{{name="{name}",outcome="{outcome}"}} {count}\n')
