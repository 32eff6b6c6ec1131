"""One game's records and journal, inside one database transaction."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Executable, Insert, Select, insert

from bot.store import deadlines, queries
from bot.store.backends.engines import Connection
from bot.store.backends.grouped import Write
from bot.store.backends.threaded import ThreadedConnection
from bot.store.cache import Cached, GameCache
from bot.store.errors import Duplicate, Unavailable
from bot.store.shelf import Shelving
from bot.store.tables import journal
from bot.store.values import Entry, Place, StoredGame

REWINDS_KEPT = 200
PRUNE_EVERY = 50
OVERTAKEN = "The game changed while I worked on that, so nothing was done. Try again."
_OF_SQLITE = (Write, ThreadedConnection)


class Transaction:
    def __init__(self, connection: Connection, *, writing: bool, cache: GameCache | None = None) -> None:
        self.game: StoredGame | None = None
        self._guild: int | None = None
        self._cached: Cached | None = None  # the game's records as they now stand, where that is known
        self._connection = connection
        self._cache = cache or GameCache()
        self._upserts = queries.UPSERTS[connection.dialect.name]
        # A writer on SQLite holds the whole file already.
        self._takes_locks = writing and connection.dialect.name == "postgresql"

    async def load_place(self, place: Place) -> None:
        self._guild = place.guild
        where = {"guild": place.guild, "channel": place.channel, "parent": place.parent}
        while True:
            locked = await self._lock_game_at(where) if self._takes_locks else None
            found = await self._plain_rows(queries.GAME_AT_PLACE, where)
            # While this waited for the lock, its holder may have pointed the channel at another game.
            if not self._takes_locks or not found or found[0][0] == locked:
                break
        self.game = await self._with_records(*found[0]) if found else None

    async def load_game(self, game_id: int) -> None:
        statement = queries.LOCK_GAME if self._takes_locks else queries.GUILD_OF_GAME
        self._guild = await self._connection.scalar(statement, {"game": game_id})
        found = await self._plain_rows(queries.GAME_BY_ID, {"game": game_id})
        self.game = await self._with_records(*found[0]) if found else None

    async def create_game(self, channel: int) -> StoredGame:
        """Start a game in a channel, or in the whole server, and make it this transaction's game."""
        await self._lock_guild()
        created = await self._connection.execute(queries.CREATE_GAME, {"guild_id": self._guild})
        self.game = StoredGame(created.scalar_one(), channel, {})
        self._cached = None
        await self.bind(channel)
        return self.game

    async def guild_games(self) -> list[StoredGame]:
        """The server's games, oldest first, each with only its "game" record."""
        return await self._games(queries.GUILD_GAMES, {"guild": self._guild})

    async def switch(self, game_id: int) -> StoredGame:
        """Go on with another game of this server. Raises LookupError if it has none with that id."""
        guild, game = self._guild, self.game
        await self.load_game(game_id)
        if self.game is None or self._guild != guild:
            self._guild, self.game = guild, game
            self._cached = None
            raise LookupError(f"server {guild} has no game {game_id}")
        return self.game

    async def bind(self, channel: int) -> None:
        """Point a channel, or the whole server, at this game."""
        binding = {"guild_id": self._guild, "channel_id": channel, "game_id": self._loaded.id}
        await self._connection.execute(self._upserts.binding, binding)

    @property
    def shelving(self) -> Shelving:
        self._cached = None  # it writes records of its own
        return Shelving(self._connection)

    async def delete_game(self) -> None:
        await self._connection.execute(queries.DELETE_GAME, {"game": self._loaded.id})
        self._cache.drop(self._loaded.id)
        self.game = None

    @asynccontextmanager
    async def standing_aside(self) -> AsyncIterator[None]:
        """For long work that needs no database, before anything is written: other servers write meanwhile.

        This server's actions still wait. If another process changes the game, this raises Unavailable at the end.
        """
        write = self._connection
        if not isinstance(write, Write) or write.has_written:
            yield
            return
        version = await self._own_row(queries.VERSION)
        await write.leave()
        try:
            yield
        finally:
            await write.join()
            if await self._own_row(queries.VERSION) != version:
                raise Unavailable(OVERTAKEN)

    async def save(self, records: Mapping[str, str | None]) -> None:
        """Write these records, and delete those that are None. `game.records` stays as it was loaded."""
        if not records:
            return
        game = self._loaded.id
        kept = [{"game_id": game, "key": key, "value": value} for key, value in records.items() if value is not None]
        dropped = [{"game": game, "record": key} for key, value in records.items() if value is None]
        if kept:
            await self._plain_insert(self._upserts.record, kept)
        if dropped:
            await self._connection.execute(queries.DELETE_RECORD, dropped)
        if self._cached:
            (revision,) = await self._own_row(queries.REVISION)
            self._cached = self._cache.put_changed(game, revision, self._cached, records)

    async def set_deadline(self, at: int | None) -> None:
        await deadlines.set_deadline(self._connection, self._loaded.id, at)

    async def note_people(self, users: Iterable[int]) -> None:
        """Remember that this game's records name these users, so that their data can be found."""
        await self._for_each(self._upserts.person, [{"game_id": self._loaded.id, "user_id": user} for user in users])

    async def note_once(self, key: str) -> bool:
        """False if it has been noted before, in any game or process. A rollback takes the note back."""
        added = await self._connection.execute(self._upserts.first_note, {"key": queries.ONCE + key, "value": ""})
        return bool(added.rowcount)

    async def macros(self, user: int) -> dict[str, str]:
        """On this connection: transactions that each wait for a second one would starve the pool."""
        rows = await self._connection.execute(queries.MACROS, {"user": user})
        return dict(sorted((row.name, row.dice) for row in rows))

    async def append(self, entry: Entry) -> None:
        if not await self._plain_insert(self._upserts.entry, [self._row(entry)]):
            raise Duplicate(entry.interaction)
        if entry.number % PRUNE_EVERY == 0:
            await self._prune(entry.number)

    async def append_all(self, entries: Sequence[Entry]) -> None:
        if entries:
            await self._for_each(insert(journal), [self._row(entry) for entry in entries])
            await self._prune(max(entry.number for entry in entries))

    async def entry(self, number: int) -> Entry | None:
        return next(iter(await self._entries(queries.ENTRY, entry=number)), None)

    async def last_undoable(self, user: int | None) -> Entry | None:
        """This user's newest action that can still be undone; anyone's, if `user` is None."""
        statement = queries.LAST_UNDOABLE if user is None else queries.LAST_UNDOABLE_OF_USER
        return next(iter(await self._entries(statement, user=user)), None)

    async def entries(
        self,
        *,
        limit: int,
        before: int | None = None,
        after: int | None = None,
        user: int | None = None,
        rewinds: bool = False,
    ) -> list[Entry]:
        """The newest `limit` entries strictly between `after` and `before`, oldest first."""
        given = {"before": before, "after": after, "user": user}
        limits = {name: value for name, value in given.items() if value is not None}
        statement = queries.entries(rewinds=rewinds, limits=tuple(limits))
        return (await self._entries(statement, limit=limit, **limits))[::-1]

    async def amend(self, entry: Entry) -> None:
        """Rewrite everything in an entry but its number, time, channel and interaction."""
        where = {"game": self._loaded.id, "entry": entry.number}
        await self._connection.execute(queries.AMEND, where | _amendable(entry))

    @property
    def _loaded(self) -> StoredGame:
        if self.game is None:
            raise LookupError("this transaction has no game")
        return self.game

    async def _lock_game_at(self, where: Mapping[str, int | None]) -> int | None:
        locked: int | None = await self._connection.scalar(queries.LOCK_GAME_AT_PLACE, where)
        if locked is None:
            # With no row to lock, two first actions in a server would each create a game.
            await self._lock_guild()
        return locked

    async def _lock_guild(self) -> None:
        if self._takes_locks:
            await self._connection.execute(queries.LOCK_GUILD, {"guild": self._guild})

    async def _prune(self, newest: int) -> None:
        await self._connection.execute(queries.PRUNE, {"game": self._loaded.id, "oldest": newest - REWINDS_KEPT})

    async def _for_each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            await self._connection.execute(statement, rows)

    async def _own_row(self, query: Select[Any]) -> Any:
        found = await self._plain_rows(query, {"game": self._loaded.id})
        if not found:
            raise Unavailable(OVERTAKEN)
        return found[0]

    async def _plain_rows(self, query: Select[Any], where: Mapping[str, int | None]) -> Sequence[Any]:
        if isinstance(self._connection, _OF_SQLITE):
            return await self._connection.plain_rows(query, where)
        return (await self._connection.execute(query, where)).all()

    async def _plain_insert(self, statement: Insert, rows: Sequence[Mapping[str, Any]]) -> int:
        if isinstance(self._connection, _OF_SQLITE):
            return await self._connection.plain_insert(statement, rows)
        return (await self._connection.execute(statement, rows)).rowcount

    async def _with_records(self, game: int, covers: int, revision: int, entries: int) -> StoredGame:
        if (cached := self._cache.get(game, revision)) is None:
            rows = await self._plain_rows(queries.RECORDS, {"game": game})
            cached = self._cache.put(game, revision, dict(rows), {})
        self._cached = cached
        return StoredGame(game, covers, dict(cached.records), cached.index, entries)

    async def _games(self, statement: Executable, where: Mapping[str, int | None]) -> list[StoredGame]:
        found: dict[int, StoredGame] = {}
        for game_id, covers, key, value in (await self._connection.execute(statement, where)).all():
            if game_id not in found:
                found[game_id] = StoredGame(game_id, covers, {})
            if key is not None:
                found[game_id].records[key] = value
        return list(found.values())

    async def _entries(self, statement: Executable, **where: int | None) -> list[Entry]:
        rows = await self._connection.execute(statement, {"game": self._loaded.id, **where})
        return [
            Entry(number, at, user, channel, interaction, summary, body, rewind, undoable, undone)
            for _, number, at, user, channel, interaction, undoable, undone, summary, body, rewind in rows.all()
        ]

    def _row(self, entry: Entry) -> dict[str, object]:
        return _amendable(entry) | {
            "game_id": self._loaded.id,
            "number": entry.number,
            "at": entry.at,
            "channel_id": entry.channel,
            "interaction_id": entry.interaction,
        }


def _amendable(entry: Entry) -> dict[str, object]:
    return {
        "user_id": entry.user,
        "summary": entry.summary,
        "body": entry.body,
        "rewind": entry.rewind,
        "undoable": entry.undoable,
        "undone": entry.undone,
    }
