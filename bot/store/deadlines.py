"""When each game next needs the bot to act by itself, and sleeping until then. Times are Unix seconds."""

import asyncio
import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import bindparam, delete, insert, select, update

from bot.store.backends.engines import Connection, Database
from bot.store.tables import deadlines, games

_SHARD_UNIT = 1 << 22  # Discord gives a server to the shard (id >> 22) % count
_CLEAR = delete(deadlines).where(deadlines.c.game_id == bindparam("game"))
_SET = insert(deadlines)
_SOONEST = select(deadlines.c.game_id, deadlines.c.at).order_by(deadlines.c.at)


async def set_deadline(connection: Connection, game: int, at: int | None) -> None:
    """Inside a transaction that holds the game."""
    await connection.execute(_CLEAR, {"game": game})
    if at is not None:
        await connection.execute(_SET, {"game_id": game, "at": datetime.fromtimestamp(at, UTC)})


class Deadlines:
    def __init__(self, database: Database) -> None:
        self.clock: Callable[[], float] = time.time
        self._database = database
        self._asleep_until = math.inf
        self._sooner = asyncio.Event()

    async def soonest(
        self, most: int, shard_count: int = 1, shards: Collection[int] | None = None
    ) -> list[tuple[int, float]]:
        """The game and the time of each, due or not, among the servers of these shards."""
        query = _SOONEST.limit(most)
        if shards is not None:
            query = query.join(games).where((games.c.guild_id // _SHARD_UNIT % shard_count).in_(shards))
        async with self._database.reading() as connection:
            return [(game, at.timestamp()) for game, at in await connection.execute(query)]

    async def postpone(self, game: int, seconds: int) -> None:
        later = datetime.fromtimestamp(self.clock() + seconds, UTC)
        async with self._database.writing((deadlines, game)) as connection:
            await connection.execute(update(deadlines).where(deadlines.c.game_id == game).values(at=later))

    def expect(self, at: int) -> None:
        """A deadline has been committed."""
        if at < self._asleep_until:
            self._sooner.set()

    async def sleep(self, until: float) -> None:
        """Or less, if this process has set an earlier deadline since the last sleep."""
        self._asleep_until = until
        with suppress(TimeoutError):
            async with asyncio.timeout(until - self.clock()):
                await self._sooner.wait()
        self._asleep_until = math.inf
        self._sooner.clear()
