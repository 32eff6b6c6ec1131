"""How a use case says what it is: read-only, usable with no game, or behind a button."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TypeVar

from bot.play.core.results import Result

Done = Awaitable[Result | None] | Result | None
F = TypeVar("F", bound=Callable[..., object])

READ_ONLY: set[object] = set()
HEAVY: set[object] = set()
ANYWHERE: set[object] = set()
LONG_TEXT: set[object] = set()
# Verbs are in the ids of buttons that have been sent, so a verb and its arguments never change.
BUTTONS: dict[str, Callable[..., Done]] = {}


def reads(use_case: F) -> F:
    """It changes nothing, and so never waits for a writer."""
    READ_ONLY.add(use_case)
    return use_case


def reads_much(use_case: F) -> F:
    """It reads a whole log, and so waits in a queue of its own."""
    HEAVY.add(use_case)
    return reads(use_case)


def long_text(use_case: F) -> F:
    """Its keyword `text` keeps its line breaks, and it checks that text's length itself."""
    LONG_TEXT.add(use_case)
    return use_case


def anywhere(use_case: F) -> F:
    """It also works in DMs and user installs, on an empty game that is not saved."""
    ANYWHERE.add(use_case)
    return use_case


B = TypeVar("B", bound=Callable[..., Done])


def button(verb: str) -> Callable[[B], B]:
    def register(use_case: B) -> B:
        assert verb not in BUTTONS, f"two buttons are called {verb}"
        BUTTONS[verb] = use_case
        return use_case

    return register


@cache
def register_buttons() -> None:
    """Import every use case, since no command leads to some of those behind buttons."""
    for module in pkgutil.walk_packages(importlib.import_module("bot.play").__path__, "bot.play."):
        importlib.import_module(module.name)
