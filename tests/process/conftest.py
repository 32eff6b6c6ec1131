"""Here `server`, `table` and `robin` play the bot in its own process."""

import pytest

from tests.harness.loopback import LoopbackDiscord, Monitor


@pytest.fixture
async def loopback(tmp_path, database_url):
    """The stand-in, with no bot started yet."""
    async with LoopbackDiscord.running(tmp_path, database_url, forked=True) as standin:
        yield standin
        # pytest shows this when the test fails.
        print(standin.output())


@pytest.fixture
def monitor():
    return Monitor()


@pytest.fixture
def entry():
    """The program to run, for a test to override."""
    return "rolepoint"


@pytest.fixture
async def discord(loopback, monitor, entry):
    await loopback.start_bot(entry=entry, HEALTH_PORT=monitor.port, LOG_LEVEL="debug")
    return loopback
