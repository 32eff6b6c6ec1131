"""Text for players.

Emphasis is marked with control characters, which `clean` strips from all input. Whatever shows the text
escapes every other character, so a user's words can never become formatting or a mention.
"""

import re
from collections.abc import Iterable

BOLD, STRIKE, CODE, MENTION = "\x02", "\x03", "\x04", "\x05"
_MARKS = re.compile(f"[{BOLD}{STRIKE}{CODE}]")
_MENTIONS = re.compile(f"{MENTION}(\\d+){MENTION}")
_MARKDOWN = re.compile(r"[\\*_~|`<>\[\]#]")
_LIST_MARKER = re.compile(r"^(\d*)((?<=\d)\.(?= )|(?<!\d)[-+](?= |\\#))", re.MULTILINE)
# Control characters, zero-width spaces, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def clean(typed: str) -> str:
    """What a user typed, on one line and with nothing invisible in it."""
    return " ".join(_UNPRINTABLE.sub("", typed).split())


def clean_lines(typed: str) -> str:
    """As `clean`, but its lines stay apart."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(clean, typed.splitlines()))).strip()


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def strike(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


def code(text: object) -> str:
    return f"{CODE}{text}{CODE}"


def mention(user: int) -> str:
    """Names a user. It notifies them only if the card also pings them."""
    return f"{MENTION}{user}{MENTION}"


def plain(text: str) -> str:
    """The text without its marks, for files, labels and the terminal."""
    return _MENTIONS.sub("a player", _MARKS.sub("", text))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, with a long list cut short."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def agreeing(subjects: Iterable[str], singular: str, plural: str) -> str:
    """`A is`, or `A and B are`."""
    words = list(subjects)
    return f"{listed(words)} {singular if len(words) == 1 else plural}"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def escaped(text: str) -> str:
    """Markdown that shows exactly this text."""
    return _LIST_MARKER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
