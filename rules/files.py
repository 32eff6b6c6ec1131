"""Reading an uploaded file."""

import json
from typing import Any

from rules.errors import Refusal

FORMAT = 1


def text_of(file: bytes) -> str:
    try:
        return file.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8 and try again.") from None


def read_json(file: bytes) -> dict[str, Any]:
    """An object in a format that this release knows."""
    try:
        data = json.loads(text_of(file))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That file is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(data, dict) or "format" not in data:
        raise Refusal(f'That is not a Rolepoint file: it should be a JSON object with "format": {FORMAT}.')
    if data["format"] not in (FORMAT, str(FORMAT)):
        raise Refusal(f"That file is in format {str(data['format'])[:20]}, and this release reads format {FORMAT}.")
    return data


def write_json(data: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT} | data, indent=2, ensure_ascii=False).encode()
