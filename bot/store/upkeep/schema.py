"""Bringing a database up to this release."""

import asyncio
import logging

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.store.backends.engines import Database
from bot.store.backends.urls import shown, sqlite_file
from bot.store.errors import Unusable, cause_of, sqlstate
from bot.store.upkeep import scrubbing
from bot.store.upkeep.snapshots import dated, snapshot

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
MAY_NOT_CREATE = ("42501", "3F000")  # no right to, and no schema to do it in
GRANT = "Its user must own Rolepoint's tables and have CREATE on the schema. ?schema=NAME picks another schema."


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config


def revisions() -> list[str]:
    """Every schema that this release can open, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision_of(connection: Connection, name: str) -> str | None:
    """The database's schema, or None if it is empty. One that this release must not touch is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and inspect(connection).get_table_names():
        raise Unusable(f"{name} holds another program's tables. Give Rolepoint a database of its own.")
    if revision is not None and revision not in revisions():
        raise Unusable(f"{name} is from a newer release (schema {revision}) and was left as it is. Upgrade Rolepoint.")
    return revision


async def migrate(database: Database) -> None:
    """Upgrade in one transaction. The caller holds `database.alone()`."""
    file = sqlite_file(database.url)
    async with database.maintaining() as connection:
        revision, newest = await connection.run_sync(revision_of, shown(database.url)), revisions()[0]
        if revision == newest:
            return
        if revision and file:
            backup = dated(file, f"before-{newest}")
            await asyncio.to_thread(snapshot, file, backup)
            log.info("Backed up the database to %s", backup)
        try:
            await connection.run_sync(lambda connection: command.upgrade(_config(connection), "head"))
        except DBAPIError as error:
            if sqlstate(error) not in MAY_NOT_CREATE:
                raise
            advice = GRANT if sqlstate(error) == "42501" else f"Create the schema if it does not exist. {GRANT}"
            raise Unusable(f"Cannot set up {shown(database.url)}: {cause_of(error)}. {advice}") from error
    if revision and file:
        await asyncio.to_thread(scrubbing.rebuild, file)
    log.info("Migrated the database to schema %s", newest)
