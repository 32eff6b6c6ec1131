"""Games, their records and journals, and what is kept outside them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def owning_game(*, primary_key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.Integer, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    rewindable = sa.text("rewind IS NOT NULL")
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Index("games_by_guild", "guild_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bindings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        owning_game(primary_key=False),
        sa.Index("bindings_by_game", "game_id", "channel_id"),
    )
    op.create_table(
        "records",
        owning_game(primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        owning_game(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("rewind", sa.Text),
        sa.Index("journal_by_interaction", "interaction_id", unique=True),
        sa.Index("journal_by_user", "user_id", "game_id", "number"),
        sa.Index("journal_rewindable", "game_id", "number", sqlite_where=rewindable, postgresql_where=rewindable),
    )
    op.create_table(
        "people",
        owning_game(primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Index("people_by_user", "user_id"),
    )
    op.create_table(
        "macros",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("dice", sa.Text, nullable=False),
    )
    op.create_table(
        "departures",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "notes",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
