"""The before and after of an action, field by field, so that a game can be wound back to any recent moment."""

from collections.abc import Iterator
from typing import Any

Path = list[str]
Change = tuple[Path, Any, Any]  # None: absent
Patch = list[Change]
# An actor's `recent` is "soft": it only remembers the last roll and target, so it never blocks an undo.
_SOFT = "recent"


class Conflict(Exception):
    """Something that the action changed has changed again."""

    def __init__(self, path: Path) -> None:
        self.path = path


def between(before: Any, after: Any, path: Path) -> Iterator[Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key)) != (new := after.get(key)):
                yield from between(old, new, [*path, key])
    elif before != after:
        yield path, before, after


def is_soft(path: Path) -> bool:
    return path[1:2] == [_SOFT]


def is_firm(patch: Patch) -> bool:
    """Whether it changes anything that matters to the game."""
    return not all(is_soft(path) for path, _, _ in patch)


def touches(patch: Patch, path: Path) -> bool:
    return any(other[: len(path)] == path[: len(other)] for other, _, _ in patch)


def inverse(patch: Patch) -> Patch:
    return [(path, after, before) for path, before, after in reversed(patch)]


def revert(records: dict[str, Any], patch: Patch) -> None:
    """Put back each `before`, provided that the value is still `after`."""
    for path, before, after in reversed(patch):
        holder: Any = records
        for key in path[:-1]:
            holder = holder.get(key) if isinstance(holder, dict) else None
        if not isinstance(holder, dict) or _firm(holder.get(path[-1])) != _firm(after):
            if is_soft(path):
                continue
            raise Conflict(path)
        if before is None:
            del holder[path[-1]]
        else:
            holder[path[-1]] = before
        if all(key.isdecimal() for key in holder):  # ids keep the order of their making
            for key in sorted(holder, key=int):
                holder[key] = holder.pop(key)


def _firm(value: Any) -> Any:
    return {key: inner for key, inner in value.items() if key != _SOFT} if isinstance(value, dict) else value
