"""Connecting to SQLite and to PostgreSQL, and taking turns at them."""
