import pytest

from cogs.timekeeper import Timekeeper
from tests.play.fights.conftest import fight, foes_up, wren  # noqa: F401


class Clock:
    """Real time, as the bot of this table reads it."""

    def __init__(self, table):
        self.table = table
        self.now = 1_800_000_000
        self.wind()

    def wind(self):
        self.table.discord.store.deadlines.clock = lambda: self.now

    async def pending(self):
        return [at - self.now for _, at in await self.table.discord.store.deadlines.soonest(100)]

    async def passes(self, seconds):
        """Gives the messages that the bot then posts, apart from boards."""
        self.now += seconds
        earlier = {message.id for message in self.table.messages()}
        await Timekeeper(self.table.discord.bot).meet_due()
        await self.table.discord.settle()
        self.table.discord.ledger.check()
        assert all(left > 0 for left in await self.pending()), "the bot would look again at once"
        return [m for m in self.table.messages() if m.id not in earlier and "Next (GM)" not in m.buttons]


@pytest.fixture
def clock(server):
    return Clock(server)
