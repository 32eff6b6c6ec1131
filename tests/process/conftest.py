"""Here `server`, `table` and `robin` play the bot in its own process."""

import pytest

from tests.harness.loopback import LoopbackDiscord


@pytest.fixture
async def loopback(tmp_path, database_url):
    """The stand-in, with no bot started yet."""
    async with LoopbackDiscord.running(tmp_path, database_url) as standin:
        yield standin
        # pytest shows this when the test fails.
        print(standin.output())


@pytest.fixture
async def discord(loopback):
    await loopback.start_bot()
    return loopback
