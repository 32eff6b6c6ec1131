"""The bot's processes."""

import asyncio
import os
import signal
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.harness.loopback.forking import Forked
from tests.harness.loopback.waiting import eventually
from tests.harness.loopback.world import TOKEN

LAUNCHER = Path(__file__).with_name("launch.py")
# A developer's own settings must never reach a bot under test.
BOT_SETTINGS = {"DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "DEV_GUILD_ID", "HEALTH_PORT", "LOG_LEVEL"}


class Launcher:
    def __init__(self, folder, database_url, port, forked):
        self.folder = folder
        self.database_url = database_url
        self.port = port
        self.forked = forked
        self.processes = []
        self.log = folder / "bot.log"
        self.log.touch()

    async def start(self, shards, processes, entry, environment):
        for number in range(processes):
            sharding = {}
            if shards > 1:
                own = ",".join(str(shard) for shard in range(number, shards, processes))
                sharding = {"SHARD_COUNT": str(shards), "SHARD_IDS": own}
            self.processes.append(await self._spawn(entry, ["run"], sharding | environment, self.log))

    async def stop(self, how=signal.SIGTERM):
        for process in self.processes:
            if process.returncode is None:
                process.send_signal(how)
        await eventually(lambda: all(process.returncode is not None for process in self.processes), "the bot to exit")
        stopped, self.processes = self.processes, []
        return [process.returncode for process in stopped]

    async def run(self, arguments, environment):
        with NamedTemporaryFile(dir=self.folder) as output:
            process = await self._spawn("rolepoint", arguments, environment, Path(output.name))
            try:
                await eventually(lambda: process.returncode is not None, "the command to end", seconds=60)
            finally:
                if process.returncode is None:
                    process.send_signal(signal.SIGKILL)
            return process.returncode, output.read().decode()

    async def _spawn(self, entry, arguments, environment, log):
        inherited = {name: value for name, value in os.environ.items() if name.upper() not in BOT_SETTINGS}
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": self.database_url, "PYTHONUNBUFFERED": "1"}
        environment = inherited | settings | environment
        command = [str(LAUNCHER), str(self.port), entry, *map(str, arguments)]
        if self.forked:
            return Forked(command, self.folder, environment, log)
        with log.open("ab") as output:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", *command),
                cwd=self.folder,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=asyncio.subprocess.STDOUT,
            )
