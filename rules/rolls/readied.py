"""What a sheet says of the weapon that `/attack` would use now."""

from rules.base.text import bold, signed, small
from rules.rolls import modifiers
from rules.rolls.checks import Plan
from rules.rolls.modifiers import Stacking
from rules.state.rolls import Modifier


def lines(weapon: str, plan: Plan, damage: str, boosts: list[Modifier]) -> list[str]:
    """Against nobody in particular. Dice that are still to be rolled are named apart, since they may not count."""
    aim, extra = _flat(plan.modifiers, plan.stacking), _flat(boosts, plan.stacking)
    bonus = modifiers.added(extra)
    harm = f", {bold(damage + (f' {signed(bonus)}' if bonus else ''))} damage" if damage else ""
    named = [f"{signed(m.value)} {m.source}" for m in aim if m.applied and m.value and not m.on_tn]
    named += [f"{m.source}: {modifiers.size(m)}" for m in plan.modifiers if m.unrolled or (m.applied and m.dice)]
    if damage:
        named += [f"{modifiers.size(m)} damage from {m.source}" for m in extra if m.applied and m.value]
        named += [f"{m.source}: {m.formula} damage" for m in boosts if m.unrolled]
    return [f"⚔️ Readied: {bold(weapon)}", f"{bold(signed(modifiers.added(aim)))} to hit{harm}", small(", ".join(named))]


def _flat(candidates: list[Modifier], stacking: Stacking) -> list[Modifier]:
    flat = [modifier.model_copy() for modifier in candidates if not modifier.unrolled]
    modifiers.stack(flat, stacking)
    return flat
