"""Proving, without rolling, that a declared roll's dice cannot fail and that each outcome can be reached."""

import math
import random
import re
from collections.abc import Iterator, Mapping
from itertools import product, tee

from rules.base import names
from rules.base.errors import Refusal, within
from rules.base.model import LARGEST_NUMBER
from rules.base.text import code, listed, shortened
from rules.content.checking.bounds import MOST_DICE, Range, Reach
from rules.content.declared import LARGEST_STAT, Band, DeclaredRoll, Stat
from rules.dice.detail import minus
from rules.dice.syntax import Dice, Faced, Node, walk
from rules.systems.custom import formulas
from rules.systems.custom.formulas import BASE, BONUS, OF_A_ROLL, STAT, TN
from rules.systems.custom.rolls import bands

MARGIN = 5  # how far bonuses and penalties are taken to move STAT
MOST_SIZES = 30
MOST_OPPOSED = 10
_STEPS = 4  # between the values at which bounds are tried
_MIXES = 40  # further tries, in which each name goes its own way

_BARE_WORD = re.compile(r"(?<![@\w\[-])[^\W\d_]\w+(?![\w(\]])")
_COMPARISON = re.compile(r"[<>=≤≥]|\bvs\b", re.IGNORECASE)
_SPAN = re.compile(r"\d+ ?(?:[-−–—]|to|\.\.) ?(\d+)")  # as a table's rows are written

Ranges = Mapping[str, Range]


def _check_reads(text: str, ranges: Ranges) -> None:
    """The dice reader's own advice is for players' rolls."""
    try:
        formulas.shape(text)
    except Refusal:
        if bare := next((word.lower() for word in _BARE_WORD.findall(text) if word.lower() in ranges), None):
            raise Refusal(f"a number from the sheet takes an @. Write {code(f'@{bare}')}.") from None
        if _COMPARISON.search(text):
            raise Refusal(
                f"{code(shortened(text, 60))} cannot be read. {code('(STAT)d6t5')} counts dice of 5 or more, "
                "and an outcome's up_to tests the total."
            ) from None
        raise


def _known(text: str, ranges: Ranges) -> None:
    _check_reads(text, ranges)
    for name in formulas.names_in(text):
        if name in OF_A_ROLL and name not in ranges:
            raise Refusal(f"{name} belongs to a roll. Name a stat here, as in {code('6+@cool')}.")
        if name not in ranges:
            others = [f"@{key}" for key in ranges if key not in OF_A_ROLL]
            near = names.nearest(f"@{name}", others) or others
            hint = f" Did you mean {listed(near, 'or', most=6)}?" if near else ""
            raise Refusal(f"there is no stat{' or counter' * (STAT in ranges)} called {code(f'@{name}')}.{hint}")


def reach(place: str, text: str, ranges: Ranges) -> Range:
    """Of a formula that may hold no dice."""
    with within(place):
        _known(text, ranges)
        if formulas.shape(text).has_dice:
            raise Refusal(f"{code(shortened(text, 60))} has dice, and this must be a plain number.")
        return _span(text, formulas.shape(text).expression, ranges)


def _span(text: str, tree: Node, ranges: Ranges) -> Range:
    used = [name for name in dict.fromkeys(formulas.names_in(text)) if name in ranges]
    spans = (f"{'@' * (name not in OF_A_ROLL)}{name} from {ranges[name][0]} to {ranges[name][1]}" for name in used)
    reached = Reach(ranges)
    with within(f"{code(shortened(text, 60))} can fail{' with ' * bool(used)}{listed(spans)}"):
        low, high = reached.of(tree)
        if reached.dice > MOST_DICE:
            raise Refusal(f"it can roll more than {MOST_DICE:,} dice. Cap it with min().")
        if max(-low, high) > LARGEST_NUMBER * (1 + len(used)):
            raise Refusal(f"it can go past {LARGEST_NUMBER:,}. Cap it with min().")
    return math.floor(low), math.floor(high)


def _trees(text: str, ranges: Ranges) -> Iterator[Node]:
    """One for each size that its dice can have."""
    sized = formulas.sizing(text)
    sizes = [range(int(ranges[name][0]), int(ranges[name][1]) + 1) for name in sized]
    if math.prod(map(len, sizes)) > MOST_SIZES:
        raise Refusal(f"its dice can have more than {MOST_SIZES} sizes. Narrow the stats' min and max.")
    for case in product(*sizes):
        values = dict(zip(sized, case, strict=True))
        with within(
            f"{code(shortened(text, 60))} can fail with {listed(f'{n} at {minus(v)}' for n, v in values.items())}"
        ):
            tree = formulas.parsed(text, values).expression
        yield tree


