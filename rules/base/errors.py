"""The one expected failure, and readable wording for a file that does not fit its schema."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from rapidfuzz import fuzz, process

from rules.base.text import clean

MOST_FAULTS_SHOWN = 3
_CAUSES = {
    "extra_forbidden": "unknown key",
    "missing": "this is required",
    "model_type": "this should be a group of keys and values",
    "dict_type": "this should be a group of keys and values",
    "union_tag_not_found": "each effect needs a “do”",
}


class Refusal(Exception):
    """Input that cannot be carried out. The text says why and what would work; nothing has changed."""


def faults(error: ValidationError, keys: Collection[str] = ()) -> str:
    """Name each place in a file that is wrong, and why. An unknown key is compared with the known `keys`."""
    found = []
    # A misspelt key is often the reason why another is missing, so it comes first.
    errors = sorted(error.errors(include_url=False, include_input=False), key=lambda e: e["type"] != "extra_forbidden")
    for fault in errors[:MOST_FAULTS_SHOWN]:
        # Steps with brackets are pydantic's names for the branches of a union.
        steps = [str(step + 1 if isinstance(step, int) else step) for step in fault["loc"]]
        place = ".".join(step[:50] for step in steps if "[" not in step)
        cause = _CAUSES.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")[:300].rstrip(".")
        if fault["type"] == "extra_forbidden":
            others = [key for key in keys if key != steps[-1]]
            near = process.extractOne(steps[-1].lower(), others, scorer=fuzz.ratio, score_cutoff=70)
            cause += f" (did you mean {near[0]}?)" if near else ""
        found.append(clean(f"{place}: {cause}" if place else cause))
    more = error.error_count() - len(found)
    return "; ".join(found) + (f"; and {more} more" if more else "")


@contextmanager
def within(place: str, keys: Collection[str] = ()) -> Iterator[None]:
    """Say in which part of a file a fault lies."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{place}: {faults(error, keys)}.") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
