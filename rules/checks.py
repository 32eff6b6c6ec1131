"""Plan a d20 roll, roll it, and explain it."""

from dataclasses import dataclass, field

from rules import dice, effects, modifiers
from rules.card import Tone
from rules.modifiers import Stacking
from rules.state.actors import Actor
from rules.state.rolls import Modifier, Result, Roll, RollKind
from rules.text import bold, listed, signed, strike
from rules.world import World

READ_AS = "Read as: "
TONES: dict[Result | None, Tone] = {
    "success": "good",
    "critical": "great",
    "failure": "bad",
    "fumble": "dire",
    "major_failure": "dire",
    "tie": "plain",
    None: "plain",
}
_VERBS: dict[Result | None, str] = {
    "success": "succeeds",
    "critical": "succeeds with a natural 20",
    "failure": "fails",
    "fumble": "fails with a natural 1",
    "major_failure": "suffers a Major Failure",
    "tie": "ties",
    None: "rolls",
}


@dataclass
class Plan:
    """Everything about a roll but its dice. The card, Fix and the odds all come from this."""

    kind: RollKind
    actor: Actor
    modifiers: list[Modifier]
    stacking: Stacking
    tn: int | None = None
    hidden_tn: bool = False
    veiled: bool = False
    naturals: bool = False
    topics: list[str] = field(default_factory=list)  # as read from the player's words
    fixed: int | None = None  # counts in place of the d20, as in Take 10
    doomed: str = ""  # the condition that makes it fail with no roll
    sure: str = ""  # why it cannot miss; the d20 then only looks for a 20


def roll(world: World, plan: Plan) -> Roll:
    """Roll and log it. The caller uses up the one-shots that counted."""
    made = Roll(
        kind=plan.kind,
        character=plan.actor.name,
        base_tn=plan.tn,
        tn=plan.tn,
        hidden_tn=plan.hidden_tn,
        veiled=plan.veiled,
        naturals=plan.naturals,
        topics=plan.topics,
    )
    if plan.doomed:
        made.outcome, made.detail = "failure", f"No roll: {plan.doomed}"
        return world.log(made)
    made.modifiers = plan.modifiers
    if plan.fixed is None:
        throw(world, made, plan.stacking)
    else:
        made.base, made.detail = plan.fixed, str(plan.fixed)
    roll_modifiers(world, made)
    recount(made, plan.stacking)
    if plan.sure:
        made.outcome = "critical" if made.natural == 20 else "success"
        world.card.note(plan.sure)
    return world.log(made)


def roll_and_spend(world: World, plan: Plan) -> Roll:
    """Roll it, log it, and use up the one-shots that counted."""
    made = roll(world, plan)
    effects.use_up(world, made.modifiers)
    return made


def throw(world: World, made: Roll, stacking: Stacking) -> None:
    extra = modifiers.extra_dice(made.modifiers, stacking)
    faces = world.dice.draw(1 + abs(extra), 20)
    made.dice, made.sides = faces, [20] * len(faces)
    made.base = made.natural = min(faces) if extra < 0 else max(faces)
    kept = faces.index(made.natural)
    shown = ", ".join(str(face) if place == kept else strike(face) for place, face in enumerate(faces))
    made.detail = f"{len(faces) if extra else ''}d20 ({shown})"


def roll_modifiers(world: World, made: Roll, *, maximize: bool = False) -> None:
    """Roll the dice of modifiers such as +1d4."""
    for modifier in made.modifiers:
        if modifier.unrolled:
            result = dice.evaluate(dice.formula(modifier.formula), world.dice, maximize=maximize)
            modifier.value = result.total
            made.dice, made.sides = [*made.dice, *result.faces], [*made.sides, *result.sides]


def recount(made: Roll, stacking: Stacking) -> None:
    """Stack the modifiers, and judge the total."""
    modifiers.stack(made.modifiers, stacking)
    made.total = made.base + modifiers.added(made.modifiers)
    if made.kind == "damage":
        made.total = max(made.total, 0)
    if made.base_tn is not None:
        made.tn = made.base_tn + modifiers.added(made.modifiers, on_tn=True)
    made.outcome = judge(made, made.tn)


def judge(made: Roll, tn: int | None) -> Result | None:
    if made.naturals and made.natural in (1, 20):
        return "critical" if made.natural == 20 else "fumble"
    return None if tn is None else "success" if made.total >= tn else "failure"


def roll_damage(
    world: World,
    actor: Actor | None,
    formula: str,
    boosts: list[Modifier],
    stacking: Stacking,
    *,
    maximize: bool = False,
) -> Roll:
    """Not yet logged."""
    result = dice.evaluate(dice.formula(formula), world.dice, maximize=maximize)
    made = Roll(kind="damage", character=actor.name if actor else None, modifiers=boosts)
    made.dice, made.sides, made.base, made.detail = result.faces, result.sides, result.total, result.detail
    roll_modifiers(world, made, maximize=maximize)
    recount(made, stacking)
    return made


def score(made: Roll) -> str:
    """`: 19 against 14`, less whatever players may not see."""
    if made.veiled or (made.natural is None and not made.base):
        return ""
    against = "" if made.tn is None or made.hidden_tn else f" against {made.tn}"
    return f": {bold(made.total)}{against}"


def headline(made: Roll, about: str = "") -> str:
    return f"{bold(made.character)} {_VERBS[made.outcome]}{f' ({about})' if about else ''}{score(made)}"


def working(made: Roll) -> str:
    return made.detail + modifiers.terms(made.modifiers)


def explain(made: Roll) -> list[str]:
    """The sum, with every modifier named, and every one that did not count."""
    if made.veiled:
        return []
    counted = [modifier for modifier in made.modifiers if modifier.verdict in ("applied", "beaten")]
    high, low = ([m.source for m in counted if m.dice * way > 0] for way in (1, -1))
    lines = [working(made)]
    if high and low:
        lines.append(f"{listed(high)} and {listed(low)} cancel out")
    elif (high or low) and made.dice:
        lines.append(f"{'Highest' if high else 'Lowest'} die kept: {listed(high or low)}")
    if moved := [f"{signed(m.value)} {m.source}" for m in counted if m.applied and m.on_tn and m.value]:
        lines.append(f"Target number {', '.join(moved)}")
    lines.append(modifiers.left_out(made.modifiers))
    if made.topics:
        lines.append(READ_AS + ", ".join(made.topics))
    return [line for line in lines if line]


def tell(world: World, made: Roll, about: str = "") -> None:
    world.card.say(headline(made, about), *explain(made))
    world.card.tone = TONES[made.outcome]
