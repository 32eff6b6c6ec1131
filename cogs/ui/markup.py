"""Marked text as Discord's markdown. Whatever is not a mark is escaped."""

import re

from rules.base import text

_SPAN = re.compile(f"([{text.CODE}{text.MENTION}{text.REFERENCE}{text.PROSE}])(.*?)\\1", re.DOTALL)
_STRAY = re.compile(f"[{text.CODE}{text.MENTION}{text.REFERENCE}{text.PROSE}{text.SMALL}{text.LARGE}]")
# Prose may not mention, hide where a link leads, or open a block that would swallow the lines below it.
_NOT_IN_PROSE = re.compile(r"\\.?|[<\[\]]|`(?=``)|^ *>(?=>>)")
_SIZES = {text.SMALL: "-# ", text.LARGE: "## "}
_REFERENCES = {
    "time": "<t:{}:R>",
    "command": "</{}>",
    "place": "<#{}>",
    "message": "https://discord.com/channels/{}",
}


def markdown(line: str) -> str:
    if "\n" in line:
        return "\n".join(map(markdown, line.split("\n")))
    size = _SIZES.get(line[:1], "")
    if size:
        line = line[1:]
    shown = _STRAY.sub("", _spans(line)) if _STRAY.search(line) else text.escaped(line)
    return size + shown.replace(text.BOLD, "**").replace(text.STRIKE, "~~")


def _spans(line: str) -> str:
    pieces = _SPAN.split(line)
    shown = [text.escaped(pieces[0])]
    for mark, inside, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        shown += [_span(mark, inside), text.escaped(after)]
    return "".join(shown)


def _span(mark: str, inside: str) -> str:
    if mark == text.CODE:
        return f"`{inside.replace('`', 'ˋ')}`"
    if mark == text.MENTION:
        return f"<@{inside}>" if inside.isdecimal() else text.escaped(inside)
    if mark == text.PROSE:
        return _NOT_IN_PROSE.sub(_defused, inside)
    kind, _, target = inside.partition(" ")
    return _REFERENCES[kind].format(target)


def _defused(found: re.Match[str]) -> str:
    """The writer's own escape stays as it is."""
    typed = found[0]
    return typed if typed.startswith("\\") and typed[1:] else f"{typed[:-1]}\\{typed[-1]}"
