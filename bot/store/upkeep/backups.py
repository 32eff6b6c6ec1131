"""Backing up and restoring a SQLite database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from bot.store.backends.urls import parse_url, sqlite_file
from bot.store.departures import COMMANDS_ONLY
from bot.store.errors import Unusable, cause_of
from bot.store.queries import ONCE
from bot.store.upkeep.schema import revision_of
from bot.store.upkeep.snapshots import dated, snapshot

# The database, and the files in which SQLite keeps its latest changes.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def back_up(url: str, target: Path) -> None:
    """Safe while the bot runs. Never overwrites a file."""
    live = _live_file(url, "pg_dump")
    if not live.is_file():
        raise Unusable(f"There is no database at {live} to back up.")
    if target.exists():
        raise Unusable(f"{target} exists already. Name a new file for the backup.")
    if not target.parent.is_dir():
        raise Unusable(f"There is no folder {target.parent} to put the backup in.")
    try:
        snapshot(live, target)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot back up {live} to {target}: {cause_of(error)}") from error
    try:
        _check(target, called=live)
    except Unusable:
        target.unlink()  # it would pass for a good one
        raise


def restore(url: str, backup: Path) -> Path | None:
    """Put a backup in the database's place, and return where the replaced database is kept."""
    live = _live_file(url, "pg_restore")
    _check(backup)
    if live.exists() and live.samefile(backup):
        raise Unusable(f"{backup} is the database itself. Name a backup of it.")
    incoming, kept = dated(live, "restoring"), dated(live, "replaced")
    try:
        _refuse_if_in_use(live)
        live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        snapshot(backup, incoming)
        _forget_notes(incoming)
        place = (live if live.exists() else live.parent).stat()
        if place.st_uid and not incoming.stat().st_uid:  # root is restoring for the bot's own user
            os.chown(incoming, place.st_uid, place.st_gid)
        # Moved and not copied, so that a database too damaged to read is kept as well.
        for suffix in SUFFIXES:
            if (part := Path(f"{live}{suffix}")).exists():
                part.chmod(0o600)
                part.rename(f"{kept}{suffix}")
        incoming.rename(live)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot restore {backup} to {live}: {cause_of(error)}") from error
    return kept if kept.exists() else None


def _forget_notes(file: Path) -> None:
    """Most are out of date: Discord may have been sent other commands since the backup was made."""
    with closing(sqlite3.connect(file)) as connection, connection:
        lasting = [f"{COMMANDS_ONLY}%", f"{ONCE}%"]
        connection.execute("DELETE FROM notes WHERE key NOT LIKE ? AND key NOT LIKE ?", lasting)


def _live_file(url: str, postgres_tool: str) -> Path:
    if file := sqlite_file(parse_url(url)):
        return file
    raise Unusable(f"This command is for SQLite. For PostgreSQL, use {postgres_tool}.")


def _check(backup: Path, called: Path | None = None) -> None:
    name = called or backup
    if not backup.is_file():
        raise Unusable(f"There is no file {backup}.")
    try:
        with create_engine(URL.create("sqlite", database=str(backup)), poolclass=NullPool).connect() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise Unusable(f"{name} is damaged.")
            if revision_of(connection, str(name)) is None:
                raise Unusable(f"{name} is empty.")
    except DBAPIError as error:
        raise Unusable(f"{name} is not a usable backup: {cause_of(error)}") from error


def _refuse_if_in_use(live: Path) -> None:
    if not live.exists():
        return
    with closing(sqlite3.connect(live, timeout=0)) as connection:
        try:
            # In this mode even an idle connection elsewhere stands in the way.
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise Unusable(f"{live} is in use. Stop the bot, then restore.") from error
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
