"""The two options that may end dice as they end any action, and that are no notation: `secret` and `diff 2`."""

import re
from dataclasses import dataclass
from typing import cast

from rules.base.card import Secrecy
from rules.base.features import Feature
from rules.base.model import HIGHEST_DIFF
from rules.dice.notation.spellings import MARKED_COMMENT, fold
from rules.rolls.language.said_options import Reader, closing_secret
from rules.rolls.language.wording import signed_refusal
from rules.rolls.protocol import Rolls
from rules.state.requests import Request
from rules.state.world import World

_DIFF = re.compile(r",? diff(?:iculty)?:? ?([0-9]{1,4})(?=\.?$| ?;| [-+]| (?:with |at )?(?:adv|dis)| ?#)")
_SIGNED_DIFF = re.compile(r" (diff(?:iculty)?):? ?[-+] ?[0-9]")
_REPEAT = re.compile(r"(?:[0-9]+ ?#)?")


@dataclass
class Closing:
    world: World
    secret: Secrecy | None = None  # what the texts that it has been given said
    unsure: str = ""  # a last word that may have been meant as `secret`

    def taken_from(self, text: str) -> str:
        said = closing_secret(text) or Reader(self.world, None).closing_hush(text)
        if said and not said.option:
            self.unsure = said.value
        elif said:
            self.secret = cast("Secrecy", said.value or self.secret or "gm")
            text = text[: said.start].rstrip(" ,(") + text[said.end :].removeprefix(")")
        return self._with_target(text)

    def _with_target(self, text: str) -> str:
        """The target goes last in its roll, or a bonus after it would be added to it."""
        folded = fold(text)
        if "diff" not in folded:
            return text
        if (signed := _SIGNED_DIFF.search(folded)) and "#" not in folded[: signed.start()].lstrip("0123456789 ")[1:]:
            raise signed_refusal(signed[1])
        diff = _DIFF.search(folded)
        if not diff or int(diff[1]) > HIGHEST_DIFF or not self.world.has(Feature.DIFF):
            return text
        repeat = _REPEAT.match(folded)
        mark = MARKED_COMMENT.search(folded, repeat.end() if repeat else 0)
        end = mark.start() if mark else len(text)
        if end < diff.end():
            return text
        rest, parting, others = text[diff.end() : end].partition(";")
        target = Rolls.of(self.world).target_number(Request(kind="dice", diff=int(diff[1])))
        return f"{text[: diff.start()]}{rest.rstrip(' .')} vs {target}{parting}{others}{text[end:]}"
