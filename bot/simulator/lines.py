"""Reading a typed line such as `/attack goblin diff:4`, which on Discord is the client's job."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Kind

from rules.base import names
from rules.base.errors import Refusal
from rules.base.text import clean, listed, shortened

# A command or an option, as it is synced to Discord.
Declared = Mapping[str, Any]

_NESTING = (Kind.subcommand.value, Kind.subcommand_group.value)
_NEXT_COMMAND = re.compile(r"(?:\n|,)[\s`]*(?=/[a-z])", re.IGNORECASE)
_QUOTED = r"""["“”][^"“”]*["“”]"""
_QUOTED_OR_LABEL = re.compile(rf"{_QUOTED}|(?<![^\s,])(?P<name>[a-z][a-z_]*) ?(?P<mark>[:=])", re.IGNORECASE)
_BEFORE_AMOUNT = re.compile(r" (?=[-+−$(\d]|d\d)")
_NUMBERS = {
    Kind.integer.value: (re.compile(r"[-+]?\d{1,15}"), int, "a whole number"),
    Kind.number.value: (re.compile(r"[-+]?\d{1,15}(\.\d+)?"), float, "a number"),
}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Call:
    command: str
    options: dict[str, object]


def command_lines(message: str) -> list[str]:
    """The commands in a message, of which a paste may hold several. Chat holds none."""
    lines = [clean(line).strip("` ") for line in _NEXT_COMMAND.split(message.strip())]
    return lines if lines[0].startswith("/") else []


def read_line(line: str, commands: Sequence[Declared], people: Mapping[str, object]) -> Call:
    """Every word of the line is used, or it is refused with what would work."""
    command, declared, rest = _command(line, commands)
    options = {option["name"]: option for option in declared.get("options", ())}
    try:
        unlabelled, typed = _split_at_labels(rest, options)
        typed |= _place(unlabelled, options, typed)
        values = {name: _value(options[name], _unquoted(text), people) for name, text in typed.items()}
        _require(options, values)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\n{_usage(command, options)}") from None
    return Call(command, values)


def _command(line: str, commands: Sequence[Declared]) -> tuple[str, Declared, str]:
    """The command's full name, its declaration, and the rest of the line."""
    path: list[str] = []
    rest = line.removeprefix("/")
    while True:
        word, _, rest = rest.strip().partition(" ")
        named = {command["name"]: command for command in commands}
        if word.casefold() not in named:
            raise Refusal(_no_such_command(path, word, list(named)))
        declared = named[word.casefold()]
        path.append(declared["name"])
        commands = [option for option in declared.get("options", ()) if option["type"] in _NESTING]
        if not commands:
            return "/" + " ".join(path), declared, rest


def _no_such_command(path: list[str], word: str, known: list[str]) -> str:
    def written(last: str) -> str:
        return "/" + " ".join([*path, last]).strip()

    problem = f"There is no command {shortened(written(word), 60)}." if word else "That is only the start of a command."
    if near := _resembling(word, known):
        return f"{problem} Did you mean {listed(map(written, near), 'or')}?"
    if path:
        return f"{problem} Type {listed(map(written, known), 'or', most=25)}."
    return f"{problem} Type / for the list, or /help."


def _resembling(word: str, known: list[str]) -> list[str]:
    word = word.casefold()
    lengthened = [name for name in known if len(name) > 3 and word.startswith(name)]
    return get_close_matches(word, known, cutoff=0.75) or lengthened


def _split_at_labels(text: str, options: Mapping[str, Declared]) -> tuple[str, dict[str, str]]:
    """What comes before the first `option:`, and each option's text."""
    labels = [found for found in _QUOTED_OR_LABEL.finditer(text) if found["name"] and _is_label(found, options)]
    starts = [*(label.start() for label in labels), len(text)]
    typed: dict[str, str] = {}
    for label, end in zip(labels, starts[1:], strict=True):
        name = label["name"].casefold()
        if name in typed:
            raise Refusal(f"{name} is given twice. Give it once.")
        typed[name] = text[label.end() : end].strip(" ,")
    return text[: starts[0]].strip(" ,"), typed


def _is_label(found: re.Match[str], options: Mapping[str, Declared]) -> bool:
    """A mistyped label is refused, since as part of a description it would be ignored. `lore: ghosts` is prose."""
    name = found["name"].casefold()
    if name in options:
        return True
    near = _resembling(name, list(options))
    spaced = not found.string[found.end() : found.end() + 1].strip()
    if not near and (spaced or found["mark"] == "="):
        return False
    hint = f"Did you mean {near[0]}?" if near else "If it is part of your text, put the text in quotes."
    raise Refusal(f"There is no option called “{shortened(name, 60)}”. {hint}")


def _place(text: str, options: Mapping[str, Declared], labelled: Mapping[str, str]) -> dict[str, str]:
    """Text with no label fills the required options. Without any, it fills the first, and a `value` after it."""
    if not text:
        return {}
    leading = [name for name, option in options.items() if option.get("required")]
    if not leading:
        leading = list(options)[: 2 if list(options)[1:2] == ["value"] else 1]
    free = [name for name in leading if name not in labelled]
    parts = _in_two(text, options[free[1]]) if len(free) == 2 else [text]
    if not free or not parts:
        hint = " Put an option's name and a colon before each value." if options else ""
        raise Refusal(f"I cannot tell what “{shortened(text, 60)}” is for.{hint}")
    return dict(zip(free, parts, strict=False))


def _in_two(text: str, second: Declared) -> list[str]:
    """The text cut where the second option begins, or nothing if that is unclear."""
    words = re.findall(rf"{_QUOTED}|\S+", text)
    if len(words) <= 2:
        return words
    if second["type"] in _NUMBERS:
        return text.rsplit(" ", 1)
    if second["name"] == "value" or re.fullmatch(_QUOTED, words[0]):
        return [words[0], " ".join(words[1:])]
    return _BEFORE_AMOUNT.split(text, 1) if _BEFORE_AMOUNT.search(text) else []


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _value(option: Declared, text: str, people: Mapping[str, object]) -> object:
    name, kind = option["name"], option["type"]
    if kind == Kind.attachment.value:
        raise Refusal(_needs_file(option))
    if not text:
        raise Refusal(f"Type a value after “{name}:”, or leave it out.")
    if choices := option.get("choices"):
        return _one_of(name, text, {choice["name"]: choice["value"] for choice in choices})
    if kind == Kind.boolean.value:
        return _one_of(name, text, _TRUTHS)
    if kind == Kind.user.value:
        return _one_of(name, text.removeprefix("@"), people)
    if kind in _NUMBERS:
        return _number(option, text)
    least, most = option.get("min_length", 1), option.get("max_length", 6000)
    if not least <= len(text) <= most:
        raise Refusal(f"{name} takes {least} to {most} characters, not {len(text)}.")
    return text


def _one_of(name: str, text: str, offered: Mapping[str, object]) -> object:
    """By its name, the start of it, or the value that stands for it."""
    values = [(value, value) for value in offered.values() if isinstance(value, str)]
    found = names.matches(text, [*offered.items(), *values])
    if len(found) != 1:
        raise Refusal(f"{name} takes {listed(offered, 'or', most=25)}, not “{shortened(text, 60)}”.")
    return found[0][1]


def _number(option: Declared, text: str) -> object:
    pattern, convert, wanted = _NUMBERS[option["type"]]
    digits = text.replace("−", "-")
    if not pattern.fullmatch(digits):
        raise Refusal(f"{option['name']} takes {wanted}, not “{shortened(text, 60)}”.")
    number = convert(digits)
    if number < option.get("min_value", number):
        raise Refusal(f"{option['name']} must be at least {option['min_value']}.")
    if number > option.get("max_value", number):
        raise Refusal(f"{option['name']} must be at most {option['max_value']}.")
    return number


def _require(options: Mapping[str, Declared], values: Mapping[str, object]) -> None:
    for name, option in options.items():
        if option.get("required") and name not in values:
            is_file = option["type"] == Kind.attachment.value
            raise Refusal(_needs_file(option) if is_file else f"Add {name}: {option['description'].rstrip('.')}.")


def _needs_file(option: Declared) -> str:
    return f"{option['name']} cannot be typed. Pick the command from the list, then press Choose file."


def _usage(command: str, options: Mapping[str, Declared]) -> str:
    required = [f"{name}:…" for name, option in options.items() if option.get("required")]
    optional = [f"{name}:" for name, option in options.items() if not option.get("required")]
    extras = f", then any of {' '.join(optional)}" if optional else ""
    return f"Type {' '.join([command, *required])}{extras}"
