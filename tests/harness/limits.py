"""Discord's documented limits. Each function yields a sentence per breach."""

import re

from tests.harness import wire
from tests.harness.wire import Component, Response

EMBED_TEXT = {"author": 256, "title": 256, "description": 4096, "field name": 256, "field value": 1024, "footer": 2048}
COMPONENT_TEXT = {"custom_id": 100, "label": 80, "placeholder": 150}
MESSAGE_COMMAND = 3
FILE_BYTES = 10 * 2**20
COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
# What discord.py sends for a command or option that has no description.
MISSING_DESCRIPTION = "…"


def request_breaches(method, path, body, files):
    if method == "PUT" and wire.COMMANDS_PATH.fullmatch(path):
        yield from tree_breaches(body)
    elif wire.CALLBACK_PATH.fullmatch(path) and body["type"] == Response.FORM:
        yield from form_breaches(body["data"])
    elif wire.CALLBACK_PATH.fullmatch(path) and body["type"] == Response.SUGGESTIONS:
        yield from choice_breaches(body["data"]["choices"])
    elif (message := message_in(method, path, body)) is not None:
        yield from message_breaches(message, files)
        is_new = method == "POST" and body.get("type") != Response.UPDATE
        if is_new and not (files or any(message.get(part) for part in ("content", "embeds", "components"))):
            yield "the message is empty"


def message_in(method, path, body):
    """The message that a request sends or edits, or None if it does neither."""
    if wire.CALLBACK_PATH.fullmatch(path):
        return body.get("data") or {} if body["type"] in (Response.MESSAGE, Response.UPDATE) else None
    if method in ("POST", "PATCH") and (wire.WEBHOOK_PATH.fullmatch(path) or wire.CHANNEL_PATH.fullmatch(path)):
        return body
    return None


def message_breaches(message, files):
    yield from _size("the content", message.get("content") or "", 2000)
    embeds = message.get("embeds") or ()
    yield from _size("the list of embeds", embeds, 10)
    texts = [pair for embed in embeds for pair in wire.embed_texts(embed)]
    yield from _size("the text of all embeds", "".join(text for _, text in texts), 6000)
    for kind, text in texts:
        yield from _size(f"an embed's {kind}", text, EMBED_TEXT[kind], least=int(kind.startswith("field")))
    for embed in embeds:
        yield from _size("an embed's list of fields", embed.get("fields", ()), 25)
    yield from _size("the list of files", files, 10)
    for name, content in files.items():
        yield from _size(f"the file {name}", content, FILE_BYTES)
    yield from _size("the list of users to ping", (message.get("allowed_mentions") or {}).get("users", ()), 100)
    rows = message.get("components") or ()
    yield from _size("the list of rows", rows, 5)
    for row in rows:
        items = row.get("components", ())
        yield from _size("a row", items, 5 if all(item["type"] == Component.BUTTON for item in items) else 1, least=1)
    yield from _component_breaches(rows)


def form_breaches(form):
    yield from _size("a form's title", form["title"], 45, least=1)
    yield from _size("a form's custom_id", form["custom_id"], 100, least=1)
    yield from _size("a form", form["components"], 5, least=1)
    yield from _component_breaches(form["components"])
    for part in wire.walk(form["components"]):
        yield from _size("a form's label", part.get("label") or "", 45)
        yield from _size("a form's hint", part.get("description") or "", 100)
        if part["type"] == Component.TEXT_INPUT:
            yield from _size("an input's placeholder", part.get("placeholder") or "", 100)
            yield from _size("an input's default", part.get("value") or "", min(part.get("max_length") or 4000, 4000))


def choice_breaches(choices):
    yield from _size("the list of choices", choices, 25)
    for choice in choices:
        yield from _size("a choice's name", choice["name"], 100, least=1)
        yield from _size("a choice's value", str(choice["value"]), 100)


def tree_breaches(commands):
    yield from _size("the list of commands", commands, 100)
    yield from _repeats("command", [command["name"] for command in commands])
    for command in commands:
        yield from command_breaches(command)


def command_breaches(command):
    if command.get("type") == MESSAGE_COMMAND:  # any words, and no description
        yield from _size("the name of a message command", command["name"], 32, least=1)
        return
    yield from _size(f"the text of /{command['name']}", "".join(_command_texts(command)), 8000)
    yield from _node_breaches(command, f"/{command['name']}")


def _node_breaches(node, where):
    if not COMMAND_NAME.fullmatch(node["name"]) or node["name"] != node["name"].lower():
        yield f"{where} is not a valid name"
    if node["description"] == MISSING_DESCRIPTION:
        yield f"{where} has no description"
    elif node["description"].endswith(MISSING_DESCRIPTION):
        yield f"{where} has a description that discord.py cut short"
    yield from _size(f"the description of {where}", node["description"], 100, least=1)
    yield from (f"{where}: {breach}" for breach in choice_breaches(node.get("choices", ())))
    if node.get("choices") and node.get("autocomplete"):
        yield f"{where} has both choices and autocomplete"
    options = node.get("options", ())
    yield from _size(f"the list of options of {where}", options, 25)
    yield from _repeats(f"option of {where}", [option["name"] for option in options])
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{where} has a required option after an optional one"
    for option in options:
        yield from _node_breaches(option, f"{where} {option['name']}")


def _command_texts(node):
    yield node["name"] + node["description"]
    yield from (f"{choice['name']}{choice['value']}" for choice in node.get("choices", ()))
    for option in node.get("options", ()):
        yield from _command_texts(option)


def _component_breaches(components):
    parts = list(wire.walk(components))
    yield from _repeats("custom_id", [part["custom_id"] for part in parts if "custom_id" in part])
    for part in parts:
        for key, most in COMPONENT_TEXT.items():
            yield from _size(f"a component's {key}", part.get(key) or "", most)
        if part["type"] == Component.BUTTON and not (part.get("label") or part.get("emoji")):
            yield "a button has neither label nor emoji"
        if part["type"] == Component.MENU:
            yield from _menu_breaches(part)


def _menu_breaches(menu):
    options = menu.get("options", ())
    yield from _size("a menu", options, 25, least=1)
    yield from _repeats("menu value", [option["value"] for option in options])
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    if not least <= most <= len(options):
        yield f"a menu of {len(options)} asks for {least} to {most} choices"
    if sum(bool(option.get("default")) for option in options) > most:
        yield "a menu has more defaults than it allows choices"
    for option in options:
        yield from _size("a menu option's label", option["label"], 100, least=1)
        yield from _size("a menu option's value", option["value"], 100, least=1)
        yield from _size("a menu option's description", option.get("description") or "", 100)


def _size(what, sized, most, least=0):
    if not least <= len(sized) <= most:
        yield f"{what} has length {len(sized)}, outside {least} to {most}"


def _repeats(what, values):
    for value in sorted({value for value in values if values.count(value) > 1}):
        yield f"the {what} {value!r} is repeated"
