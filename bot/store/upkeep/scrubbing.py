"""Getting deleted rows out of SQLite's files."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

log = logging.getLogger(__name__)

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


def rebuild(file: Path) -> None:
    """Earlier releases could leave what they deleted in free pages. It holds up every writer, so it is for a start."""
    try:
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.execute("VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("Free pages may still hold deleted data (%s). Stop the bot and run VACUUM on %s", error, file)
