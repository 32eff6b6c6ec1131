import re

import pytest

from tests.docs import commands
from tests.docs.pages import PAGES, README, ROOT, code_on


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


async def test_the_command_reference_is_current(discord):
    assert commands.PAGE.read_text("utf-8") == commands.page(discord.bot.tree), "run python -m tests.docs.commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = README.read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tests_that_the_manual_names_exist():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    named = [code for page in PAGES for _, code in code_on(page) if re.fullmatch(r"test_\w+", code)]
    assert named and [name for name in named if f"def {name}(" not in source] == []
