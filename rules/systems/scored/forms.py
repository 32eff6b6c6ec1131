"""The one form with which both builders begin."""

from rules.base.card import Blank
from rules.base.errors import Refusal
from rules.base.text import listed
from rules.content import amounts
from rules.state.actors import Character
from rules.state.sheets import AfgSheet, ProtagonistSheet
from rules.systems.protocol import Answers, Step

_NAME = Blank("name", "Name", required=True)
_HIT_POINTS = Blank("hit_points", "Hit points", hint="Empty: none are kept")


def opening(answers: Answers, own: list[Blank], usual: list[str]) -> Step | None:
    """Asks at once for all that must be typed and is still missing. "Pick for me" takes from `usual`, in order."""
    blanks = [blank for blank in (_NAME, *own, _HIT_POINTS) if blank.key not in answers]
    if not blanks:
        return None
    wanted = listed(blank.key.replace("_", " ") for blank in blanks)
    defaults = {blank.key: [text] for blank, text in zip((*own, _HIT_POINTS), (*usual, ""), strict=True)}
    return Step(blanks[0].key, f"Give your {wanted}.", blanks=blanks, default=defaults.get(blanks[0].key, []))


def hit_points(answers: Answers) -> int:
    """0 where they are not kept."""
    points = amounts.whole(answers[_HIT_POINTS.key][0] or "0")
    if points < 0:
        raise Refusal("Hit points cannot be negative. Leave them empty if your table keeps none.")
    return points


def character(answers: Answers, sheet: AfgSheet | ProtagonistSheet) -> Character:
    points = hit_points(answers)
    return Character(name=answers[_NAME.key][0], sheet=sheet, hp=points, max_hp=points)
