"""Places, entries and raw access for the store's tests."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import Entry, Place, Store
from bot.store.backends.urls import parse_url

# As large as real ids, which do not fit 32 bits.
GUILD, CHANNEL, ANNA, BEN = (1_400_000_000_000_000_000 + offset for offset in range(4))
HERE = Place(GUILD, CHANNEL)
ELSEWHERE = Place(GUILD + 100, CHANNEL + 100)
NOW = datetime(2026, 3, 1, 20, 14, 3, 250_000, UTC)

ON_POSTGRES = bool(os.environ.get("TEST_DATABASE_URL"))
postgres_only = pytest.mark.skipif(not ON_POSTGRES, reason="needs TEST_DATABASE_URL")
sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="about SQLite's file")


def entry(number, **changes):
    return replace(Entry(number, NOW, ANNA, CHANNEL, None, f"roll {number} 🎲", "[]", "{}", undoable=True), **changes)


async def increment(store, place=HERE):
    async with store.write(place) as tx:
        if tx.game is None:
            await tx.create_game(0)
        count = int(tx.game.records.get("count", 0)) + 1
        await tx.save({"count": str(count)})
        await tx.append(entry(count))


async def count(store, place=HERE):
    async with store.read(place) as tx:
        return int(tx.game.records["count"])


@asynccontextmanager
async def opened(url):
    store = await Store.open(url)
    try:
        yield store
    finally:
        await store.close()


@asynccontextmanager
async def outsider(url):
    """Another program's transaction on the same database."""
    async with create_async_engine(parse_url(url), poolclass=NullPool).begin() as connection:
        yield connection


@asynccontextmanager
async def games_locked(url):
    async with outsider(url) as connection:
        await connection.execute(text("UPDATE games SET guild_id = guild_id"))
        yield


@asynccontextmanager
async def full_server(url):
    """PostgreSQL refuses new journal entries as it would with no room on its disk."""
    async with outsider(url) as connection:
        body = "BEGIN RAISE disk_full; END"
        await connection.execute(text(f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{body}'"))
        await connection.execute(text("CREATE TRIGGER no_room BEFORE INSERT ON journal EXECUTE FUNCTION no_room()"))
    yield
    async with outsider(url) as connection:
        await connection.execute(text("DROP TRIGGER no_room ON journal"))


async def leave_no_room(tx):
    """Until SQLite's writer next connects."""
    await tx._connection.execute(text("PRAGMA max_page_count=1"))
