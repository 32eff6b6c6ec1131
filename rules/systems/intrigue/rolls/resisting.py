"""Unwilling targets, and conditions that ride on a hit."""

from rules.actors import effects
from rules.base.text import bold
from rules.content import durations
from rules.content.parts import Form, OnHit
from rules.rolls import checks, d20, modifiers
from rules.state.actors import Actor
from rules.state.effects import DOSE, Effect
from rules.state.requests import Request
from rules.state.rolls import Modifier, Roll
from rules.state.world import World
from rules.systems.intrigue.rolls import plans
from rules.systems.intrigue.sheets import sheet as sheets


def standard_duration(level: int, diff: int) -> int:
    return max((level - diff) * durations.MINUTE, 1)


def beats(world: World, made: Roll, roller: Actor, target: Actor, request: Request, forms: list[Form]) -> bool:
    """Whether a roll made against one target would also succeed against this one."""
    theirs = modifiers.gather(target, plans.opposing(made.kind, forms, made.topics, roller))
    modifiers.stack(theirs, plans.stacking(world))
    outcome = d20.judge(made, plans.target_number(request, target) + modifiers.added(theirs))
    sure = made.kind == "attack" and effects.flagged(target, "helpless") is not None
    return outcome in ("success", "critical") or (sure and outcome != "fumble")


def plan(
    world: World, user: Actor, level: int, request: Request, target: Actor | None, *, magic: bool = False
) -> checks.Plan:
    """d20 + LVL against the target's number."""
    start = Modifier(source="LVL", value=level, group="base")
    return plans.d20(world, user, "resist", request, opponent=target, start=start, implied=("magic",) if magic else ())


def resist(
    world: World, user: Actor, level: int, request: Request, target: Actor | None, *, magic: bool = False
) -> Roll:
    return checks.roll_and_spend(world, plan(world, user, level, request, target, magic=magic))


def _riders(world: World, attacker: Actor, forms: list[Form]) -> list[tuple[Effect, OnHit]]:
    return [
        (effect, part)
        for effect, part in effects.parts(attacker, OnHit)
        if world.content.conditions.get(part.condition) and (not part.forms or set(part.forms) & set(forms))
    ]


def try_riders(
    world: World, attacker: Actor, victim: Actor | None, forms: list[Form], attack: Request | None = None
) -> dict[str, Roll]:
    """The resist rolls of a hit's conditions, by effect. Every d20 is rolled before the damage."""
    resisted = [effect for effect, part in _riders(world, attacker, forms) if part.resist]
    if not resisted:
        return {}
    request = Request(kind="use", diff=attack.diff, tn=attack.tn) if attack and not victim else Request(kind="use")
    return {effect.id: resist(world, attacker, effect.level, request, victim) for effect in resisted}


def on_hit(
    world: World,
    attacker: Actor,
    victim: Actor | None,
    forms: list[Form],
    tried: dict[str, Roll] | None = None,
    diff: int = 0,
) -> None:
    """`diff` is that of a victim whom the bot does not track."""
    if tried is None:
        tried = try_riders(world, attacker, victim, forms)
    for effect, part in _riders(world, attacker, forms):
        effects.use(world, attacker, effect)
        if made := tried.get(effect.id):
            verb = "takes hold" if made.succeeded else "is resisted"
            world.card.say(f"{effect.name} {verb}{checks.score(made)}, from {checks.working(made)}")
        if (victim and victim.down) or (made and not made.succeeded):
            continue
        rounds = standard_duration(effect.level, sheets.diff_of(victim) if victim else diff)
        given = effects.from_condition(world, world.content.conditions.find(part.condition), rounds, effect.level)
        given.source = attacker.id
        state = bold(effects.label(effects.add(world, victim, given) if victim else given))
        world.card.say(f"{victim.name if victim else 'The target'} is {state} from {effect.name}.")
    # A dose goes with the hit even where a higher bonus kept it from counting.
    for dose in [effect for effect in attacker.effects.values() if effect.role == DOSE]:
        effects.end(world, attacker, dose)
        world.card.note(f"{dose.name} is used up.")
