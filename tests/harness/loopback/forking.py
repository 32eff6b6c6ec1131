"""Bots forked from a process that has already imported them: importing is most of what a start costs."""

import gc
import multiprocessing
import os
import sys

from tests.harness.loopback import launch

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload([__name__, "bot.cli", "bot.service", "cogs"])


class Forked:
    """The part of an asyncio subprocess that the tests use."""

    def __init__(self, arguments, folder, environment, log):
        self._process = CONTEXT.Process(target=_become, args=(arguments, folder, environment, log))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _become(arguments, folder, environment, log):
    gc.freeze()  # a collection would copy every page that the fork shares
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with open(log, "ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
            stream.reconfigure(line_buffering=True)
    sys.argv = arguments
    sys.exit(launch.main())