def _totals(text: str, declared: Ranges, moved: Ranges) -> Range:
    """A pool may fall under 0 dice through penalties, and then has none. It may not through a stat alone."""
    _known(text, declared)
    for tree in _trees(text, declared):
        _span(text, tree, declared)
    spans = [_span(text, formulas.floored(tree), moved) for tree in _trees(text, moved)]
    return min(low for low, _ in spans), max(high for _, high in spans)


def check(roll: DeclaredRoll, stats: list[Stat], of_sheet: Ranges) -> None:
    """`stats` are those that it is made with."""
    place = f"roll.{roll.id}"
    low, high = min((stat.min for stat in stats), default=0), max((stat.max for stat in stats), default=0)
    tn = (-LARGEST_STAT, LARGEST_STAT) if roll.tn is None else (roll.tn, roll.tn)
    declared: Ranges = {**of_sheet, STAT: (low, high), BASE: (low, high), BONUS: (0, 0), TN: tn}
    moved: Ranges = {**declared, STAT: (low - MARGIN, high + MARGIN), BONUS: (-MARGIN, MARGIN)}
    spans = []
    if roll.at_zero:
        with within(f"{place}.at_zero"):
            spans.append(
                _totals(roll.at_zero, {**declared, STAT: (min(low, 0), 0)}, {**moved, STAT: (min(low - MARGIN, 0), 0)})
            )
    over_zero = [{**each, STAT: (max(each[STAT][0], 1), max(each[STAT][1], 1))} for each in (declared, moved)]
    with within(f"{place}.dice"):
        _known(roll.dice, declared)
        if not (formulas.shape(roll.dice).has_dice or roll.against):
            raise Refusal(f"{code(shortened(roll.dice, 60))} has no dice. Give some, as in {code('2d6+STAT')}.")
        spans.append(_totals(roll.dice, *(over_zero if roll.at_zero else (declared, moved))))
    for number, band in enumerate(roll.outcomes, 1):
        if span := _SPAN.fullmatch(band.up_to or ""):
            raise Refusal(f"{place}.outcomes.{number}.up_to: give only the highest total, {span[1]}, and no range.")
        if band.up_to:
            reach(f"{place}.outcomes.{number}.up_to", band.up_to, moved)
    with within(f"{place}.against"):
        opposed = _opposed(roll)
    with within(f"{place}.push"):
        _check_push(roll, moved)
    totals = min(span[0] for span in spans), max(span[1] for span in spans)
    samples = (
        (bands.limits(roll, values), _totals_with(roll, values, moved) or totals)
        for values in _samples(roll, moved, totals)
    )
    for number, (band, tried) in enumerate(zip(roll.outcomes, tee(samples, len(roll.outcomes)), strict=True), 1):
        with within(f"{place}.outcomes.{number} ({band.name})"):
            _check_place(roll, number - 1)
            _check_dice_asked(roll, band, moved, opposed)
            _check_totals(roll, number - 1, tried, totals)


def _opposed(roll: DeclaredRoll) -> int:
    if not roll.against:
        return 0
    tree = formulas.shape(roll.against).expression
    count = tree.count if isinstance(tree, Dice) and not tree.modifiers and len(tree.faces) <= LARGEST_STAT else None
    if not isinstance(count, int) or not 1 <= count <= MOST_OPPOSED or formulas.sizing(roll.against):
        raise Refusal(f"this should be up to {MOST_OPPOSED} plain dice of one kind, such as {code('2d10')}.")
    if not any(band.beats or band.matched for band in roll.outcomes):
        raise Refusal("no outcome looks at these dice. Give one beats = 1.")
    return count


def _check_push(roll: DeclaredRoll, ranges: Ranges) -> None:
    for text in filter(None, (roll.dice, roll.at_zero) if roll.push else ()):
        for node in walk(formulas.shape(text).expression):
            changes = node.modifiers if isinstance(node, Dice) else None
            counted_by_dice = isinstance(node, Dice) and any(isinstance(n, Dice | Faced) for n in list(walk(node))[1:])
            if isinstance(node, Faced) or counted_by_dice or (changes and (changes.reroll or changes.explode)):
                raise Refusal("only numbered dice that neither explode, reroll nor count other dice can be pushed.")
    texts = [text for text in (roll.dice, roll.at_zero) if text]
    for face in [*roll.push.keep, roll.push.for_each] if roll.push else ():
        if face is not None and not any(_most_showing(text, face, ranges) for text in texts):
            raise Refusal(f"none of its dice ever shows {minus(face)}.")


