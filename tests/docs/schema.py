"""Writes docs/pack.schema.json: python -m tests.docs.schema"""

import json
from pathlib import Path

from rules.files.pack_schema import schema

PAGE = Path(__file__).parents[2] / "docs" / "pack.schema.json"


def text():
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
