"""The pieces of a roll's detail line, such as `4d6kh3 (1, 4, 5, 6) + 2`."""

from collections.abc import Iterable
from itertools import islice

from rules.base.text import BOLD, STRIKE, strike

MOST_FACES_SHOWN = 100
MOST_DETAIL = 800
SYMBOLS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "//": " // ", "%": " % "}


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def face_list(shown: Iterable[str], count: int) -> str:
    faces = ", ".join(islice(shown, MOST_FACES_SHOWN)).replace("-", "−")
    return faces if count <= MOST_FACES_SHOWN else f"{faces}, … {count - MOST_FACES_SHOWN:,} more"


def dropped(detail: str) -> str:
    """Strikes out a whole roll. Marks do not nest, so those inside it go."""
    return strike(detail.replace(STRIKE, "").replace(BOLD, ""))


def cut(text: str, limit: int) -> str:
    """Shortens between words, so that no number loses digits, and leaves no mark open."""
    if len(text) <= limit:
        return text
    text = text[: limit - 3].rpartition(" ")[0]
    return text + "".join(mark for mark in (BOLD, STRIKE) if text.count(mark) % 2) + " …"
