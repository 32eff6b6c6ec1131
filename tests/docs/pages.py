"""The manual's pages, and what they tell a reader to type."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]

_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_HEADED_BY_A_COMMAND = re.compile(r"\| `(/[a-z ]+)` \|.*\n\|---")
_PROGRAM = re.compile(r"([A-Z_]+=\S+ )*(\./run|\.ci/run|(\.venv/bin/)?(rolepoint|python3?|pipx?|git|docker|uv) )")
_HEALTH_PATHS = ("/health", "/metrics")


def code_on(page):
    """Each span and each line of a block in reading order, with its block's language, or None for a span."""
    pieces = _FENCE.split(page.read_text("utf-8"))
    for index in range(0, len(pieces), 3):
        for paragraph in pieces[index].strip().split("\n\n"):
            yield from ((None, span) for span in _spans(paragraph))
        for language, block in [pieces[index + 1 : index + 3]] if pieces[index + 1 :] else []:
            yield from ((language, line.strip()) for line in block.strip().splitlines())


def _spans(paragraph):
    """In a table whose first heading is a command, the first column holds what follows that command."""
    heading = _HEADED_BY_A_COMMAND.match(paragraph)
    if not heading:
        return _SPAN.findall(paragraph.replace("\n", " "))
    spans = []
    for row in paragraph.splitlines()[2:]:
        typed, _, said = row.partition(" | ")
        spans += [*(f"{heading[1]} {words}" for words in _SPAN.findall(typed)), *_SPAN.findall(said)]
    return spans


def discord_lines(page):
    return [code for _, code in code_on(page) if re.match("/[a-z]|@Rolepoint ", code) and code not in _HEALTH_PATHS]


def shell_lines(page):
    lines = [
        code.removeprefix("$ ").partition(" #")[0].strip()
        for language, code in code_on(page)
        if language in ("sh", "cron") or code.startswith("$ ") or _PROGRAM.match(code)
    ]
    return list(dict.fromkeys(lines))


def block(page, language):
    """The page's first block in that language."""
    return next(text for kind, text in _FENCE.findall(page.read_text("utf-8")) if kind == language)
