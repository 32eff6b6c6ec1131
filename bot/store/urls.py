"""Database addresses, as hosts write them."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store.errors import Unusable

SQLITE, POSTGRES = "sqlite+aiosqlite", "postgresql+asyncpg"
DRIVERS = {"sqlite": SQLITE, SQLITE: SQLITE, "postgres": POSTGRES, "postgresql": POSTGRES, POSTGRES: POSTGRES}
POSTGRES_OPTIONS = ("sslmode", "ssl", "host", "port", "user", "password", "passfile", "target_session_attrs")
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
EXPECTED = "a database URL looks like sqlite:///rolepoint.db or postgresql://user:password@host/name"


def parse_url(text: str) -> URL:
    """The URL with its async driver. A refusal never repeats the text, which may hold a password."""
    try:
        url = make_url(text)
        url = url.set(drivername=DRIVERS[url.drivername])
    except (ArgumentError, KeyError, ValueError):
        raise Unusable(EXPECTED) from None
    if url.drivername == SQLITE:
        if url.host or url.query or not url.database or url.database == ":memory:":
            raise Unusable("a SQLite URL names a file after three slashes, as in sqlite:///rolepoint.db")
        return url.set(database=str(Path(url.database).expanduser().absolute()))
    if "@" in (url.host or ""):
        raise Unusable("write an @ in a database password as %40")
    if url.query.keys() - POSTGRES_OPTIONS:
        raise Unusable(f"after its ?, a PostgreSQL URL takes only {', '.join(POSTGRES_OPTIONS)}")
    # Providers hand out libpq's name for what asyncpg calls ssl.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if query.get("ssl", "prefer") not in SSL_MODES:
        raise Unusable(f"sslmode is one of {', '.join(SSL_MODES)}")
    return url.set(query=query)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == SQLITE and url.database else None


def shown(url: URL) -> str:
    """The database's name for a log line, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}))
