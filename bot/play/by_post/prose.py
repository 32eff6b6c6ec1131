"""A writer's text, and the actions between `[[` and `]]` in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base.errors import Refusal
from rules.base.text import clean, escaped, plain, shortened

LONGEST_POST = 4000
MOST_ACTIONS = 10
LONGEST_RESULT = 80
OPENS, CLOSES = "⟦", "⟧"

_PIECES = re.compile(
    r"""
      \\.                                                  # an escaped character
    | ```.+?``` | ``.+?`` | `[^`]+`                        # code, as Discord reads it
    | \[\[(?!\[) (?P<action>(?:[^\[\]]|\[[^\[\]]*\])*) \]\]  # it may hold a label, as in 2d6[fire]
    | (?P<unclosed>\[\[(?!\[))
    """,
    re.DOTALL | re.VERBOSE,
)
_SINGLE = re.compile(r"\[([^\[\]]{1,100})\](?!\()")
_NESTED = re.compile(r"\[\[[^\[\]]*(?:\[\[[^\[\]]*\]\][^\[\]]*)+\]\]")
# Control characters and direction overrides, which could turn a result round.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_LIKE_A_RESULT = str.maketrans(f"{OPENS}{CLOSES}〚〛", "[][]")


class Unreadable(Refusal):
    """For a reason that lies in the text alone, and so gives nothing of the game away."""


@dataclass(frozen=True)
class Prose:
    between: list[str]  # what stands before, between and after the actions
    actions: list[str]

    def with_results(self, results: Iterable[str]) -> str:
        """Markdown. Only a real result stands between our own brackets, since the writer's become plain ones."""
        first, *rest = (piece.translate(_LIKE_A_RESULT) for piece in self.between)
        return first + "".join(_shown(result) + piece for result, piece in zip(results, rest, strict=True))


def in_single_brackets(prose: Prose) -> list[str]:
    """What may have been meant as an action. Code, an escaped bracket and a link are not."""
    return [clean(text) for piece in prose.between for text in _SINGLE.findall(_PIECES.sub(" ", piece))]


def _shown(result: str) -> str:
    return f"{OPENS}🎲 {escaped(shortened(plain(result).translate(_LIKE_A_RESULT), LONGEST_RESULT))}{CLOSES}"


def as_written(typed: str) -> str:
    """With its spacing and its line breaks."""
    return _UNPRINTABLE.sub("", re.sub(r"\r\n?", "\n", typed)).strip()


def read(text: str) -> Prose:
    if len(text) > LONGEST_POST:
        raise Unreadable(
            f"A post can be {LONGEST_POST:,} characters long, and that has {len(text):,}. Send it in parts."
        )
    between, actions, done = [], [], 0
    for piece in _PIECES.finditer(text):
        if piece["unclosed"]:
            start = shortened(clean(text[piece.start() :]), 30)
            if _NESTED.match(text, piece.start()):
                raise Unreadable(f"“{start}” has one action inside another. Write them as one, such as [[1d20+1d4]].")
            raise Unreadable(
                f"“{start}” is never closed. End it with ]], or put it between backticks to leave it alone."
            )
        if piece["action"] is not None:
            between.append(text[done : piece.start()])
            actions.append(clean(piece["action"]))
            done = piece.end()
    if not all(actions):
        raise Unreadable("One pair of brackets is empty. Put an action in it, such as [[1d20+2]], or take it out.")
    if len(actions) > MOST_ACTIONS:
        raise Unreadable(f"A post can hold {MOST_ACTIONS} actions, and that has {len(actions)}. Send it in parts.")
    return Prose([*between, text[done:]], actions)
