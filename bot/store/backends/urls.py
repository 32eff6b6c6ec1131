"""Database addresses, as hosts write them."""

import os
import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store.errors import Unusable

SQLITE, POSTGRES = "sqlite+aiosqlite", "postgresql+asyncpg"
DRIVERS = {"sqlite": SQLITE, SQLITE: SQLITE, "postgres": POSTGRES, "postgresql": POSTGRES, POSTGRES: POSTGRES}
CONNECTION_OPTIONS = ("host", "port", "user", "password", "passfile", "target_session_attrs")
TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
TLS_OPTIONS = (*TLS_FILES, "sslpassword", "sslnegotiation")
POSTGRES_OPTIONS = (
    *("sslmode", "ssl", "channel_binding", "options", "schema", "connect_timeout", "application_name"),
    *TLS_OPTIONS,
    *CONNECTION_OPTIONS,
)
# Providers add these for other clients' pools.
IGNORED_OPTIONS = ("pgbouncer", "supa", "connection_limit", "pool_timeout", "statement_cache_size", "uselibpqcompat")
SYSTEM_ROOTS = "system"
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
    # Providers hand out libpq's name for what asyncpg calls ssl.
    url = url.set(query={"ssl" if name == "sslmode" else name: value for name, value in url.query.items()})
    url = url.difference_update_query(IGNORED_OPTIONS)
    _check_options({name: values[-1] for name, values in url.normalized_query.items()})
    return url


def _check_options(options: dict[str, str]) -> None:
    if unknown := sorted(options.keys() - POSTGRES_OPTIONS):
        # The end of a password with a bare ? in it would be read as an option.
        named = f", and not {unknown[0]}" if re.fullmatch("[a-zA-Z_]+", unknown[0]) else ""
        raise Unusable(f"after its ?, a PostgreSQL URL takes only {', '.join(POSTGRES_OPTIONS)}{named}")
    if options.get("ssl", "prefer") not in SSL_MODES:
        raise Unusable(f"sslmode is one of {', '.join(SSL_MODES)}")
    if options.get("channel_binding", "prefer") not in ("disable", "prefer", "require"):
        raise Unusable("channel_binding is one of disable, prefer, require")
    if not options.get("connect_timeout", "0").isdecimal():
        raise Unusable("connect_timeout is a whole number of seconds")
    for name, file in options.items():
        is_file = name in TLS_FILES and (name, file) != ("sslrootcert", SYSTEM_ROOTS)
        if is_file and not (os.path.isfile(file) and os.access(file, os.R_OK)):
            raise Unusable(f"{name} names {file}, which is no file that can be read")
    if "sslcert" in options and options.get("sslrootcert") == SYSTEM_ROOTS:
        raise Unusable("with sslcert, sslrootcert must name a file")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == SQLITE and url.database else None


def shown(url: URL) -> str:
    """The database's name for a log line, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}))
