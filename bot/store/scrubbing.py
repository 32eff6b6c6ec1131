"""Getting deleted rows out of SQLite's files."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

# Writers wait while the log is emptied, so each try is short.
TRY_SECONDS = 0.05
TRIES = 30


def empty_log(file: Path) -> bool:
    """The write-ahead log keeps old pages. False if a long read, such as a backup, still needs them."""
    with closing(sqlite3.connect(file, timeout=TRY_SECONDS, isolation_level=None)) as connection:
        for _ in range(TRIES):
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()  # most of the work, holding up nobody
            ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            if not busy:
                return True
            time.sleep(2 * TRY_SECONDS)
    return False
