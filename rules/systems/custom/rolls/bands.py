"""Which of a roll's outcomes a throw is, and which of two throws is the better."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from rules.content.declared import Band, BandKind, DeclaredRoll
from rules.systems.custom import formulas
from rules.systems.custom.formulas import BASE, BONUS, STAT, TN, Values

_MERITS = {kind: 2 * place for place, kind in enumerate(get_args(BandKind))}
_UNJUDGED = _MERITS["failure"] + 1


class Throw(NamedTuple):
    total: int
    showing: Mapping[int, int]  # by face, how many dice
    beaten: int = 0  # of the `against` dice
    matched: bool = False


def formulas_of(roll: DeclaredRoll) -> list[str]:
    return [text for text in (roll.dice, roll.at_zero, *(band.up_to for band in roll.outcomes)) if text]


def names_used(roll: DeclaredRoll) -> set[str]:
    used = set(formulas.names_in(*formulas_of(roll)))
    return used | {STAT} if roll.at_zero else used


def takes_stat(roll: DeclaredRoll) -> bool:
    return not names_used(roll).isdisjoint((STAT, BASE))


def takes_bonus(roll: DeclaredRoll) -> bool:
    return not names_used(roll).isdisjoint((STAT, BONUS))


def added_name(roll: DeclaredRoll) -> str | None:
    """STAT or BONUS, if the dice do no more with bonuses than add that to their total."""
    used = [name for name in formulas.names_in(roll.dice) if name in (STAT, BONUS)]
    if len(used) != 1 or roll.at_zero:
        return None
    return used[0] if formulas.without_term(formulas.shape(roll.dice).expression, used[0]) else None


def limits(roll: DeclaredRoll, values: Values) -> list[int | None]:
    """Each outcome's highest total, as far as the first that needs a TN which there is not."""
    found: list[int | None] = []
    for band in roll.outcomes:
        if TN not in values and TN in formulas.names_in(band.up_to):
            break
        found.append(formulas.worth(band.up_to, values) if band.up_to else None)
    return found


def fitting(roll: DeclaredRoll, tops: list[int | None], throw: Throw) -> Band | None:
    """`tops` are its `limits`."""
    for band, top in zip(roll.outcomes, tops, strict=False):
        if (
            (top is None or throw.total <= top)
            and (band.faces is None or throw.showing.get(band.faces.of, 0) >= band.faces.count)
            and throw.beaten >= (band.beats or 0)
            and (throw.matched or not band.matched)
        ):
            return band
    return None


def direction(roll: DeclaredRoll) -> int:
    """1 where a high total is good, and −1 where a low one is."""
    merits = [_MERITS[band.kind] for band in roll.outcomes if not band.looks_at_dice]
    return -1 if merits and merits[0] > merits[-1] else 1


def for_turn_order(roll: DeclaredRoll) -> DeclaredRoll:
    """With only a total, of which more is better. Of a roll under a stat, that is by how much it is under."""

    in_bounds = formulas.names_in(*(band.up_to for band in roll.outcomes))
    is_in_dice = not {STAT, BASE}.isdisjoint(formulas.names_in(roll.dice))
    lacking = [] if is_in_dice else [name for name in (STAT, BASE) if name in in_bounds][:1]

    def upward(text: str) -> str:
        turned = text if direction(roll) > 0 else f"-({text})"
        return "+".join([turned, *lacking])

    changes = {"dice": upward(roll.dice), "at_zero": roll.at_zero and upward(roll.at_zero)}
    return roll.model_copy(update=changes | {"outcomes": [], "against": None})


def standing(roll: DeclaredRoll, band: Band | None, total: int) -> tuple[int, int, int]:
    """By the kind of outcome, then by its place among those of its kind, and then by the total."""
    way = direction(roll)
    if band is None:
        return _UNJUDGED, 0, way * total
    alike = [other.name for other in roll.outcomes[::way] if other.kind == band.kind and not other.looks_at_dice]
    return _MERITS[band.kind], alike.index(band.name) if band.name in alike else 0, way * total
