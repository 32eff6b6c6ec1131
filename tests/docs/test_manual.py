import re
from pathlib import Path

import pytest

from tests.docs import commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_command_reference_is_current(discord):
    assert commands.PAGE.read_text("utf-8") == commands.page(discord.bot.tree), "run python -m tests.docs.commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


async def test_the_manual_names_only_commands_that_exist(discord):
    known = {command.qualified_name for command in discord.bot.tree.walk_commands()}
    groups = {name.split()[0] for name in known if " " in name}
    for page in PAGES:
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+))?[ `]", page.read_text("utf-8")):
            named = f"{first} {second}" if first in groups and second else first
            assert named in known or first in ("health", "metrics"), f"/{named} in {page.name}"
