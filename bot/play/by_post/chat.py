"""Telling talk from an action, in a message with no brackets to mark one."""

import re

from rules.rolls.language import reader
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World

FIRST_WORDS = 2
MOST_WORDS = 6  # of what a roll is about, which the log keeps
_MEANING_TO = re.compile(r"(?:i )?(?:(?:try|attempt|roll) to |(?:roll|make)(?: an?)? )?", re.IGNORECASE)


def is_chat(world: World, actor: Actor | None, text: str, request: Request) -> bool:
    """Of words that can be read as `request`. With no verb, a roll starts with what it is and is short."""
    if text.endswith("?"):
        return True
    if reader.verb_of(text) or request.kind in ("attack", "use"):
        return False
    start = " ".join(_MEANING_TO.sub("", text, count=1).split()[:FIRST_WORDS])
    return len(request.what.split()) > MOST_WORDS or not reader.is_action(world, actor, start)
