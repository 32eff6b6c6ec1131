"""What people see: a message, and the reply to an interaction."""

import re
from dataclasses import dataclass, field

from tests.harness import wire
from tests.harness.wire import Component

ESCAPE_OR_STYLE = re.compile(r"\\([^\w\s]|_)|\*\*|^(?:-#|##) ", re.MULTILINE)


def plain(markdown):
    return ESCAPE_OR_STYLE.sub(lambda match: match[1] or "", markdown)


class Readable:
    """The ways to read anything that has `raw`, `components`, `files` and `private`."""

    @property
    def text(self):
        return plain(self.raw)

    @property
    def buttons(self):
        return [bare_label(button) for button in self.enabled(Component.BUTTON)]

    @property
    def options(self):
        return [option["label"] for menu in self.enabled(Component.MENU) for option in menu["options"]]

    @property
    def file(self):
        assert len(self.files) == 1, f"expected one file in {self!r}"
        return next(iter(self.files.values()))

    def enabled(self, kind):
        return [part for part in wire.walk(self.components) if part["type"] == kind and not part.get("disabled")]

    def __contains__(self, wanted):
        """Words match in any case. A number matches whole, and not as the sides of a die or part of an id."""
        text = self.text.replace("−", "-").casefold()
        if isinstance(wanted, int):
            return re.search(rf"(?<![\w.]){wanted}(?!\w|\.\d)", text) is not None
        return wanted.replace("−", "-").casefold() in text

    def __repr__(self):
        parts = {"buttons": self.buttons, "options": self.options, "files": list(self.files), "pings": self.pings}
        extras = "".join(f" {name}={value}" for name, value in parts.items() if value)
        return f"<{'private' if self.private else 'public'} {self.text!r}{extras}>"


def bare_label(component):
    """A label without the emoji in front of it."""
    return re.sub(r"^[^\w+−-]+", "", component.get("label") or "")


@dataclass(frozen=True, repr=False, eq=False)
class Message(Readable):
    """A message at one moment. `caller` is whose interaction made it, and None for an ordinary message."""

    payload: dict
    caller: int | None = None
    pings: frozenset = frozenset()
    files: dict = field(default_factory=dict)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def channel(self):
        return int(self.payload["channel_id"])

    @property
    def author(self):
        return self.payload["author"]["username"]

    @property
    def private(self):
        return bool(self.payload.get("flags", 0) & wire.EPHEMERAL)

    @property
    def embeds(self):
        return self.payload.get("embeds") or []

    @property
    def components(self):
        return self.payload.get("components") or []

    @property
    def raw(self):
        texts = [text for embed in self.embeds for _, text in wire.embed_texts(embed)]
        return "\n".join(filter(None, [self.payload.get("content"), *texts]))

    @property
    def messages(self):
        return [self]


class Reply(Readable):
    """The response to one interaction and its follow-ups, read as one, as that interaction left them."""

    def __init__(self, user, channel, source):
        self.user = user
        self.channel = channel
        self.source = source
        self.response = None
        self.written = {}
        self.posted = {}
        self.form = None
        self.suggestions = None

    @property
    def messages(self):
        return list(self.written.values())

    @property
    def posts(self):
        """Ordinary channel messages that the bot sent or edited afterwards, such as the board."""
        return list(self.posted.values())

    @property
    def deferred(self):
        return self.response in (wire.Response.DEFER, wire.Response.DEFER_UPDATE)

    @property
    def finished(self):
        return bool(self.written) if self.deferred else self.response is not None

    @property
    def private(self):
        return bool(self.written) and self.messages[0].private

    @property
    def raw(self):
        return "\n".join(message.raw for message in self.messages)

    @property
    def embeds(self):
        return [embed for message in self.messages for embed in message.embeds]

    @property
    def components(self):
        return [row for message in self.messages for row in message.components]

    @property
    def files(self):
        return {name: content for message in self.messages for name, content in message.files.items()}

    @property
    def pings(self):
        return {user for message in self.messages for user in message.pings}

    def __repr__(self):
        return repr(self.form) if self.form else super().__repr__()


class Form(dict):
    """A modal: each input's default by its custom_id, with the `title` and the whole `payload`."""

    def __init__(self, payload):
        self.payload = payload
        self.title = payload["title"]
        super().__init__({part["custom_id"]: _default(part) for part in self.inputs})

    @property
    def inputs(self):
        return [part for part in wire.walk(self.payload["components"]) if "custom_id" in part]

    def __repr__(self):
        return f"<form {self.title!r} {super().__repr__()}>"


def _default(part):
    if part["type"] == Component.MENU:
        return [option["value"] for option in part["options"] if option.get("default")]
    return part.get("value") or ""
