"""Writes docs/commands.md from the command tree: python -m tests.docs.commands"""

import asyncio
from pathlib import Path

from discord import app_commands

import cogs
from bot.client import Rolepoint
from bot.settings import Settings
from cogs.ui.needs import needed
from cogs.ui.options import COMMON
from rules.base.text import listed
from rules.systems.registry import RULEBOOKS, SYSTEMS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

Generated from the command tree by `python -m tests.docs.commands`. `[option]` is optional.

[Names](characters.md#names) match loosely. A command or option that the game lacks says which to use instead.
"""


def meaning(option):
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return option.description.replace("|", "\\|") + (f" ({choices})" if choices else "")


def is_common(option):
    return option.name in COMMON and option.description == COMMON[option.name].description


def entry(command):
    name = command.qualified_name
    usage = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    games = SYSTEMS | dict(RULEBOOKS)
    systems = [key for key, system in games.items() if system.features.issuperset(needed(command))]
    only = f" Only in {listed(f'`{key}`' for key in systems)}." if len(systems) < len(games) else ""
    anywhere = (command.root_parent or command).allowed_installs
    lines = [
        f"**`/{' '.join([name, *usage])}`**",
        "",
        command.description + only + (" Works anywhere." if anywhere else ""),
        "",
    ]
    own = [f"- `{p.display_name}`: {meaning(p)}" for p in command.parameters if not is_common(p)]
    return [*lines, *own, ""] if own else lines


def page(tree):
    commands = [command for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
    common = {p.display_name: meaning(p) for command in commands for p in command.parameters if is_common(p)}
    lines = [INTRODUCTION, "## Common options", "", "| Option | Meaning |", "|---|---|"]
    lines += [*(f"| `{name}` | {text} |" for name, text in sorted(common.items())), ""]
    families = {}
    for command in sorted(commands, key=lambda command: (bool(command.parent), command.qualified_name)):
        families.setdefault(f"/{command.parent.name}" if command.parent else "Single commands", []).append(command)
    for family, members in families.items():
        lines += [f"## {family}", "", *(line for command in members for line in entry(command))]
    return "\n".join(lines)


async def current():
    async with Rolepoint(None, Settings(_env_file=None)) as bot:
        await cogs.setup(bot)  # closing would unload an extension, from under other tests
        return page(bot.tree)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(current()), encoding="utf-8")
