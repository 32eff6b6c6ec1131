"""How storage fails, in words for the person who meets the failure."""

import logging
import sqlite3

from sqlalchemy import exc

log = logging.getLogger(__name__)

BUSY = "The bot is too busy right now, so nothing was changed. Try again in a moment."
LOCKED = "The bot's database is locked by another program, so nothing was changed. Try again in a moment."
FULL = "The bot's disk is full, so nothing was saved. Tell whoever hosts the bot."
UNWRITABLE = "The bot cannot write to its disk, which may be full, so nothing was saved. Tell whoever hosts the bot."
DAMAGED = "The bot's database is damaged. Ask whoever hosts the bot to restore a backup."
GONE = "The bot cannot reach its database. Try again in a moment."
DENIED = "The bot is not allowed to use its database, so nothing was changed. Tell whoever hosts the bot."
IN_DOUBT = "The bot lost its database while saving, so that may have been saved. Check /log show before you repeat it."

SQLITE_CODES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: GONE,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
# A whole SQLSTATE, or its two-character class: https://www.postgresql.org/docs/current/errcodes-appendix.html
POSTGRES_STATES = {
    "53100": FULL,
    "55P03": LOCKED,
    "25006": UNWRITABLE,
    "42501": DENIED,
    "08": GONE,
    "28": GONE,
    "3D": GONE,
    "40": BUSY,
    "53": BUSY,
    "55": GONE,
    "57": GONE,
    "58": UNWRITABLE,
}


class Duplicate(Exception):
    """This interaction is in the journal already: Discord delivered it twice."""


class Unavailable(Exception):
    """A passing failure. The text is for the player, and the store recovers by itself."""


class Unusable(Exception):
    """A database or backup that the host must see to. The text is one line for the terminal."""


def cause_of(error: BaseException) -> str:
    """The driver's own words on one line, without SQLAlchemy's statement and link."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return " ".join(str(cause).split()) or type(cause).__name__


def outage(error: Exception) -> str | None:
    """What to tell a player, or None if the error is a bug and not the database's state."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(error, exc.TimeoutError):
        return BUSY
    if isinstance(cause, OSError) or (isinstance(error, exc.DBAPIError) and error.connection_invalidated):
        return GONE
    if code := getattr(cause, "sqlite_errorcode", None):
        return SQLITE_CODES.get(code & 0xFF)
    state = sqlstate(error)
    return POSTGRES_STATES.get(state) or POSTGRES_STATES.get(state[:2])


def sqlstate(error: Exception) -> str:
    return getattr(error.orig if isinstance(error, exc.DBAPIError) else error, "sqlstate", None) or ""


class outages_explained:
    """Turns the database's failures into Unavailable."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception) and (sentence := outage(error)):
            log.warning("The database is unavailable: %s", cause_of(error))
            raise Unavailable(sentence) from error
