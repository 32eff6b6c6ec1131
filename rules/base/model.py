"""The base of everything that is stored or read from a file, and the field types that they share."""

import re
from functools import lru_cache
from operator import not_
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.base.errors import Refusal
from rules.base.names import fold
from rules.base.text import clean

LONGEST_NAME = 50
LARGEST_NUMBER = 1_000_000
HIGHEST_LEVEL = 500
HIGHEST_DIFF = 1000
LONGEST_LINK = 1000
MOST_CURRENCIES = 20
MOST_MONEY = 10**12  # of one currency
_HTTPS = re.compile(
    r"https://(?:[^\W_][\w-]{0,62}\.)+[^\W\d_][\w-]{1,62}(?::[0-9]{1,4})?(?:[/?#][^\s<>]*)?", re.IGNORECASE
)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")
    # Pydantic's own costs ten times as much, to refuse unknown fields as mypy does.
    __setattr__ = object.__setattr__


@lru_cache(maxsize=4096)
def _name(typed: str) -> str:
    name = clean(typed)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise ValueError(f"a name needs 1 to {LONGEST_NAME} characters")
    return name


def checked_name(typed: str) -> str:
    """For a name that is assigned, and so passes no validator."""
    try:
        return _name(typed)
    except ValueError as error:
        raise Refusal(f"{str(error).capitalize()}.") from None


def _link(typed: str) -> str:
    """Discord refuses a whole message whose picture has an address that it cannot read."""
    link = clean(typed).removeprefix("<").removesuffix(">")
    if not link:
        return link
    if len(link) > LONGEST_LINK:
        raise ValueError(f"a link can be at most {LONGEST_LINK:,} characters long")
    if not _HTTPS.fullmatch(link):
        raise ValueError("this should be an https link with no spaces, such as https://example.com/hag.png")
    return "https" + link[len("https") :]


T = TypeVar("T")
# A field that is stored only when set. Records from before it then read back unchanged, so their undos still fit.
Sparse = Annotated[T, Field(exclude_if=not_)]
Name = Annotated[str, AfterValidator(_name)]
Prose = Annotated[str, Field(max_length=1000), AfterValidator(lru_cache(maxsize=4096)(clean))]
Link = Annotated[str, AfterValidator(_link)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Purse = Annotated[dict[Name, Annotated[int, Field(ge=0, le=MOST_MONEY)]], Field(max_length=MOST_CURRENCIES)]
