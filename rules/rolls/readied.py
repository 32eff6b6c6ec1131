"""What a sheet says of the weapon that `/attack` would use now."""

from rules.base.text import bold, signed, small
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.d20 import D20
from rules.rolls.modifiers import Stacking
from rules.state.rolls import Modifier


def lines(weapon: str, plan: Plan | None, damage: str, boosts: list[Modifier]) -> list[str]:
    """Against nobody in particular. Dice that are still to be rolled are named apart, since they may not count.

    There is no plan where the roll to hit is chosen only as the attack is made.
    """
    numbers, named = [], []
    if plan:
        aim = _flat(plan.modifiers, plan.stacking)
        dice = "" if isinstance(plan.mechanic, D20) else plan.mechanic.notation(aim, plan.stacking)
        numbers.append(f"{_with_bonus(dice, modifiers.added(aim))} to hit")
        named += [f"{signed(m.value)} {m.source}" for m in aim if m.applied and m.value and not m.on_tn]
        named += [f"{m.source}: {modifiers.size(m)}" for m in plan.modifiers if m.unrolled or (m.applied and m.dice)]
    if damage:
        extra = _flat(boosts, plan.stacking if plan else Stacking())
        numbers.append(f"{_with_bonus(damage, modifiers.added(extra))} damage")
        named += [f"{modifiers.size(m)} damage from {m.source}" for m in extra if m.applied and m.value]
        named += [f"{m.source}: {m.formula} damage" for m in boosts if m.unrolled]
    return list(filter(None, [f"⚔️ Readied: {bold(weapon)}", ", ".join(numbers), small(", ".join(named))]))


def _with_bonus(dice: str, bonus: int) -> str:
    return bold(f"{dice} {signed(bonus)}".lstrip() if bonus or not dice else dice)


def _flat(candidates: list[Modifier], stacking: Stacking) -> list[Modifier]:
    flat = [modifier.model_copy() for modifier in candidates if not modifier.unrolled]
    modifiers.stack(flat, stacking)
    return flat
