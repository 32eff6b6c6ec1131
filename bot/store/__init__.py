"""Games, their journals and personal macros, on SQLite or PostgreSQL."""

from bot.store.errors import Duplicate, Unavailable, Unusable
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.store.values import NOWHERE, WHOLE_SERVER, Entry, Place, StoredGame

__all__ = [
    "NOWHERE",
    "WHOLE_SERVER",
    "Duplicate",
    "Entry",
    "Place",
    "Store",
    "StoredGame",
    "Transaction",
    "Unavailable",
    "Unusable",
]
