"""The two options that may end dice as they end any action, and that are no notation: `secret` and `diff 2`."""

import re
from dataclasses import dataclass

from rules.base.card import Secrecy
from rules.base.errors import Refusal
from rules.base.features import Feature
from rules.base.model import HIGHEST_DIFF
from rules.dice.notation.spellings import fold
from rules.rolls.language import clauses, hushes
from rules.rolls.language.said_options import Reader
from rules.rolls.language.wording import signed_refusal
from rules.rolls.protocol import Rolls
from rules.state.requests import Request
from rules.state.world import World

_DIFF = re.compile(r",? diff(?:iculty)?:? ?([0-9]{1,4})(?=\.?$| ?;| [-+]| (?:with |at )?(?:adv|dis)| ?#)")
_SIGNED_DIFF = re.compile(r" (diff(?:iculty)?):? ?[-+] ?[0-9]")
_EXCLAMATION = re.compile(r"^(\)?)!+(?=$|[ ,;.#)+-])")  # left behind, it would explode a die


@dataclass
class Closing:
    world: World
    secret: Secrecy | None = None  # what the texts that it has been given said
    unsure: str = ""  # words that may have been meant as `secret`
    is_label: bool = False  # they are not the last, so that a comment mark before them settles it
    unsure_saved: str = ""  # such words in a saved roll, which has to roll all the same
    openly: bool = False  # `, public` followed a saved roll's name

    def taken_from(self, text: str) -> str:
        names = Reader(self.world, None)
        said = hushes.ending_dice(text, names)
        if not said and (said := hushes.within_dice(text, names)):
            self.is_label |= not said.sure
        if said and not said.sure:
            self.unsure = said.word
        elif said:
            self.secret = said.secret if said.which else self.secret or "gm"
            before, after = text[: said.start], _EXCLAMATION.sub(r"\1", text[said.end :])
            if after.removeprefix(")").startswith("!"):
                raise Refusal(f"A ! that explodes a die goes right after it, before “{said.word}”.")
            goes_on = before.endswith("(") and after[:1] == " " and ")" in after
            text = before + after[1:] if goes_on else before.rstrip(" ,(") + after.removeprefix(")")
        return self._with_target(text)

    def taken_from_added(self, text: str) -> str:
        """Of what is typed after a saved roll's name."""
        self.openly |= hushes.says_openly(text)
        return hushes.without_openly(self.taken_from(text))

    def taken_from_saved(self, text: str) -> str:
        saved = Closing(self.world, self.secret)
        text = saved.taken_from(text)
        self.secret, self.unsure_saved = saved.secret, self.unsure_saved or saved.unsure
        return text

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
        end = clauses.comment_start(folded)
        if end < diff.end():
            return text
        rest, parting, others = text[diff.end() : end].partition(";")
        target = Rolls.of(self.world).target_number(Request(kind="dice", diff=int(diff[1])))
        return f"{text[: diff.start()]}{rest.rstrip(' .')} vs {target}{parting}{others}{text[end:]}"
