"""What effects do by themselves as turns and minutes go by."""

from rules import amounts, checks, dice, effects, health
from rules.parts import Tick
from rules.requests import Request
from rules.state.actors import Actor
from rules.state.effects import Effect
from rules.systems.intrigue import blows, plans
from rules.text import bold, counted
from rules.world import World

MOST_AT_ONCE = 120


def tick(world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
    keeps_turn = True
    for part in effect.parts:
        if not isinstance(part, Tick):
            continue
        span = 1 if rounds is None else min(rounds, effect.rounds or rounds)
        times = (effect.age + span) // part.every - effect.age // part.every
        if not times or bearer.dead:
            continue
        if part.heal:
            _heal(world, bearer, effect, part.heal, min(times, MOST_AT_ONCE))
        if bearer.down:
            continue
        if part.damage and (rounds is None or part.save):
            _harm(world, bearer, effect, part, min(times, MOST_AT_ONCE))
        elif part.damage:  # outside a fight there are no turns to count
            world.card.news.append(f"{bearer.name} was {effect.name} meanwhile: the GM decides what that cost.")
        if rounds is None and part.remind:
            world.card.news.append(f"{bearer.name} is {effect.name}. {part.remind}")
        if rounds is None and part.lose_turn_on:
            made = world.log_dice("table", bearer, dice.evaluate(dice.formula("1d20"), world.dice))
            keeps_turn = made.total < part.lose_turn_on
            fate = "keeps the turn" if keeps_turn else bold("loses the turn")
            world.card.news.append(f"{bearer.name} is {effect.name}, rolls {made.total}, and {fate}.")
    return keeps_turn


def _heal(world: World, bearer: Actor, effect: Effect, amount: str, times: int) -> None:
    if gained := health.heal(bearer, sum(amounts.work_out(amount, world.dice, effect.values) for _ in range(times))):
        world.card.news.append(f"{effect.name} heals {bold(gained)}. {health.report(world, bearer)}")


def _harm(world: World, bearer: Actor, effect: Effect, part: Tick, times: int) -> None:
    formula, dealt, totals, detail = amounts.settled(part.damage or "0", effect.values), 0, [], ""
    for _ in range(times):
        if bearer.down:
            break
        if part.save:
            plan = plans.d20(world, bearer, "save", Request(kind="save", what=effect.name, diff=effect.diff))
            plan.hidden_tn = world.game.settings.foe_stats == "hidden"
            made = checks.roll(world, plan)
            effects.use_up(world, made.modifiers)
            totals.append("failed" if not made.succeeded else "made")
            detail = "" if made.veiled or times > 1 else f"{made.total} = {checks.working(made)}"
            if made.succeeded:
                continue
        result = dice.evaluate(dice.formula(formula), world.dice)
        if result.faces:
            world.log_dice("damage", bearer, result).total = max(result.total, 0)
            detail = detail or result.detail
        dealt += blows.deal(world, None, bearer, result.total, [part.type or ""]).dealt
    saves = f", failing {totals.count('failed')} of {counted(len(totals), 'save')}," if totals else ""
    world.card.news.append(
        f"{bearer.name} is {effect.name}{saves} and takes {bold(f'{dealt} damage')}{f': {detail}' if detail else ''}. "
        + health.report(world, bearer)
    )
