"""Unwilling targets, and conditions that ride on a hit."""

from rules.actors import effects
from rules.base.text import bold
from rules.content import durations
from rules.content.parts import Form, OnHit
from rules.rolls import checks, d20, modifiers
from rules.state.actors import Actor
from rules.state.effects import Effect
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
    return outcome in ("success", "critical") or (made.kind == "attack" and bool(effects.flagged(target, "helpless")))


def resist(
    world: World, user: Actor, level: int, request: Request, target: Actor | None, *, magic: bool = False
) -> Roll:
    """d20 + LVL against the target's number."""
    start = Modifier(source="LVL", value=level, group="base")
    plan = plans.d20(world, user, "resist", request, opponent=target, start=start, implied=("magic",) if magic else ())
    return checks.roll_and_spend(world, plan)


def _riders(world: World, attacker: Actor, forms: list[Form]) -> list[tuple[Effect, OnHit]]:
    return [
        (effect, part)
        for effect, part in effects.parts(attacker, OnHit)
        if world.content.conditions.get(part.condition) and (not part.forms or set(part.forms) & set(forms))
    ]


def try_riders(world: World, attacker: Actor, victim: Actor, forms: list[Form]) -> dict[str, Roll]:
    """The resist rolls of a hit's conditions, by effect. Every d20 is rolled before the damage."""
    return {
        effect.id: resist(world, attacker, effect.level, Request(kind="use"), victim)
        for effect, part in _riders(world, attacker, forms)
        if part.resist
    }


def on_hit(
    world: World, attacker: Actor, victim: Actor, forms: list[Form], tried: dict[str, Roll] | None = None
) -> None:
    if tried is None:
        tried = try_riders(world, attacker, victim, forms)
    for effect, part in _riders(world, attacker, forms):
        effects.use(world, attacker, effect)
        if made := tried.get(effect.id):
            verb = "takes hold" if made.succeeded else "is resisted"
            world.card.say(f"{effect.name} {verb}{checks.score(made)}, from {checks.working(made)}")
        if victim.down or (made and not made.succeeded):
            continue
        condition = world.content.conditions.find(part.condition)
        given = effects.from_condition(
            world, condition, standard_duration(effect.level, sheets.diff_of(victim)), effect.level
        )
        given.source = attacker.id
        world.card.say(f"{victim.name} is {bold(effects.label(effects.add(world, victim, given)))} from {effect.name}.")
