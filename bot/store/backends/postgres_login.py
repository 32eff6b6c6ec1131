"""Logging in to PostgreSQL with the options that providers put in a URL, directly or through a pooler."""

import ssl
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot.store.backends.urls import CONNECTION_OPTIONS, SYSTEM_ROOTS, TLS_OPTIONS
from bot.store.errors import cause_of, sqlstate

IN_PLACE_OF_BINDING = "channel_binding=require is met by checking the server's certificate, which needs TLS"
UNTRUSTED = "Give the provider's CA file as sslrootcert, or sslrootcert=system for a public CA"
# A login that is refused over TLS is tried again without, and only that second refusal is reported.
TURNED_AWAY = ("28000", "08P01")
SECOND_TRY = "If the server demands TLS, add sslmode=require to see why it refused that"


def address(url: URL) -> URL:
    """With only the options that SQLAlchemy can hand on as they are."""
    return url.difference_update_query(url.query.keys() - CONNECTION_OPTIONS)


def arguments(url: URL, timeout: float) -> dict[str, Any]:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    startup = {"application_name": "rolepoint"} | _only(options, "application_name", "options")
    return _tls(options) | {
        "async_creator_fn": partial(_connect, options),
        "timeout": int(options.get("connect_timeout", 0)) or timeout,
        "server_settings": startup,
        # A pooler lends another connection for each transaction, so no statement may be kept on the server.
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }


def _only(options: dict[str, str], *names: str) -> dict[str, str]:
    return {name: options[name] for name in names if name in options}


def _tls(options: dict[str, str]) -> dict[str, Any]:
    files, mode = _only(options, *TLS_OPTIONS), options.get("ssl")
    # asyncpg cannot bind channels. A checked certificate keeps out a go-between just as well.
    if options.get("channel_binding") == "require" and mode not in ("verify-ca", "verify-full"):
        mode = "verify-full"
        files.setdefault("sslrootcert", SYSTEM_ROOTS)
    trust: str | ssl.SSLContext | None = mode
    if files.get("sslrootcert") == SYSTEM_ROOTS:
        del files["sslrootcert"]
        trust = ssl.create_default_context()
        trust.set_alpn_protocols(["postgresql"])
    # asyncpg takes these only in a URL of its own.
    return {"ssl": trust, "dsn": f"postgresql://?{urlencode(files)}"}


async def _connect(options: dict[str, str], **arguments: Any) -> Any:
    """Whatever stops a login is the host's to mend, and never a bug of ours."""
    import asyncpg  # type: ignore[import-untyped]

    try:
        return await asyncpg.connect(**arguments)
    except TimeoutError as error:
        raise ConnectionError(f"no answer within {arguments['timeout']:g} s") from error
    except Exception as error:
        raise ConnectionError(". ".join([cause_of(error).rstrip("."), *_hints(error, options)])) from error


def _hints(error: Exception, options: dict[str, str]) -> Iterator[str]:
    untrusted, has_no_tls = isinstance(error, ssl.SSLError), type(error) is ConnectionError
    if options.get("channel_binding") == "require" and (untrusted or has_no_tls):
        yield IN_PLACE_OF_BINDING
    if untrusted:
        yield UNTRUSTED
    if options.get("ssl", "prefer") == "prefer" and sqlstate(error) in TURNED_AWAY:
        yield SECOND_TRY
