"""Plan a roll, roll it, and explain it."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache

from rules import dice
from rules.actors import effects, endings
from rules.base.card import Tone
from rules.base.card_parts import Told
from rules.base.text import bold, listed, signed
from rules.rolls import d20, modifiers, outcomes
from rules.rolls.mechanic import Mechanic, roll_modifiers
from rules.rolls.modifiers import Stacking
from rules.rolls.outcomes import READ_AS as READ_AS
from rules.rolls.outcomes import reading as reading
from rules.state.actors import Actor
from rules.state.rolls import Modifier, Result, Roll, RollKind
from rules.state.world import World

TONES: dict[Result | None, Tone] = {
    "success": "good",
    "critical": "great",
    "failure": "bad",
    "fumble": "dire",
    "major_failure": "dire",
    "tie": "plain",
    "partial": "mixed",
    None: "plain",
}
_VERBS: dict[Result | None, str] = {
    "success": "succeeds",
    "critical": "succeeds with a natural 20",
    "failure": "fails",
    "fumble": "fails with a natural 1",
    "major_failure": "suffers a Major Failure",
    "tie": "ties",
    "partial": "partly succeeds",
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
    sure: str = ""  # why the target number does not matter; the d20 then only looks for a 1 or a 20
    mechanic: Mechanic = field(default_factory=cache(d20.D20))
    implied: list[str] = field(default_factory=list)  # further topics, which go without saying
    unread: bool = False  # it was described, and no topic was recognised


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
        topics=list(dict.fromkeys([*plan.topics, *plan.implied])),
        implied=[topic for topic in plan.implied if topic not in plan.topics],
        unread=plan.unread,
    )
    if plan.doomed:
        made.outcome, made.detail = "failure", f"No roll: {plan.doomed}"
        return world.log(made)
    made.modifiers = plan.modifiers
    if plan.fixed is None:
        plan.mechanic.throw(world, made, plan.stacking)
    else:
        made.base, made.detail = plan.fixed, str(plan.fixed)
        roll_modifiers(world, made)
    plan.mechanic.judge(made, plan.stacking)
    if plan.sure:
        made.outcome = "success" if made.outcome == "failure" else made.outcome
        world.card.note(plan.sure)
    return world.log(made)


def sure_chance(plan: Plan) -> Fraction:
    """Of a sure roll: that the die which is kept shows no 1."""
    extra = modifiers.extra_dice(plan.modifiers, plan.stacking)
    return 1 - Fraction(1, 20) ** (1 + extra) if extra >= 0 else Fraction(19, 20) ** (1 - extra)


def roll_and_spend(world: World, plan: Plan) -> Roll:
    """Roll it, log it, and use up the one-shots that counted."""
    made = roll(world, plan)
    effects.use_up(world, made.modifiers)
    endings.after_roll(world, plan.actor, made.kind)
    return made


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
    d20.recount(made, stacking)
    return made


def score(made: Roll) -> str:
    """`: 19 against 14`, less whatever players may not see."""
    return f": {bold(made.total)}{outcomes.against(made)}" if outcomes.is_scored(made) else ""


def headline(made: Roll, about: str = "") -> str:
    return _caption(made, about) + score(made)


def _caption(made: Roll, about: str) -> str:
    verb = f"rolls {made.band}" if made.band else _VERBS[made.outcome]
    return f"{bold(made.character)} {verb}{f' ({about})' if about else ''}"


def working(made: Roll) -> str:
    return made.detail + modifiers.terms(made.modifiers)


def explain(made: Roll, *, thrown: bool = False, read: bool = True) -> list[str]:
    """The sum, with every modifier named, and every one that did not count.

    `thrown`: as if it had dice. `read`: with how its words were read.
    """
    if made.veiled:
        return []
    counted = [modifier for modifier in made.modifiers if modifier.verdict in ("applied", "beaten")]
    lines = [working(made), *modifiers.shaping(made.modifiers)]
    if edges := [modifier for modifier in counted if modifier.dice]:
        lines.append(_kept(made, edges, thrown=thrown))
    if moved := [f"{signed(m.value)} {m.source}" for m in counted if m.applied and m.on_tn and m.value]:
        lines.append(f"Target number {', '.join(moved)}")
    lines.append(modifiers.left_out(made.modifiers))
    lines.append(reading(made) if read else "")
    lines += [modifier.why for modifier in counted if modifier.applied and modifier.group == "base"]
    return list(filter(None, lines))


def _kept(made: Roll, edges: list[Modifier], *, thrown: bool) -> str:
    """Which of several dice or throws counts, and why."""
    high, low = ([m.source for m in edges if m.dice * way > 0] for way in (1, -1))
    edge = sum(modifier.dice for modifier in edges)
    if made.rethrown and edge:
        return f"{'Better' if edge > 0 else 'Worse'} throw kept: {listed(high if edge > 0 else low)}"
    if high and low:
        return f"{listed(high)} and {listed(low)} cancel out"
    return f"{'Highest' if high else 'Lowest'} die kept: {listed(high or low)}" if made.dice or thrown else ""


def tell(world: World, made: Roll, about: str = "", why_tn: str = "", *, besides: str = "") -> None:
    """`why_tn`: where the target number comes from, in a word or two.

    `besides`: what `about` adds to the request's own words, which is all that an answer to a call need say.
    """
    announce(world, made, _caption(made, about), why_tn=why_tn, bare=_caption(made, besides))
    if made.band and world.card.outcome:  # the heading names it
        world.card.outcome = replace(world.card.outcome, caption=f"{bold(made.character)}: {about}")


def announce(
    world: World,
    made: Roll,
    caption: str,
    word: str = "",
    tone: Tone | None = None,
    *,
    logged: bool = True,
    why_tn: str = "",
    bare: str = "",
) -> None:
    """Say who did what, the score and the sum. A card's only roll heads it, with `word` for how it came out."""
    card, start = world.card, len(world.card.lines)
    (card.say_and_log if logged else card.say)(caption + score(made))
    card.say(*explain(made))
    if made.kind != "attack":  # which never answers a call
        card.told = as_told(made, start, len(card.lines), caption, bare or caption)
    card.tone, card.outcome = tone or TONES[made.outcome], None
    if not start:
        outcomes.lead(world, made, caption, word, why_tn)


def as_told(made: Roll, start: int = 0, stop: int = 0, caption: str = "", bare: str = "") -> Told:
    plain_caption, total = _caption(made, ""), score(made)
    full, short = ((one or plain_caption) + total for one in (caption, bare))
    return Told(start, stop, full, short, explain(made, read=False), reading(made))
