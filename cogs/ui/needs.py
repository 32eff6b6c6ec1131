"""The features of a game that a command and its options need."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from discord import app_commands

from rules.base.features import Feature

F = TypeVar("F", bound=Callable[..., Any])

# An option of one of these names means the same in every command.
_COMMON = {"ac": Feature.ARMOR_CLASS, "diff": Feature.DIFF, "hope": Feature.HOPE, "source_level": Feature.HOPE}
_DECLARED: dict[object, dict[str, Feature]] = {}  # by callback, then by option; "" is the command itself


def needs(feature: Feature | None = None, /, **of_options: Feature) -> Callable[[F], F]:
    """A game without the feature refuses the command, or that option, and says what to use."""

    def declare(callback: F) -> F:
        declared = {name.rstrip("_"): needed for name, needed in of_options.items()}
        _DECLARED[callback] = declared | ({"": feature} if feature else {})
        return callback

    return declare


def needed(command: object, options: Iterable[str] = ()) -> tuple[Feature, ...]:
    """By a command with these options, its own need first."""
    if not isinstance(command, app_commands.Command):
        return ()
    declared = _COMMON | _DECLARED.get(command.callback, {})
    return tuple(filter(None, map(declared.get, ("", *options))))
