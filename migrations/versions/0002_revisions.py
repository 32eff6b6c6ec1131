"""A game's revision, drawn afresh by any change to its records, whichever program makes it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER revise_on_{change.lower()} AFTER {change} ON records "
        f"BEGIN UPDATE games SET revision = random() WHERE id = {row}.game_id; END"
        for change, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD"))
    ],
    "postgresql": [
        "CREATE FUNCTION revise_game() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "UPDATE games SET revision = (random() * 2 ^ 62)::bigint WHERE id = coalesce(NEW.game_id, OLD.game_id); "
        "RETURN NULL; END $$",
        "CREATE TRIGGER revise AFTER INSERT OR UPDATE OR DELETE ON records FOR EACH ROW EXECUTE FUNCTION revise_game()",
    ],
}


def upgrade() -> None:
    op.add_column("games", sa.Column("revision", sa.BigInteger, nullable=False, server_default="0"))
    for statement in TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
