"""The schema as it is today. Every change here needs a script in migrations/versions."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC because SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _owning_game(*, primary_key: bool) -> Column[int]:
    owner = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", Integer, owner, primary_key=primary_key, nullable=False)


metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    # Random. Triggers draw it afresh at any change to the game's records.
    Column("revision", BigInteger, nullable=False, server_default="0"),
    Index("games_by_guild", "guild_id"),
    # Old buttons carry a game's id, so a new game must never get it.
    sqlite_autoincrement=True,
)

bindings = Table(
    "bindings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    _owning_game(primary_key=False),
    Index("bindings_by_game", "game_id", "channel_id"),
)

records = Table(
    "records",
    metadata,
    _owning_game(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

_REWINDABLE = text("rewind IS NOT NULL")
journal = Table(
    "journal",
    metadata,
    _owning_game(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("user_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("interaction_id", BigInteger),
    Column("undoable", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("summary", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("rewind", Text),
    Index("journal_by_interaction", "interaction_id", unique=True),
    Index("journal_by_user", "user_id", "game_id", "number"),
    Index("journal_rewindable", "game_id", "number", sqlite_where=_REWINDABLE, postgresql_where=_REWINDABLE),
)

people = Table(
    "people",
    metadata,
    _owning_game(primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Index("people_by_user", "user_id"),
)

macros = Table(
    "macros",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("dice", Text, nullable=False),
)

# Servers that have removed the bot, until their games are purged.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False),
)

# When each game next needs the bot to act by itself. What it is to do then is in the game's records.
deadlines = Table(
    "deadlines",
    metadata,
    _owning_game(primary_key=True),
    Column("at", Moment, nullable=False),
    Index("deadlines_by_time", "at"),
)

# What the program remembers between starts, such as the commands that Discord has.
notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
