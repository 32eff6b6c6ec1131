"""Options: their descriptions and their autocomplete, the same in every command that has them."""

import asyncio
import inspect
import keyword
import re
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.play.core.messages import Caller, Reply
from bot.play.lookup import labels
from bot.play.lookup import suggestions as sources
from bot.play.lookup.suggestions import Source, read_labels, suggest
from bot.store import Unavailable
from cogs.ui import render
from cogs.ui.callers import caller_of
from cogs.ui.dispatcher import dispatcher_of, explain
from cogs.ui.responder import PATIENCE_SECONDS
from rules.base.text import clean

F = TypeVar("F", bound=Callable[..., Any])
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[Any]]]]

# A command must still be able to defer in time after it.
LABEL_SECONDS = 1.0
_LINE_BREAKS = re.compile(r",? *[\r\n]\s*")

Diff = app_commands.Range[int, 0, 1000]
Level = app_commands.Range[int, 1, 100]


@dataclass(frozen=True)
class Option:
    description: str
    source: Source | None = None
    several: bool = False  # a comma-separated list
    free: bool = False  # any text will do, so what was typed is the first suggestion
    numeric: bool = False  # the values are whole numbers


COMMON = {
    "who": Option(
        "Whom: names with commas, or party. Default: your character", sources.controlled_or_party, several=True
    ),
    "targets": Option("On whom: names with commas, or party", sources.targets, several=True),
    "as_": Option("Do it as another character or an NPC", sources.controlled),
    "what": Option("What the roll is about, in your own words", sources.system_words("what"), free=True),
    "using": Option("The role, ability score or save to roll with", sources.system_words("using")),
    "diff": Option("The Difficulty: the target number is Diff + 10"),
    "tn": Option("The target number, AC or DC, or a DC's name", sources.system_words("tn"), free=True),
    "bonus": Option("A situational amount: +2, -1, 1d4"),
    "edge": Option("Roll more than one d20"),
    "secret": Option("Who sees the result: me, gm (you and the GM), or blind (only the GM)"),
    "rolled": Option("Faces from your own dice, with spaces: every d20 first"),
    "duration": Option("How long: 3 rounds, 1d4 rounds, 10 min, end of scene, next attack, until Ogre's next turn"),
    "change": Option("-3 takes away, +1d6 adds, =10 sets"),
    "hope": Option("The effect that you are saving against again, with Hope", sources.system_words("hope"), free=True),
    "source_level": Option("The level of whoever caused it"),
}
HOLDERS = Option("Whose: names with commas, party, or stash. Default: your character", sources.holders, several=True)
ONE_CHARACTER = Option("Which character. Default: your active one", sources.controlled)


async def as_values(interaction: discord.Interaction, described: dict[str, Option], caller: Caller) -> dict[str, str]:
    """The options that may hold a suggestion's label, each with the value that it stands for."""
    labelled = {
        name: (option.source, option.several)
        for name, option in described.items()
        if option.source and labels.may_be_label(caller.options.get(name, ""))
    }
    if not labelled:
        return {}
    try:
        async with asyncio.timeout(LABEL_SECONDS):
            reply = await dispatcher_of(interaction).act(replace(caller, needs=()), read_labels, labelled)
    except TimeoutError:
        raise Unavailable("I am too busy just now, so nothing was changed. Try again in a moment.") from None
    return {choice.label: choice.value for choice in reply.choices}


def _taking_labels(command: F, described: dict[str, Option]) -> F:
    """The command gets values for labels, and commas for the line breaks of a pasted list."""

    @wraps(command)
    async def read_first(cog: object, interaction: discord.Interaction, /, *args: Any, **given: Any) -> None:
        typed = {name.rstrip("_"): value for name, value in given.items() if value and isinstance(value, str)}
        values = {}
        for name, value in typed.items():
            if described[name].several:
                values[name] = clean(_LINE_BREAKS.sub(", ", value.strip()))
        if any(map(labels.may_be_label, map(clean, (*typed.values(), *values.values())))):
            caller = caller_of(interaction)
            values |= await as_values(interaction, described, replace(caller, options={**caller.options, **values}))
        for name, value in values.items():
            given[name if name in given else f"{name}_"] = value
        await command(cog, interaction, *args, **given)

    return cast("F", read_first)


def _autocomplete(option: Option, source: Source, described: dict[str, Option]) -> Autocomplete:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        dispatcher, caller, began = dispatcher_of(interaction), caller_of(interaction), time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                others = {name: other for name, other in described.items() if other is not option}
                caller = replace(caller, options={**caller.options, **await as_values(interaction, others, caller)})
                reply = await dispatcher.act(
                    caller, suggest, source, str(typed)[:100], several=option.several, free=option.free
                )
            outcome = "ok"
        except TimeoutError:  # autocomplete cannot be deferred
            reply, outcome = Reply(), "unavailable"
        except Exception as error:
            reply, outcome = explain(error, f"autocomplete of {caller.command}")
        dispatcher.bot.metrics.observe("autocomplete", outcome, time.perf_counter() - began)
        fitting = [choice for choice in reply.choices if len(choice.value) <= 100]
        kind: Callable[[str], Any] = int if option.numeric else str
        return [app_commands.Choice(name=render.label(c.label, 100), value=kind(c.value)) for c in fitting]

    return complete


def options(**own: Option | str) -> Callable[[F], F]:
    """Describe a command's options: these, and the common ones by name. `as_` is shown as `as`."""

    def apply(callback: F) -> F:
        described: dict[str, Option] = {}
        command = _taking_labels(callback, described)
        for name in list(inspect.signature(command).parameters)[2:]:
            given = own.get(name) or COMMON[name]
            option = described[name.rstrip("_")] = Option(given) if isinstance(given, str) else given
            app_commands.describe(**{name: option.description})(command)
            if keyword.iskeyword(name.rstrip("_")):
                app_commands.rename(**{name: name.rstrip("_")})(command)
            if option.source:
                app_commands.autocomplete(**{name: _autocomplete(option, option.source, described)})(command)
        return command

    return apply


def user_installable(command: F) -> F:
    """Offer it in DMs, and to users who have installed the app for themselves."""
    app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    return app_commands.allowed_installs(guilds=True, users=True)(command)
