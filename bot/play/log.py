"""Reading the journal."""

import csv
import io
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal

from bot.play.entries import Body, may_see, rolls_for
from bot.play.marks import reads
from bot.play.sitting import Sitting
from bot.store import Entry
from rules import files
from rules.state.rolls import Roll
from rules.text import counted, escaped, strike

SHOWN = 15
PAGE = 500
LARGEST_EXPORT = 8 << 20  # bytes: Discord takes files of 10 MiB
Format = Literal["markdown", "json", "csv"]
Seen = dict[str, Any]


async def newest_first(sitting: Sitting, page: int = PAGE) -> AsyncIterator[tuple[Entry, Body]]:
    before = None
    while sitting.game_id and (entries := await sitting.transaction.entries(limit=page, before=before)):
        for entry in reversed(entries):
            yield entry, Body.of(entry)
        before = entries[0].number


def seen(sitting: Sitting, entry: Entry, body: Body) -> Seen | None:
    """An entry as the caller may see it."""
    user, gm = sitting.caller.user, sitting.is_gm
    summary = entry.summary if may_see(entry, body, user, gm=gm) else body.cover
    if not summary:
        return None
    return {
        "id": entry.number,
        "at": entry.at.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "summary": summary,
        "undone": entry.undone,
        "rolls": [_roll(roll) for roll in rolls_for(entry, body, user, gm=gm)],
    }


def _roll(roll: Roll) -> Seen:
    shown = roll.model_dump(include={"kind", "character", "dice", "natural", "total", "tn", "outcome"})
    modifiers = [
        {"source": m.source, "value": m.value, "applied": m.applied} | ({"on": "tn"} if m.on_tn else {})
        for m in roll.modifiers
        if m.verdict != "waiting"
    ]
    return shown | {"modifiers": modifiers, "by_hand": roll.entered > 0}


@reads
async def show(sitting: Sitting) -> None:
    lines = []
    async for entry, body in newest_first(sitting, page=2 * SHOWN):
        if not body.replaced_by and (shown := seen(sitting, entry, body)):
            lines.append(
                f"#{entry.number} {strike(shown['summary']) + ' (undone)' if entry.undone else shown['summary']}"
            )
        if len(lines) == SHOWN:
            break
    card = sitting.card
    card.title, card.private = "Recent actions", True
    card.say(*lines[::-1] or ["Nothing has happened yet."])


@reads
async def export(sitting: Sitting, format: Format) -> None:
    """The newest entries that fit in one file, oldest first."""
    entries, size, whole = [], 0, True
    async for entry, body in newest_first(sitting):
        if shown := seen(sitting, entry, body):
            size += len(files.write_json(shown)) * 2  # the file indents each entry further
            if size > LARGEST_EXPORT:
                whole = False
                break
            entries.append(shown)
    name, write = _WRITERS[format]
    card = sitting.card
    card.private, card.files = True, {name: write(entries[::-1])}
    card.say(f"The log: {counted(len(entries), 'action')}, with only what you may see.")
    if not whole:
        card.note("Older actions did not fit in one file.")


def _markdown(entries: list[Seen]) -> bytes:
    lines = ["# Log", ""]
    for entry in entries:
        lines.append(
            f"- #{entry['id']} {entry['at']} {escaped(entry['summary'])}{' (undone)' if entry['undone'] else ''}"
        )
        for roll in entry["rolls"]:
            counted_ones = "".join(
                f" {m['value']:+} {m['source']}" for m in roll["modifiers"] if m["applied"] and "on" not in m
            )
            lines.append("  - " + escaped(f"{roll['kind']}: {roll['dice']}{counted_ones} = {roll['total']}"))
    return "\n".join([*lines, ""]).encode()


def _csv(entries: list[Seen]) -> bytes:
    columns = ("id", "at", "summary", "undone", "kind", "character", "dice", "natural", "total", "tn", "outcome")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for entry in entries:
        for roll in entry["rolls"] or [{}]:
            row = entry | roll | {"dice": " ".join(map(str, roll.get("dice", ())))}
            writer.writerow(_inert(row.get(column)) for column in columns)
    return text.getvalue().encode("utf-8-sig")  # spreadsheets need the mark to read it as UTF-8


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


_WRITERS: dict[Format, tuple[str, Callable[[list[Seen]], bytes]]] = {
    "markdown": ("log.md", _markdown),
    "json": ("log.json", lambda entries: files.write_json({"entries": entries})),
    "csv": ("log.csv", _csv),
}
