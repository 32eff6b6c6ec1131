"""Writes docs/rulings.md from the game data: python -m tests.docs.rulings"""

import re
from pathlib import Path

from rules.content import amounts
from rules.content.shelves import content_of
from rules.lookup import search

PAGE = Path(__file__).parents[2] / "docs" / "rulings.md"
INTRODUCTION = """\
# Rulings for Adventure and Intrigue

What the bot does where the book is unclear. A **house rule** is the bot's own answer where the book gives none.
`/rules` shows the same lines beside each entry, with your character's numbers. LVL is your level in the role that
gave you the ability.

This page is made from `rules/data/intrigue/` by `python -m tests.docs.rulings`. Edit the data, then run that.
"""


def page():
    content = content_of("intrigue")
    titles = {id(found.entry): found.title for found in search.pages_of(content)}
    lines = [INTRODUCTION]
    for heading, shelf in search.shelves(content).items():
        entries_by_ruling = {}
        for entry in shelf:
            if said := _ruling(entry):
                entries_by_ruling.setdefault(said, []).append(titles[id(entry)])
        if entries_by_ruling:
            lines += [f"## {heading}", "", "| Entry | Ruling |", "|---|---|"]
            lines += [f"| {', '.join(entries)} | {said} |" for said, entries in entries_by_ruling.items()]
            lines.append("")
    return "\n".join(lines)


def _ruling(entry):
    ruling, house_rule = (
        re.sub(r"[|*]", r"\\\g<0>", amounts.fill(text, None)) for text in (entry.ruling, entry.house_rule)
    )
    return f"{ruling} **House rule:** {house_rule}".strip() if house_rule else ruling


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
