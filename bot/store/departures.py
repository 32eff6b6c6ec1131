"""Servers that have removed the bot, and the purge of their games."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, select

from bot.store.backends.engines import Database
from bot.store.queries import UPSERTS
from bot.store.shelf import Mark, Shelf, Shelving
from bot.store.tables import departures, games, journal, notes

GRACE = timedelta(days=30)
COMMANDS_ONLY = "commands-only:"  # starts the key of a note, which ends in the server's id


class Departures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def guilds_with_games(self) -> set[int]:
        async with self._database.reading() as connection:
            return set((await connection.execute(select(games.c.guild_id).distinct())).scalars())

    async def marked(self) -> dict[int, datetime]:
        """When each departed server removed the bot."""
        async with self._database.reading() as connection:
            return {row.guild_id: row.at for row in await connection.execute(select(departures))}

    async def commands_only(self) -> set[int]:
        """Servers that have used the commands with no bot member. Its absence there is no removal."""
        async with self._database.reading() as connection:
            guilds = await connection.execute(select(notes.c.value).where(notes.c.key.startswith(COMMANDS_ONLY)))
            return set(map(int, guilds.scalars()))

    async def mark_commands_only(self, guild: int) -> None:
        async with self._database.writing(departures) as connection:
            note = {"key": f"{COMMANDS_ONLY}{guild}", "value": str(guild)}
            await connection.execute(UPSERTS[connection.dialect.name].note, note)
            await connection.execute(delete(departures).where(departures.c.guild_id == guild))

    async def unmark_commands_only(self, guilds: Collection[int]) -> None:
        if guilds:
            async with self._database.writing(departures) as connection:
                unmark = delete(notes).where(notes.c.key == bindparam("note"))
                await connection.execute(unmark, [{"note": f"{COMMANDS_ONLY}{guild}"} for guild in guilds])

    async def mark_left(self, guilds: Collection[int], now: datetime) -> None:
        """A server that is marked already keeps its first date."""
        if guilds:
            async with self._database.writing(departures) as connection:
                rows = [{"guild_id": guild, "at": now} for guild in guilds]
                await connection.execute(UPSERTS[connection.dialect.name].departure, rows)

    async def mark_returned(self, guilds: Collection[int]) -> None:
        if guilds:
            async with self._database.writing(departures) as connection:
                unmark = delete(departures).where(departures.c.guild_id == bindparam("guild"))
                await connection.execute(unmark, [{"guild": guild} for guild in guilds])

    async def purge(self, guild: int, now: datetime) -> bool:
        """Delete a server's games if it removed the bot, and last played, at least 30 days ago."""
        cutoff = now - GRACE
        last_played = (
            select(journal.c.at).where(journal.c.game_id == games.c.id).order_by(journal.c.number.desc()).limit(1)
        )
        # A server can keep the commands without the bot as a member, and play on.
        in_use = select(games.c.id).where(games.c.guild_id == guild, last_played.scalar_subquery() > cutoff)
        due = delete(departures).where(departures.c.guild_id == guild, departures.c.at <= cutoff, ~in_use.exists())
        async with self._database.writing(guild) as connection:
            if not (await connection.execute(due)).rowcount:
                return False
            doomed = list((await connection.execute(select(games.c.id).where(games.c.guild_id == guild))).scalars())
            for game in doomed:
                await Shelving(connection).put(game, Mark(now))
        for game in doomed:
            await Shelf(self._database).discard(game)
        return True
