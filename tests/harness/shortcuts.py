"""Work that a simulated table skips, because it costs more than the play and changes no answer.

The bots of tests/process, and the tests of storage and of the odds worker, take none of these.
"""

import asyncio
import io
from contextlib import contextmanager, redirect_stdout
from functools import cache
from unittest.mock import patch

import aiosqlite
from sqlalchemy import Dialect, Engine, event

from bot.store.upkeep import schema
from bot.workers import apart, odds_worker
from rules.state.stored.records import Records
from rules.state.stored.spares import Spares

WAITS_FOR_A_LOCK = ("BEGIN IMMEDIATE", "BEGIN EXCLUSIVE")

_in_its_thread = aiosqlite.Connection._execute
_in_a_child = odds_worker.OddsWorker._run
_give = Spares.give
_let_go = Records.let_go
_revisions = cache(schema.revisions)


async def _in_this_thread(connection, call, *args, **options):
    """Waking SQLite's thread costs more than a statement. Other tasks still get a turn before each one."""
    if args and args[0] in WAITS_FOR_A_LOCK:
        return await _in_its_thread(connection, call, *args, **options)
    if args and args[0] == "PRAGMA synchronous=FULL":
        args = ("PRAGMA synchronous=OFF", *args[1:])
    await asyncio.sleep(0)
    return call(*args, **options)


async def _in_this_process(worker, request):
    if worker._closed:
        return await _in_a_child(worker, request)
    with patch("sys.stdin", io.StringIO(request.decode())), redirect_stdout(io.StringIO()) as answer:
        odds_worker._serve()
    return answer.getvalue().encode()


async def _not_apart(call):
    return apart.answer_to(call)


def _give_checked(spares, text, record):
    """No shortcut: a spare must be just what its text is read as, down to the classes of its parts."""
    assert record == record.model_validate_json(text), "a record changed after its last checkpoint"
    _give(spares, text, record)


def _let_go_checked(records):
    """No shortcut: it fails any test in which a record changes after its last checkpoint."""
    for key, record in records._parsed.items() if records.final else ():
        text = records._texts.get(key)
        assert bool(record) == bool(text), f"{key} came or went, and that was not saved"
        if record:
            saved = record.model_validate_json(text)
            assert record.model_dump() == saved.model_dump(), f"a change to {key} was not saved"
    _let_go(records)


class _CompiledStatements(dict):
    """SQLAlchemy's own cache tells each engine's dialect from every other's, so each table would start it afresh."""

    def get(self, key):
        return super().get(self._shared(key))

    def __setitem__(self, key, compiled):
        super().__setitem__(self._shared(key), compiled)

    @staticmethod
    def _shared(key):
        return tuple(type(part) if isinstance(part, Dialect) else part for part in key)


_compiled = _CompiledStatements()


def _share_compiled_statements(connection):
    connection.execution_options(compiled_cache=_compiled)


@contextmanager
def shortcuts():
    event.listen(Engine, "engine_connect", _share_compiled_statements)
    try:
        with (
            patch.object(aiosqlite.Connection, "_execute", _in_this_thread),
            patch.object(odds_worker.OddsWorker, "_run", _in_this_process),
            patch.object(apart, "_run", _not_apart),
            patch.object(Spares, "give", _give_checked),
            patch.object(Records, "let_go", _let_go_checked),
            patch.object(schema, "revisions", _revisions),
        ):
            yield
    finally:
        event.remove(Engine, "engine_connect", _share_compiled_statements)
