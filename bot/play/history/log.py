"""Reading the journal."""

import asyncio
import csv
import io
import json
import re
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from bot.play.core.context import Context
from bot.play.core.journal import Body, Sight, sight
from bot.play.core.registry import button, reads, reads_much
from bot.play.core.results import Result
from bot.store import Entry
from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import STRIKE, counted, escaped, listed, mention, plain, strike
from rules.campaign import chapters
from rules.files import uploads
from rules.rolls import modifiers
from rules.state.rolls import Roll

SHOWN = 15
LONGEST_FILTER = 68  # characters, which a button carries to the next page
LONGEST_PAGE = 2400  # characters, past which one more line might not fit on the card
TIME = "%Y-%m-%dT%H:%M:%SZ"
PAGE = 200
CHARACTERS_AT_A_STRETCH = 20_000  # of stored entries, before other commands get a turn
LARGEST_EXPORT = 8 << 20  # bytes: Discord takes files of 10 MiB
COLUMNS = ("id", "at", "summary", "undone", "kind", "character", "dice", "natural", "total", "tn", "outcome", "by_hand")
Format = Literal["markdown", "json", "csv"]
Seen = dict[str, Any]


async def newest_first(context: Context, page: int = PAGE) -> AsyncIterator[tuple[Entry, Body]]:
    before, stretch = None, 0
    while context.game_id and (entries := await context.transaction.entries(limit=page, before=before)):
        for entry in reversed(entries):
            yield entry, Body.of(entry)
            stretch += len(entry.body)
            if stretch > CHARACTERS_AT_A_STRETCH:
                stretch = 0
                await asyncio.sleep(0)
        before = entries[0].number


def seen(context: Context, entry: Entry, body: Body) -> Seen | None:
    """An entry as the caller may see it."""
    visible = sight(entry, body, context.reader)
    return _data(entry, visible) if visible.line else None


def _data(entry: Entry, visible: Sight) -> Seen:
    return {
        "id": entry.number,
        "at": entry.at.strftime(TIME),
        "summary": visible.line,
        "undone": entry.undone,
        "rolls": [_roll(roll) for roll in visible.rolls],
    } | ({"writer": str(visible.writer)} if visible.writer else {})


def _roll(roll: Roll) -> Seen:
    shown = roll.model_dump(
        include={"kind", "character", "dice", "natural", "total", "tn", "outcome", "band", "topics"}
    )
    modifiers = [
        {"source": m.source, "value": m.value, "applied": m.applied} | ({"on": "tn"} if m.on_tn else {})
        for m in roll.modifiers
        if m.verdict != "waiting"
    ]
    return shown | {"modifiers": modifiers, "by_hand": roll.entered > 0}


async def by_chapter(context: Context, page: int = PAGE) -> AsyncIterator[tuple[Entry, Body, int]]:
    """Newest first, each with the number of its chapter."""
    chapter = chapters.count(context.world)
    async for entry, body in newest_first(context, page):
        yield entry, body, chapter
        if not entry.undone:
            chapter = next((max(event.amount - 1, 1) for event in body.events if event.kind == "opened"), chapter)


@reads
async def show(context: Context) -> None:
    await _page(context, before=0, chapter=0, who="", words="")


@reads_much
async def search(context: Context, who: str, words: str, chapter: int | None) -> None:
    ids = " ".join(actor.id for actor in context.world.find_all(who)) if who else ""
    if len(ids + words) > LONGEST_FILTER:
        raise Refusal("That is too much to look for at once. Name fewer people, or give fewer words.")
    await _page(context, 0, chapter or 0, ids, words)


@button("log_page")
@reads_much
async def turn_page(context: Context, before: str, chapter: str, who: str, words: str) -> Result:
    await _page(context, int(before), int(chapter), who, words.replace("¦", "|"))
    return Result(replaces=True)


async def _page(context: Context, before: int, chapter: int, who: str, words: str) -> None:
    """For the whole table, unless it holds something that the caller may see and the table may not."""
    world, card, reader, onlookers = context.world, context.card, context.reader, context.onlookers
    actors = [actor for id in who.split() if (actor := world.actor(id))]
    whom = listed((actor.name for actor in actors), "or", most=4)
    about = [chapters.heading(world, chapter) if chapter else "", whom, words and f"“{words}”"]
    wanted = [names.fold(word) for word in words.split()]
    named = re.compile("|".join(rf"(?<!\w){re.escape(actor.name)}(?!\w)" for actor in actors))
    lines: dict[int, str] = {}
    async for entry, body, its_chapter in by_chapter(context, page=PAGE if before or any(about) else SHOWN + 1):
        if its_chapter < chapter:
            break
        if 0 < before <= entry.number or 0 < chapter < its_chapter:
            continue
        visible = sight(entry, body, reader)
        line = visible.line
        if not (line and named.search(line) and all(word in _folded(line) for word in wanted)):
            continue
        if len(lines) == SHOWN or sum(map(len, lines.values())) > LONGEST_PAGE:
            card.offer("Older", "log_page", min(lines), chapter, who, words)
            break
        lines[entry.number] = f"#{entry.number} {strike(line) if entry.undone else line}{_fate(entry, body)}"
        lines[entry.number] += f" · posted by {mention(visible.writer)}" if visible.writer else ""
        card.private |= line != sight(entry, body, onlookers).line
    if before:
        card.offer("Newest", "log_page", 0, chapter, who, words)
    card.private |= any(map(world.hides, actors)) or (
        bool(words) and not lines
    )  # the options show above a public answer
    card.title = " · ".join(filter(None, about)) or ("Earlier actions" if before else "Recent actions")
    card.say(*reversed(lines.values()))
    if not lines:
        card.say("No action fits that." if any(about) else "Nothing has happened yet.")


