"""Runs the scripts inside the transaction that bot.store.upkeep.schema has opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
