"""The numbers and shapes of Discord's wire format."""

import enum
import re

EPHEMERAL = 1 << 6
LOADING = 1 << 7


class Interaction(enum.IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    FORM = 5


class Response(enum.IntEnum):
    MESSAGE = 4
    DEFER = 5
    DEFER_UPDATE = 6
    UPDATE = 7
    SUGGESTIONS = 8
    FORM = 9


class Component(enum.IntEnum):
    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    LABEL = 18


class Option(enum.IntEnum):
    SUBCOMMAND = 1
    GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    NUMBER = 10
    ATTACHMENT = 11


CALLBACK_PATH = re.compile(r"/interactions/\d+/(?P<token>[^/]+)/callback")
WEBHOOK_PATH = re.compile(r"/webhooks/\d+/(?P<token>[^/]+)(?:/messages/(?P<message>[^/]+))?")
CHANNEL_PATH = re.compile(r"/channels/(?P<channel>\d+)/messages(?:/(?P<message>\d+))?")
COMMANDS_PATH = re.compile(r"/applications/\d+(?:/guilds/\d+)?/commands")


def walk(components):
    """Every component, at any depth."""
    for component in components or ():
        yield component
        yield from walk(component.get("components"))
        if "component" in component:
            yield component["component"]


def embed_texts(embed):
    """Each piece of text in an embed, top to bottom, with its kind."""
    yield "author", embed.get("author", {}).get("name", "")
    yield "title", embed.get("title", "")
    yield "description", embed.get("description", "")
    for field in embed.get("fields", ()):
        yield "field name", field["name"]
        yield "field value", field["value"]
    yield "footer", embed.get("footer", {}).get("text", "")


def subcommands(node):
    return [child for child in node.get("options", ()) if child["type"] in (Option.SUBCOMMAND, Option.GROUP)]
