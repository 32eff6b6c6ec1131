"""What release 0.1.0 (17ff40a) gave its users, which every later release must keep.

The data is in tests/fixtures/v1. `capture` wrote it with the released code, and it is never written again.
"""

import json
from pathlib import Path

V1 = Path(__file__).parents[1] / "fixtures/v1"
NAMES = "names.json"
BUTTONS = "buttons.json"
COMMANDS = "commands.json"
TABLES = "tables.json"
DATABASE = "tables.sqlite3"


def released(name):
    return json.loads((V1 / name).read_text(encoding="utf-8"))
