"""Alembic scripts, which `Store.open` runs at every start."""
