"""Moving everything to another database, on SQLite or PostgreSQL."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import RowMapping, Table, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.backends.engines import database_at
from bot.store.backends.urls import parse_url, shown, sqlite_file
from bot.store.errors import Unusable, cause_of, outage
from bot.store.store import Store
from bot.store.tables import metadata

BATCH = 1000
NEEDS_A_NEW_ONE = "Copy into a new database, on which the bot has never been started."
LAST_GAME_ID = {
    "sqlite": text("SELECT seq FROM sqlite_sequence WHERE name = 'games'"),
    "postgresql": text("SELECT last_value FROM games_id_seq WHERE is_called"),
}
SET_LAST_GAME_ID = {
    "sqlite": [
        text("DELETE FROM sqlite_sequence WHERE name = 'games'"),
        text("INSERT INTO sqlite_sequence VALUES ('games', :id)"),
    ],
    "postgresql": [text("SELECT setval('games_id_seq', :id)")],
}


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """Copy into an empty database, committing only if every row reads back the same. Returns rows per table."""
    source, target = parse_url(source_url), parse_url(target_url)
    if (file := sqlite_file(source)) and not file.is_file():
        raise Unusable(f"There is no database at {file} to copy.")
    if source == target:
        raise Unusable("That is the database in DATABASE_URL. Name the one to copy it to.")
    for url in (source_url, target_url):
        await (await Store.open(url)).close()
    if copy := sqlite_file(target):
        copy.chmod(0o600)
    try:
        async with database_at(source).maintaining() as reader, database_at(target).maintaining() as writer:
            for table in metadata.sorted_tables:
                if (await writer.execute(select(table).limit(1))).first():
                    raise Unusable(f"{shown(target)} holds data already. {NEEDS_A_NEW_ONE}")
            counts = {table.name: await _copy_table(table, reader, writer) for table in metadata.sorted_tables}
            # Ended games have no row, but their ids must stay used.
            if last_id := await reader.scalar(LAST_GAME_ID[reader.dialect.name]):
                for statement in SET_LAST_GAME_ID[writer.dialect.name]:
                    await writer.execute(statement, {"id": last_id})
            return counts
    except Exception as error:
        if outage(error) is None:
            raise
        raise Unusable(f"Nothing was copied to {shown(target)}: {cause_of(error)}") from error


async def _copy_table(table: Table, reader: AsyncConnection, writer: AsyncConnection) -> int:
    sent, arrived = _Tally(), _Tally()
    async with reader.stream(select(table)) as rows:
        async for batch in rows.mappings().partitions(BATCH):
            await writer.execute(insert(table), [dict(row) for row in batch])
            sent.add(batch)
    async with writer.stream(select(table)) as rows:
        async for batch in rows.mappings().partitions(BATCH):
            arrived.add(batch)
    if sent != arrived:
        raise Unusable(f"The copy of {table.name} differs from the original, so nothing was copied.")
    return sent.rows


@dataclass
class _Tally:
    """A sum of hashes, because the two databases return rows in different orders."""

    rows: int = 0
    checksum: int = 0

    def add(self, batch: Sequence[RowMapping]) -> None:
        self.rows += len(batch)
        self.checksum += sum(int.from_bytes(hashlib.sha256(repr([*row.values()]).encode()).digest()) for row in batch)
