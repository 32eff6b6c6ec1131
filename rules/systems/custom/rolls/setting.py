"""A declared roll once its stat, bonuses and target number are known: what is thrown, and what the total must be."""

import re
from dataclasses import dataclass

from rules.base.errors import Refusal, within
from rules.content.declared import DeclaredRoll
from rules.dice.detail import minus
from rules.dice.syntax import Node
from rules.rolls import modifiers
from rules.state.rolls import Modifier
from rules.systems.custom import formulas
from rules.systems.custom.formulas import BASE, BONUS, STAT, TN, Values
from rules.systems.custom.rolls import bands


@dataclass(frozen=True)
class Setting:
    roll: DeclaredRoll
    values: Values
    at_zero: bool
    tree: Node  # without what is merely added
    added: int
    limits: list[int | None]

    @property
    def notation(self) -> str:
        text = (self.at_zero and self.roll.at_zero) or self.roll.dice
        if added := bands.added_name(self.roll):
            text = re.sub(rf" ?\+ ?{added}\b|^{added} ?(?:\+ ?|(?=-))", "", text, flags=re.IGNORECASE)
        return formulas.settled(text, self.values) + (f" against {self.roll.against}" if self.roll.against else "")


def setting_of(roll: DeclaredRoll, sheet: Values, stacked: list[Modifier], tn: int | None) -> Setting:
    counted = [modifier for modifier in stacked if modifier.applied]
    base = sum(modifier.value for modifier in counted if modifier.group == "base")
    whole = sum(modifier.value for modifier in counted)
    values = {**sheet, STAT: whole, BASE: base, BONUS: whole - base} | ({} if tn is None else {TN: tn})
    if TN not in values and TN in formulas.names_in(roll.dice, roll.at_zero):
        raise Refusal(f"The dice of {roll.name} need a target number. Give one with the tn option.")
    at_zero = bool(roll.at_zero) and whole <= 0
    with within(f"{roll.name} cannot be rolled with a stat of {minus(base)}"):
        tree = formulas.parsed((at_zero and roll.at_zero) or roll.dice, values).expression
    if added := bands.added_name(roll):
        tree = formulas.without_term(tree, added) or tree
    return Setting(roll, values, at_zero, formulas.floored(tree), modifiers.added(counted), bands.limits(roll, values))
