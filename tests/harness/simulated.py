"""The bot in the test's own process, on the simulator."""

import logging
import random
from contextlib import asynccontextmanager, contextmanager

from bot.client import Rolepoint
from bot.settings import Settings
from bot.simulator import Simulator
from bot.store import Store
from tests.harness.dice import ScriptedDice
from tests.harness.ledger import Ledger
from tests.harness.shortcuts import shortcuts
from tests.harness.wire import Response


class ErrorLog(logging.Handler):
    def __init__(self, complain):
        super().__init__(logging.ERROR)
        self.complain = complain

    def emit(self, record):
        self.complain(f"the bot logged an error: {self.format(record)}")


class SimulatedDiscord(Simulator):
    # What the first bot in this process synced. Syncing takes longer than most tests, so later bots do not.
    _synced = None

    def __init__(self, database_url, store):
        self.database_url = database_url
        self.store = store
        self.ledger = Ledger()
        self.dice = ScriptedDice(self._complain)
        self.error_log = ErrorLog(self._complain)
        self.bot = self._new_bot()
        super().__init__(self.bot, self.ledger.record)

    @classmethod
    @asynccontextmanager
    async def running(cls, database_url):
        with shortcuts():
            discord = cls(database_url, await Store.open(database_url))
            logging.getLogger().addHandler(discord.error_log)
            try:
                await discord.start()
                discord._rig_bot()
                yield discord
            finally:
                await discord.stop()
                await discord.store.close()
                logging.getLogger().removeHandler(discord.error_log)
        discord.ledger.check()

    async def restart_bot(self):
        """A new bot and a new connection to the same database: whatever was only in memory is gone."""
        await self.store.close()
        self.store = await Store.open(self.database_url)
        self.bot = self._new_bot()
        await self.restart(self.bot)
        self._rig_bot()

    async def exchange(self, kind, user, channel, data, source):
        __tracebackhide__ = True
        token = self.interact(kind, user, channel, data, source and source.payload)
        reply = self.ledger.expect(token, user, channel, source)
        await self.settle()
        if reply.response is None:
            self._complain(f"no response to {data}")
        elif reply.response == Response.DEFER and not reply.finished:
            self._complain(f"deferred and never answered {data}")
        self.ledger.check()
        return reply

    @contextmanager
    def expecting_errors(self):
        """Collect ERROR logs in the list yielded, where they would otherwise fail the test."""
        errors = []
        self.error_log.complain = errors.append
        try:
            yield errors
        finally:
            self.error_log.complain = self._complain

    def _new_bot(self):
        bot = Rolepoint(self.store, Settings.model_construct(), random.Random(0))
        bot._sync_changed_commands = self._sync_once
        return bot

    async def _sync_once(self):
        if SimulatedDiscord._synced is None:
            await self.bot.tree.sync()
            SimulatedDiscord._synced = self._backend.commands[None]
        self._backend.commands[None] = SimulatedDiscord._synced
        return {command["name"]: int(command["id"]) for command in self.commands}

    def _rig_bot(self):
        self.bot.dice = self.dice
        self.bot.throttle = None

    def _complain(self, problem):
        self.ledger.problems.append(problem)
