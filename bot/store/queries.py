"""The statements of a game's transaction, built once: building one costs more than running it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Insert,
    Select,
    Table,
    and_,
    bindparam,
    delete,
    func,
    insert,
    null,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.tables import bindings, departures, games, journal, macros, notes, people, records
from bot.store.values import NOWHERE, WHOLE_SERVER

SHELVED = "aside:shelved"  # the key of the record that marks a game on the shelf
ONCE = "once:"  # starts the key of a note that something has happened, and must not again

_guild = bindparam("guild", type_=BigInteger())
_channel = bindparam("channel", type_=BigInteger())
_parent = bindparam("parent", type_=BigInteger())
_game = bindparam("game", type_=BigInteger())

_bound = bindings.alias()
# Three lookups by key cost SQLite far less than one sorted list.
_nearest_channel = func.coalesce(
    *(
        select(_bound.c.channel_id).where(_bound.c.guild_id == _guild, _bound.c.channel_id == channel).scalar_subquery()
        for channel in (_channel, _parent)
    ),
    WHOLE_SERVER,
)
_nearest_binding = (
    select(bindings.c.game_id, bindings.c.channel_id)
    .where(bindings.c.guild_id == _guild, bindings.c.channel_id == _nearest_channel)
    .subquery()
)
_covers = func.coalesce(
    select(func.min(bindings.c.channel_id)).where(bindings.c.game_id == games.c.id).scalar_subquery(), NOWHERE
)
_marks = records.alias()

# These change with a game's records and with its log.
_version = (
    games.c.revision,
    func.coalesce(select(func.max(journal.c.number)).where(journal.c.game_id == games.c.id).scalar_subquery(), 0),
)

# These two give (game, covers, revision, entries).
GAME_AT_PLACE = select(_nearest_binding, *_version).join(games, games.c.id == _nearest_binding.c.game_id)
GAME_BY_ID = select(games.c.id, _covers, *_version).where(games.c.id == _game)
GUILD_GAMES = (
    select(games.c.id, _covers, records.c.key, records.c.value)
    .outerjoin_from(games, records, and_(records.c.game_id == games.c.id, records.c.key == "game"))
    .where(games.c.guild_id == _guild)
    .where(~select(_marks.c.key).where(_marks.c.game_id == games.c.id, _marks.c.key == SHELVED).exists())
    .order_by(games.c.id)
)

REVISION = select(games.c.revision).where(games.c.id == _game)
VERSION = select(*_version).where(games.c.id == _game)
RECORDS = select(records.c.key, records.c.value).where(records.c.game_id == _game)

LOCK_GAME_AT_PLACE = (
    select(games.c.id).where(games.c.id == select(_nearest_binding.c.game_id).scalar_subquery()).with_for_update()
)
GUILD_OF_GAME = select(games.c.guild_id).where(games.c.id == _game)
LOCK_GAME = GUILD_OF_GAME.with_for_update()
LOCK_GUILD = select(func.pg_advisory_xact_lock(_guild))

CREATE_GAME = insert(games).returning(games.c.id)
DELETE_GAME = delete(games).where(games.c.id == _game)
DELETE_RECORD = delete(records).where(records.c.game_id == _game, records.c.key == bindparam("record"))

MACROS = select(macros.c.name, macros.c.dice).where(macros.c.user_id == bindparam("user", type_=BigInteger()))

_in_game = journal.c.game_id == _game
_rewindable = journal.c.rewind.is_not(None)
_numbered = journal.c.number == bindparam("entry", type_=BigInteger())
_newest_first = select(journal).where(_in_game).order_by(journal.c.number.desc())

ENTRY = select(journal).where(_in_game, _numbered)
ENTRIES = _newest_first.limit(bindparam("limit"))
ENTRIES_WITHOUT_REWINDS = ENTRIES.with_only_columns(
    *(column for column in journal.c if column is not journal.c.rewind), null().label("rewind")
)
_LIMITS = {
    "before": journal.c.number < bindparam("before", type_=BigInteger()),
    "after": journal.c.number > bindparam("after", type_=BigInteger()),
    "user": journal.c.user_id == bindparam("user", type_=BigInteger()),
}
LAST_UNDOABLE = _newest_first.where(_rewindable, journal.c.undoable, ~journal.c.undone).limit(1)
# Adding 0 keeps the planner off the index by user, where finding nothing would mean reading years of entries.
LAST_UNDOABLE_OF_USER = LAST_UNDOABLE.where(journal.c.user_id + 0 == bindparam("user", type_=BigInteger()))
AMEND = update(journal).where(_in_game, _numbered)
PRUNE = update(journal).where(_in_game, _rewindable, journal.c.number < bindparam("oldest")).values(rewind=null())


@cache
def entries(*, rewinds: bool, limits: tuple[str, ...]) -> Select[Any]:
    """`limits` are those of `before`, `after` and `user` that will be given."""
    return (ENTRIES if rewinds else ENTRIES_WITHOUT_REWINDS).where(*(_LIMITS[name] for name in limits))


class Upserts:
    """Inserts that may meet an existing row, which SQLAlchemy builds per dialect."""

    def __init__(self, insert_into: Callable[[Table], sqlite.Insert | postgresql.Insert]) -> None:
        def replacing(table: Table, column: str) -> Insert:
            row = insert_into(table)
            return row.on_conflict_do_update(index_elements=table.primary_key, set_={column: row.excluded[column]})

        self.record = replacing(records, "value")
        self.binding = replacing(bindings, "game_id")
        self.macro = replacing(macros, "dice")
        self.note = replacing(notes, "value")
        self.first_note = insert_into(notes).on_conflict_do_nothing()
        self.person = insert_into(people).on_conflict_do_nothing()
        self.departure = insert_into(departures).on_conflict_do_nothing()
        self.entry = insert_into(journal).on_conflict_do_nothing(index_elements=[journal.c.interaction_id])


UPSERTS = {"sqlite": Upserts(sqlite.insert), "postgresql": Upserts(postgresql.insert)}
