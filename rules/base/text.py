"""Text for players.

Emphasis is marked with control characters, which `clean` strips from all input. Whatever shows the text
escapes every other character, so a user's words can never become formatting or a mention.
"""

import re
from collections.abc import Iterable

BOLD, STRIKE, CODE, MENTION = "\x02", "\x03", "\x04", "\x05"
SMALL, LARGE, REFERENCE, PROSE = "\x06", "\x07", "\x0e", "\x0f"
_MARKS = re.compile(f"[{BOLD}{STRIKE}{CODE}{SMALL}{LARGE}{REFERENCE}{PROSE}]")
_REFERENCES = re.compile(f"{REFERENCE}(time|place|message|command) ([^{REFERENCE}]*){REFERENCE}")
_UNLINKED = {"time": "a set time", "place": "a channel", "message": "a message"}
_MENTIONS = re.compile(f"{MENTION}(\\d+){MENTION}")
_MARKDOWN = re.compile(r"[\\*_~|`<>\[\]#]")
_LIST_MARKER = re.compile(r"^(\d*)((?<=\d)\.(?= )|(?<!\d)[-+](?= |\\#))", re.MULTILINE)
# Control characters, zero-width spaces, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def clean(typed: str) -> str:
    """What a user typed, on one line and with nothing invisible in it."""
    return " ".join((typed if typed.isprintable() else _UNPRINTABLE.sub("", typed)).split())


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


def small(line: str) -> str:
    """A whole line in small print."""
    return SMALL + line if line else ""


def large(line: str) -> str:
    """A whole line as a heading. Discord shows none in a card's sections."""
    return LARGE + line


def prose(typed: str) -> str:
    """Someone's cleaned writing, which keeps its own emphasis, quotes and lists, but no mention or masked link."""
    return "\n".join(f"{PROSE}{line}{PROSE}" if line else "" for line in typed.split("\n"))


def timestamp(seconds: int) -> str:
    """A Unix time, which each reader sees as `in 3 hours`."""
    return f"{REFERENCE}time {seconds}{REFERENCE}"


def place(channel: int) -> str:
    return f"{REFERENCE}place {channel}{REFERENCE}"


def message_link(guild: int, channel: int, message: int) -> str:
    return f"{REFERENCE}message {guild}/{channel}/{message}{REFERENCE}"


def command(name: str, id: int) -> str:
    """A slash command that can be tapped, such as `character new`."""
    return f"{REFERENCE}command {name}:{id}{REFERENCE}"


def _in_words(reference: re.Match[str]) -> str:
    kind, target = reference.groups()
    return f"/{target.partition(':')[0]}" if kind == "command" else _UNLINKED[kind]


def plain(text: str) -> str:
    """The text without its marks, for files, labels and the terminal."""
    if text.isprintable():
        return text
    if REFERENCE in text:
        text = _REFERENCES.sub(_in_words, text)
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


def abridged(text: str, limit: int) -> str:
    """Prose, cut after a sentence, or else a clause, or else a word. Each must leave enough to be worth reading."""
    if len(text) <= limit:
        return text
    for ending in (r"(?<=[.!?]) ", r"[,;:] | \(", " "):
        cuts = [found.start() for found in re.finditer(ending, text) if limit // 3 <= found.start() <= limit - 2]
        if cuts:
            return f"{text[: cuts[-1]]} …"
    return shortened(text, limit)


def escaped(text: str) -> str:
    """Markdown that shows exactly this text."""
    if _MARKDOWN.search(text):
        text = _MARKDOWN.sub(r"\\\g<0>", text)
    may_open_a_list = "\n" in text or _LIST_MARKER.match(text)
    return _LIST_MARKER.sub(r"\1\\\2", text) if may_open_a_list else text
