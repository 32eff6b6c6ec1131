"""Throwaway databases: SQLite files, or databases on the PostgreSQL server in TEST_DATABASE_URL."""

import os
import shutil
import uuid
from contextlib import asynccontextmanager

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

POSTGRES_URL = os.environ.get("TEST_DATABASE_URL")


async def create_database(folder, template=None):
    """The URL of a new database: empty, or a copy of the one at the URL `template`."""
    name = f"rolepoint_test_{uuid.uuid4().hex}"
    if POSTGRES_URL:
        source = make_url(template).database if template else "template0"
        await _administer(f"CREATE DATABASE {name} TEMPLATE {source}")
        return make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    path = folder / f"{name}.db"
    if template:
        shutil.copyfile(make_url(template).database, path)
    return f"sqlite+aiosqlite:///{path}"


async def drop_database(url):
    if POSTGRES_URL:
        await _administer(f"DROP DATABASE {make_url(url).database} WITH (FORCE)")


@asynccontextmanager
async def temporary_database(folder, template=None):
    url = await create_database(folder, template)
    try:
        yield url
    finally:
        await drop_database(url)


async def _administer(statement):
    engine = create_async_engine(POSTGRES_URL, isolation_level="AUTOCOMMIT")
    try:
        async with engine.connect() as connection:
            await connection.execute(text(statement))
    finally:
        await engine.dispose()
