"""The one expected failure, and readable wording for a file that does not fit its schema."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from pydantic import ValidationError
from rapidfuzz import fuzz, process

from rules.base.text import clean

MOST_FAULTS_SHOWN = 3
_GROUP = "this should be a group of keys and values"
_DATE = "this should be a date and time, such as 2026-01-31T20:15:00Z"
_UNFIT = "this value does not fit here"
# By pydantic's type of error, filled in from its context.
_CAUSES = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this is required",
    "value_error": "{error}",
    "union_tag_not_found": "each effect needs a “do”",
    "union_tag_invalid": "“{tag}” is none of {expected_tags}",
    "literal_error": "this should be {expected}",
    "greater_than_equal": "this should be at least {ge}",
    "greater_than": "this should be more than {gt}",
    "less_than_equal": "this should be at most {le}",
    "less_than": "this should be less than {lt}",
    "too_long": "this holds {actual_length} entries, and the most is {max_length}",
    "too_short": "this holds {actual_length} entries, and the least is {min_length}",
    "string_too_long": "this text is too long: the most is {max_length} characters",
    "string_too_short": "this text is too short: the least is {min_length}",
    "string_pattern_mismatch": "this is not written in the form that the key takes",
}
# The rest, by the first word of the type.
_EXPECTED = {
    "int": "this should be a whole number",
    "float": "this should be a number",
    "finite": "this should be a number",
    "bool": "this should be true or false",
    "string": "this should be text, in quotes",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "this should be a list, in square brackets"),
    **dict.fromkeys(("model", "dict", "dataclass"), _GROUP),
    **dict.fromkeys(("datetime", "timezone"), _DATE),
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
        cause = _cause(fault["type"], fault.get("ctx", {}))
        if fault["type"] == "extra_forbidden":
            others = [key for key in keys if key != steps[-1]]
            near = process.extractOne(steps[-1].lower(), others, scorer=fuzz.ratio, score_cutoff=70)
            cause += f" (did you mean {near[0]}?)" if near else ""
        found.append(clean(f"{place}: {cause}" if place else cause))
    more = error.error_count() - len(found)
    return "; ".join(found) + (f"; and {more} more" if more else "")


def _cause(kind: str, context: Mapping[str, object]) -> str:
    wording = _CAUSES.get(kind) or _EXPECTED.get(kind.partition("_")[0], _UNFIT)
    said = {key: f"{value:,}" if isinstance(value, int) else str(value) for key, value in context.items()}
    for key in said.keys() & {"expected", "expected_tags"}:
        said[key] = said[key].replace("'", "")
    return wording.format_map(said)[:300].rstrip(".")


@contextmanager
def within(place: str, keys: Collection[str] = ()) -> Iterator[None]:
    """Say in which part of a file a fault lies."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{place}: {faults(error, keys)}.") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
