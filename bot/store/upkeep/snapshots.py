"""Consistent copies of a SQLite file that may be in use."""

import itertools
import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path


def dated(file: Path, label: str) -> Path:
    """An unused name beside `file`, such as rolepoint.replaced-20260101-120000.db."""
    stem = f"{file.stem}.{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (file.with_stem(f"{stem}-{count}" if count > 1 else stem) for count in itertools.count(1))
    return next(name for name in names if not name.exists())


def snapshot(source: Path, target: Path) -> None:
    """Write one self-contained file that only its owner can read. It appears whole or not at all."""
    handle, partial = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(handle)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        Path(partial).replace(target)
    finally:
        Path(partial).unlink(missing_ok=True)
