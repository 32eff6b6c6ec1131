"""The one expected failure, and readable wording for a file that does not fit its schema."""

from pydantic import ValidationError

MOST_FAULTS_SHOWN = 3


class Refusal(Exception):
    """Input that cannot be carried out. The text says why and what would work; nothing has changed."""


def faults(error: ValidationError) -> str:
    """Name each place in a file that is wrong, and why."""
    found = []
    for fault in error.errors(include_url=False, include_input=False)[:MOST_FAULTS_SHOWN]:
        place = ".".join(str(step)[:40] for step in fault["loc"])
        cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        found.append(f"{place}: {cause[:200]}" if place else cause[:200])
    more = error.error_count() - len(found)
    return "; ".join(found) + (f"; and {more} more" if more else "")
