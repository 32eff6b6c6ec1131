"""Reading an uploaded file. None of it is trusted, so its text is cleaned as typed text is."""

import json
import re
import tomllib
from functools import cache
from typing import Any

from rules.base.errors import Refusal
from rules.base.text import clean, clean_lines, shortened

FORMAT = 1
LARGEST_UPLOAD = 10 << 20  # Discord's limit
DEEPEST = 24
MOST_VALUES = 5_000_000  # in one file. Each takes memory, however short it is to write
LARGEST_INTEGER = 2**63 - 1
_NUMBERS = (int, float)
_FENCE = re.compile(r"\A\s*```\w*\n(.*)\n```\s*\Z", re.DOTALL)
_CURLY_VALUE = re.compile(r"= *[“”‘’„]")
_NOT_TEXT = "That file is not UTF-8 text. Save it as UTF-8 and try again."
_TOO_DEEP = "That file is nested too deeply, or holds a number that is too long."
_SLIPS = {
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Expecting property name": 'a key in straight double quotes (") should come here, and no comma after the last one',
    "Expecting value": 'a value should come here: text needs straight double quotes ("), and a list no last comma',
    "Illegal trailing comma": "there is a comma after the last value",
    "Unterminated string": "this text has no closing quote",
    "Invalid control character": "a text runs past the end of its line, or holds a tab",
    "Invalid \\": "a backslash in a text must be doubled",
    "Extra data": "there is more after the closing bracket",
}


def read_json(file: bytes) -> dict[str, Any]:
    """An object in a format that this release knows."""
    if values_in(file) > MOST_VALUES:
        raise Refusal(f"That file is too large: the most is {MOST_VALUES:,} values.")
    try:
        data = json.loads(file, object_pairs_hook=_once_each)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON: {_slip(error)} ({place}).") from None
    except (RecursionError, ValueError):
        raise Refusal(_TOO_DEEP) from None
    read = keyed(_tamed(data)) if isinstance(data, dict) else {}
    if "format" not in read:
        raise Refusal(f'That is not a Rolepoint file: it should be a JSON object with "format": {FORMAT}.')
    if read["format"] not in (FORMAT, str(FORMAT)):
        raise Refusal(f"That file is in format {str(read['format'])[:20]}, and this release reads format {FORMAT}.")
    return read


def values_in(file: bytes) -> int:
    """At most this many, without reading it."""
    return sum(map(file.count, (b",", b"[", b"{")))


def _slip(error: json.JSONDecodeError) -> str:
    if not error.doc[error.pos :].strip():
        return "it ends too soon"
    return next((ours for theirs, ours in _SLIPS.items() if error.msg.startswith(theirs)), "this cannot be read")


def read_toml(file: bytes) -> dict[str, Any]:
    """One that was pasted from a chat or a web page has other spaces and line ends, and may be in a code fence."""
    try:
        text = _FENCE.sub(r"\n\1", re.sub(r"\r\n?", "\n", file.decode("utf-8-sig")).replace("\u00a0", " "))
        data: dict[str, Any] = _tamed(tomllib.loads(text))
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    except tomllib.TOMLDecodeError as error:
        hint = ' Text needs straight quotes ("), and this file has curly ones.' if _CURLY_VALUE.search(text) else ""
        raise Refusal(f"That file is not valid TOML: {shortened(clean(str(error)), 200)}.{hint}") from None
    except (RecursionError, ValueError):
        raise Refusal(_TOO_DEEP) from None
    return data


def keyed(data: dict[str, Any]) -> dict[str, Any]:
    """An object whose keys are fixed words: their case does not matter, and null is the same as leaving one out."""
    return _once_each([(key.lower(), value) for key, value in data.items() if value is not None])


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if found[key] != value:
                raise Refusal(f"That file gives “{shortened(clean(key), 40)}” two values. Keep one.")
    return found


def _tamed(read: Any) -> Any:
    cleaned = cache(clean)  # a log says the same few words over and over

    def tame(value: Any, depth: int, key: str = "") -> Any:
        if depth > DEEPEST:
            raise Refusal(_TOO_DEEP)
        if isinstance(value, str):
            # A note has paragraphs. Any other text is put on one line by its own model.
            return clean_lines(value) if key.lower() == "text" else cleaned(value)
        if isinstance(value, dict):
            return _once_each([(cleaned(key), tame(inner, depth + 1, key)) for key, inner in value.items()])
        if isinstance(value, list):
            return [tame(inner, depth + 1) for inner in value]
        if isinstance(value, _NUMBERS) and not abs(value) <= LARGEST_INTEGER:  # nothing is true of NaN
            raise Refusal("That file holds a number that is too large, or that is not a number at all.")
        return value

    return tame(read, 0)


def write_json(data: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT} | data, indent=2, ensure_ascii=False).encode()


def write_toml(data: dict[str, Any]) -> bytes:
    """As the manual writes a pack: a heading for each entry, and a line for each table in a list."""
    return "\n".join(_toml_table(data, ())).encode() + b"\n"


def _toml_table(table: dict[str, Any], path: tuple[str, ...]) -> list[str]:
    """Only the file and its sections hold tables with headings."""
    holds_entries = not path or (len(path) == 1 and all(isinstance(value, dict) for value in table.values()))
    inner = {key: value for key, value in table.items() if holds_entries and isinstance(value, dict)}
    lines = ["", f"[{'.'.join(map(_toml_key, path))}]"] if path and not inner else []
    for key, value in table.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            lines += [f"{_toml_key(key)} = [", *(f"  {_toml_value(item)}," for item in value), "]"]
        elif key not in inner:
            lines.append(f"{_toml_key(key)} = {_toml_value(value)}")
    return lines + [line for key, value in inner.items() for line in _toml_table(value, (*path, key))]


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml_value(key)


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml_key(key)} = {_toml_value(inner)}' for key, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False)


def write_line(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def with_lines(file: bytes, key: str, lines: list[bytes]) -> bytes:
    """Add a long list to a written file, one item a line, which takes a third of the room."""
    items = b",".join(b"\n    " + line for line in lines)
    return file.removesuffix(b"\n}") + b',\n  "%s": [%s\n  ]\n}' % (key.encode(), items)