def _folded(line: str) -> str:
    return "".join(map(names.fold, line.split()))


@reads_much
async def export(context: Context, format: Format) -> None:
    """The newest entries that fit in one file, oldest first. Each is written as it is read, so no step is long."""
    layout, card = _LAYOUTS[format], context.card
    pieces, size = [], 0
    reader = context.reader
    async for entry, body in newest_first(context):
        if (visible := sight(entry, body, reader)).line:
            piece = layout.write(entry, body, visible).encode()
            size += len(piece) + len(layout.between)
            if size > LARGEST_EXPORT:
                card.note("Older actions did not fit in one file.")
                break
            pieces.append(piece)
    card.private = True
    card.files[layout.name] = layout.head.encode() + layout.between.encode().join(pieces[::-1]) + layout.foot.encode()
    card.say(f"The log: {counted(len(pieces), 'action')}, with only what you may see.")


def _fate(entry: Entry, body: Body) -> str:
    if body.replaced_by:
        return f" (fixed in #{body.replaced_by})"
    return " (undone)" if entry.undone else ""


def _markdown(entry: Entry, body: Body, visible: Sight) -> str:
    lines = [f"- #{entry.number} {entry.at.strftime(TIME)} {escaped(visible.line)}{_fate(entry, body)}"]
    for roll in visible.rolls:
        words = [
            f"{', '.join(filter(None, [roll.character, roll.kind]))}:",
            _sum(roll),
            "" if roll.tn is None else f"against {roll.tn}",
            roll.band or (roll.outcome or "").replace("_", " "),
            "(entered by hand)" if roll.entered else "",
        ]
        lines.append(f"  - {plain(escaped(' '.join(filter(None, words))).replace(STRIKE, '~~'))}")
    return "\n".join([*lines, ""])


def _sum(roll: Roll) -> str:
    """The faces alone where they add up, and otherwise the working from its card, which a roll from a file has lost."""
    terms = [f"{m.value:+} {m.source}" for m in roll.modifiers if m.applied and m.value and not (m.on_tn or m.toward)]
    added, faces = modifiers.added(roll.modifiers), ", ".join(map(str, roll.dice))
    base = roll.base if roll.detail else roll.total - added
    if not (roll.dice or base or terms):
        return roll.detail
    if roll.dice and sum(roll.dice) == base:
        start = f"({faces})"
    else:
        start = roll.detail or f"{base}{f' (rolled {faces})' if faces else ''}"
    bounded = "" if base + added == roll.total else f", which counts as {roll.total}"
    return " ".join([start, *terms, f"= {base + added}{bounded}"])


def _csv(entry: Entry, body: Body, visible: Sight) -> str:
    data = _data(entry, visible)
    rows = [data | roll | {"dice": " ".join(map(str, roll.get("dice", ())))} for roll in data["rolls"] or [{}]]
    return _csv_lines([_inert(row.get(column)) for column in COLUMNS] for row in rows)


def _csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. In some countries a semicolon starts a cell too."""
    if not isinstance(cell, str):
        return cell
    return ";".join(f"'{piece}" if piece.lstrip(' "').startswith(tuple("=+-@")) else piece for piece in cell.split(";"))


@dataclass(frozen=True)
class _Layout:
    name: str
    write: Callable[[Entry, Body, Sight], str]
    head: str
    between: str = ""
    foot: str = ""


_LAYOUTS: dict[Format, _Layout] = {
    "markdown": _Layout("log.md", _markdown, "# Log\n\n"),
    "json": _Layout(
        "log.json",
        lambda entry, _, visible: json.dumps(_data(entry, visible), ensure_ascii=False),
        f'{{"format": {uploads.FORMAT}, "entries": [\n',
        between=",\n",
        foot="\n]}\n",
    ),
    # Spreadsheets need the mark to read it as UTF-8.
    "csv": _Layout("log.csv", _csv, "\ufeff" + _csv_lines([COLUMNS])),
}