def _samples(roll: DeclaredRoll, ranges: Ranges, totals: Range) -> Iterator[dict[str, int]]:
    """Some values of the names in its bounds: from across each one's range, and from among the totals."""

    def across(span: Range) -> list[int]:
        return [int(span[0] + (span[1] - span[0]) * step // _STEPS) for step in range(_STEPS + 1)]

    def worth_trying(name: str) -> list[int]:
        if name == TN:
            return sorted({*across(totals), 0, 1, 2, roll.tn or 0})
        low, high = ranges[name]
        return sorted({*across((low, high)), *(total for total in across(totals) if low <= total <= high)})

    used = sorted(set(formulas.names_in(*(band.up_to for band in roll.outcomes))))
    tries = {name: worth_trying(name) for name in used}
    leading = [name for name in (STAT, TN) if name in used]
    for case in product(*(tries[name] for name in leading)):
        for end in (0, -1) if len(used) > len(leading) else (0,):
            yield {name: tries[name][end] for name in used} | dict(zip(leading, case, strict=True))
    chance = random.Random(0)
    for _ in range(_MIXES if len(used) > len(leading) else 0):
        yield {name: chance.choice(tries[name]) for name in used}


def _totals_with(roll: DeclaredRoll, values: Mapping[str, int], ranges: Ranges) -> Range | None:
    """Where its dice have a name that its bounds have too, and keep one shape."""
    shared = (values.keys() & formulas.names_in(roll.dice)) - {TN}
    if not shared or roll.at_zero or formulas.sizing(roll.dice):
        return None
    pinned = {name: (values[name], values[name]) for name in shared}
    low, high = Reach({**ranges, **pinned}).of(formulas.floored(formulas.shape(roll.dice).expression))
    return math.floor(low), math.floor(high)


def _check_place(roll: DeclaredRoll, place: int) -> None:
    band, earlier, later = roll.outcomes[place], roll.outcomes[:place], roll.outcomes[place + 1 :]
    is_bound = bool(band.up_to) or band.looks_at_dice
    if is_bound and not later:
        raise Refusal("the last outcome takes every other result, so it has no up_to, faces, beats or matched.")
    if later and not is_bound:
        raise Refusal(f"it has no bound, so {later[0].name} can never be reached. Give it up_to, or put it last.")
    if names.same(band.name, ((other.name, other) for other in earlier)):
        raise Refusal("an earlier outcome has that name. Give each its own.")
    for other in earlier:
        if not other.up_to and _asks_no_more(other, band):
            raise Refusal(f"it can never be reached, since {other.name} comes first and fits whenever it would.")


def _asks_no_more(one: Band, other: Band) -> bool:
    """Of the dice."""
    faces = not one.faces or (other.faces and one.faces.of == other.faces.of and one.faces.count <= other.faces.count)
    return bool(faces) and (one.beats or 0) <= (other.beats or 0) and one.matched <= other.matched


def _check_dice_asked(roll: DeclaredRoll, band: Band, ranges: Ranges, opposed: int) -> None:
    if (needed := max(band.beats or 0, 2 * band.matched)) > opposed:
        raise Refusal(f'it can never be reached: the roll needs at least {needed} dice in against, such as "2d10".')
    if not band.faces:
        return
    if any(isinstance(node, Faced) for node in walk(formulas.shape(roll.dice).expression)):
        raise Refusal("faces looks only at numbered dice, and this roll has dice with their own faces.")
    if _most_showing(roll.dice, band.faces.of, ranges) < band.faces.count:
        raise Refusal(
            f"it can never be reached: {code(shortened(roll.dice, 60))} cannot show {band.faces.of} "
            f"on {band.faces.count} of its dice."
        )


def _most_showing(text: str, face: int, ranges: Ranges) -> float:
    """How many of its dice can show that face."""
    largest = formulas.parsed(text, {name: int(ranges[name][1]) for name in formulas.sizing(text)})
    showing = 0.0
    for node in walk(formulas.floored(largest.expression)):
        if isinstance(node, Dice) and face in node.faces:
            endless = node.modifiers and (node.modifiers.explode or node.modifiers.reroll)
            count = node.count if isinstance(node.count, int) else Reach(ranges).of(node.count)[1]
            showing += math.inf if endless else count
    return showing


def _check_totals(
    roll: DeclaredRoll, place: int, tried: Iterator[tuple[list[int | None], Range]], totals: Range
) -> None:
    band = roll.outcomes[place]
    before = [at for at, other in enumerate(roll.outcomes[:place]) if _asks_no_more(other, band)]
    is_in_order = False
    lowest, highest = totals
    for tops, (lowest, highest) in tried:
        own = tops[place]
        covered = max((other for at in before if (other := tops[at]) is not None), default=-math.inf)
        top = math.inf if own is None else own
        is_in_order |= covered < top
        if max(covered + 1, lowest) <= min(top, highest):
            return
    if not is_in_order:
        raise Refusal(
            "it can never be reached, since an earlier outcome takes all its totals. Each up_to must be higher."
        )
    if (lowest, highest) != totals:
        raise Refusal("it can never be reached: no throw of the dice gives such a total, whatever is on the sheet.")
    raise Refusal(
        f"it can never be reached, since the total runs from {minus(int(totals[0]))} to {minus(int(totals[1]))}"
        + (f", even with {MARGIN} in bonuses or penalties." if bands.takes_bonus(roll) else ".")
    )
