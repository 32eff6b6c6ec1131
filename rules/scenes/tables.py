"""Rolling on a random table."""

import re

from rules import dice
from rules.base.model import LONGEST_NAME
from rules.base.text import bold, shortened
from rules.content.packs import Row, Table
from rules.dice.notation.spellings import OTHER_D, fold
from rules.rolls import checks, modifiers
from rules.scenes import luck
from rules.scenes.protocol import Procedures
from rules.state.actors import Actor
from rules.state.world import World

REACTIONS = "reactions"
MOST_ROLLS_IN_A_ROW = 12
LONGEST_PROSE = 1000
_DICE = rf"(?:[0-9]{{1,3}}[d{OTHER_D}]|d)(?:[0-9]+|%)(?:(?:k[hl]?|d[hl])[0-9]+|!(?=[-+*]))?"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
# A formula in braces, or dice as prose has them. `Roll 1d6` and `a d20` ask for dice that are rolled later.
_IN_TEXT = re.compile(
    rf"\{{([^{{}}]+)\}}|(?<!\w)(?<!\ba )(?<!\bthe )(?<!\broll )(?<!\brolls )"
    rf"({_DICE}(?: ?[-+*x/] ?(?:{_DICE}|{_NUMBER}))*)(?![0-9])"
)


def roll(world: World, table: Table, bonus: str = "", subject: Actor | None = None) -> Row:
    """The row that comes up, with the dice in its words rolled."""
    made = luck.throw_dice(world, subject, table.notation, modifiers.typed(bonus))
    counts_as, row = table.row_for(made.total)
    row, workings = filled(world, row, subject)
    whose = f" for {subject.name}" if subject else ""
    world.card.say(f"{table.name}{whose}: {bold(row.name or row.text)}", row.text if row.name else "")
    total = f" = {made.total}" if bonus or made.dice != [made.total] else ""
    clamped = f", which counts as {counts_as}" if counts_as != made.total else ""
    world.card.say(checks.working(made) + total + clamped, workings)
    return row


def filled(world: World, row: Row, subject: Actor | None) -> tuple[Row, str]:
    """The row with numbers for the dice in its words, and their working."""
    # What its effects or its duration roll for themselves would otherwise get two different numbers.
    later = row.model_dump_json(include={"effects", "lasts"})
    rolled_later = [_formula(found) for found in _IN_TEXT.finditer(fold(later.replace("{", " ")))]
    results: list[tuple[dice.Formula, dice.Result]] = []

    def fill(text: str, reusable: list[tuple[dice.Formula, dice.Result]]) -> str:
        pieces, at = [], 0
        for found in _IN_TEXT.finditer(fold(text)):
            formula = _formula(found)
            if formula is None or formula in rolled_later or len(results) == MOST_ROLLS_IN_A_ROW:
                continue
            result = next((result for known, result in reusable if known == formula), None)
            if result is None:
                result = dice.evaluate(formula, world.dice)
                results.append((formula, result))
            pieces += [text[at : found.start()], str(result.total)]
            at = found.end()
        return "".join([*pieces, text[at:]])

    text = fill(row.text, [])
    name = row.name and fill(row.name, list(results))  # a name repeats its text's numbers
    workings = [world.log_dice("table", subject, result).detail for _, result in results if result.faces]
    fields = {"text": shortened(text, LONGEST_PROSE), "name": name and shortened(name, LONGEST_NAME)}
    return row.model_copy(update=fields), shortened(f"Rolled in it: {'; '.join(workings)}", 600) if workings else ""


def _formula(found: re.Match[str]) -> dice.Formula | None:
    """None for what cannot be rolled here, such as `{LVL}` or `1d0`, which stays as it is written."""
    try:
        return dice.formula(found[1] or found[2].replace("x", "*").replace(",", ""))
    except dice.DiceError:
        return None


def can_apply(world: World, row: Row) -> bool:
    """Effects are written as parts of abilities, so they need a system that has those."""
    return bool(row.effects or row.lasts) and Procedures.find(world) is not None
