"""Says in words how notation was read, since the same spelling means different things to different bots."""

from collections.abc import Iterable

from rules.dice.syntax import Chain, Dice, Faced, Group, Match, Modifiers, Number, Part, Select, walk

_COMPARISONS = {">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}", "=": "exactly {}"}
_EXPLOSIONS = {"repeat": "explode", "once": "explode once", "compound": "compound", "penetrate": "penetrate"}


def condition(comparison: str, number: object) -> str:
    return _COMPARISONS[comparison].format(number)


def reading(parts: Iterable[Part], notes: Iterable[str] = ()) -> str:
    phrases = list(notes)
    for part in parts:
        if part.repeats > 1:
            phrases.append(f"{part.repeats} separate rolls")
        divides = False
        for node in walk(part.expression):
            if isinstance(node, Dice) and (node.modifiers or node.die in ("dF", "d%")):
                phrases.append(_dice(node))
            elif isinstance(node, Faced):
                phrases.append(_faced(node))
            elif isinstance(node, Group):
                steps = [_select(select) for select in node.selects] or ["added up"]
                phrases.append(", ".join([f"a group of {len(node.operands)}", *steps]))
            elif isinstance(node, Chain):
                divides = divides or "/" in node.operators
            elif isinstance(node, Number):
                divides = divides or "." in node.spelling
        if divides:
            phrases.append("fractions kept, then the total rounded down")
        if test := part.test:
            target = test.target.spelling if isinstance(test.target, Number) else "its target"
            phrases.append(f"the total must be {condition(test.comparison, target)}")
    return "; ".join(dict.fromkeys(phrases))


def _dice(dice: Dice) -> str:
    name = f"{dice.count}{dice.die}" if isinstance(dice.count, int) else f"the {dice.die} pool"
    name += {"dF": " (Fudge dice: −1, 0 or +1)", "d%": " (1 to 100)"}.get(dice.die, "")
    return ", ".join([name, *(_steps(dice.modifiers) if dice.modifiers else ())])


def _faced(dice: Faced) -> str:
    kinds = {"numbers added" if isinstance(face, int) else "words counted": None for face in dice.faces}
    return ", ".join([f"{'a die' if dice.count == 1 else 'dice'} of {len(dice.faces)} given faces", *kinds])


def _steps(modifiers: Modifiers) -> Iterable[str]:
    if reroll := modifiers.reroll:
        yield f"reroll {_match(reroll.on)} {'every time' if reroll.repeats else 'once'}"
    if explode := modifiers.explode:
        note = " (each extra die counts 1 less)" if explode.style == "penetrate" else ""
        yield f"{_EXPLOSIONS[explode.style]} on {_match(explode.on)}{note}"
    if modifiers.at_least is not None:
        yield f"each die at least {modifiers.at_least}"
    if modifiers.at_most is not None:
        yield f"each die at most {modifiers.at_most}"
    yield from map(_select, modifiers.selects)
    if modifiers.success:
        yield f"count dice of {_match(modifiers.success)}"
    if modifiers.failure:
        yield f"take one off for each die of {_match(modifiers.failure)}"


def _match(match: Match) -> str:
    return condition(match.comparison, match.number)


def _select(select: Select) -> str:
    return f"{'keep' if select.keeps else 'drop'} {'highest' if select.highest else 'lowest'} {select.amount}"
