"""What effects do by themselves as turns and minutes go by."""

from rules import dice
from rules.actors import effects, health
from rules.base.text import bold
from rules.content import amounts
from rules.content.parts import Tick
from rules.rolls import checks
from rules.state.actors import Actor
from rules.state.effects import Effect
from rules.state.requests import Request
from rules.state.rolls import Roll
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, plans

MOST_AT_ONCE = 120


def tick(world: World, bearer: Actor, effect: Effect, rounds: int | None) -> bool:
    """At the start of a turn or, given `rounds`, over that much story time. False: the turn is lost."""
    in_turn = rounds is None
    span = 1 if rounds is None else min(rounds, effect.rounds or rounds)
    keeps_turn = True
    for part in effect.parts:
        if not isinstance(part, Tick) or bearer.dead:
            continue
        times = min((effect.age + span) // part.every - effect.age // part.every, MOST_AT_ONCE)
        if times and part.heal:
            _heal(world, bearer, effect, part.heal, times)
        if not times or bearer.down:
            continue
        if part.damage and (in_turn or part.save):
            _harm(world, bearer, effect, part, times)
        elif part.damage:  # outside a fight there are no turns to count
            world.card.news.append(f"{bearer.name} was {effect.name} meanwhile: the GM decides what that cost.")
        if in_turn and part.lose_turn_on and not effects.flagged(bearer, "helpless"):
            keeps_turn &= _keeps_turn(world, bearer, effect, part.lose_turn_on)
    return keeps_turn


def _keeps_turn(world: World, bearer: Actor, effect: Effect, lost_from: int) -> bool:
    face = world.log_dice("table", bearer, dice.evaluate(dice.formula("1d20"), world.dice)).total
    fate = "keeps the turn" if face < lost_from else bold("loses the turn")
    world.card.news.append(f"{bearer.name} is {effect.name}, rolls {face}, and {fate}.")
    return face < lost_from


def _heal(world: World, bearer: Actor, effect: Effect, amount: str, times: int) -> None:
    if gained := health.heal(bearer, sum(amounts.work_out(amount, world.dice, effect.values) for _ in range(times))):
        world.card.news.append(f"{effect.name} heals {bold(gained)}. {health.report(world, bearer)}")


def _harm(world: World, bearer: Actor, effect: Effect, part: Tick, times: int) -> None:
    formula = dice.formula(amounts.settled(part.damage or "0", effect.values))
    saves: list[Roll] = []
    dealt, working = 0, ""
    for _ in range(times):
        if bearer.down:
            break
        if part.save:
            saves.append(_save(world, bearer, effect))
            if saves[-1].succeeded:
                continue
        result = dice.evaluate(formula, world.dice)
        if result.faces:
            world.log_dice("damage", bearer, result).total = max(result.total, 0)
            working = f": {result.detail}" if times == 1 else ""
        doubled = part.save and saves[-1].outcome == "fumble"
        dealt += damage.deal(world, None, bearer, result.total * (2 if doubled else 1), [part.type or ""]).dealt
    if dealt:
        world.report("lingered", bearer, what=effect.name)
    harm = bold(f"{dealt} damage") + working
    world.card.news.append(
        f"{bearer.name} is {effect.name}{_how_saves_went(saves)} and takes {harm}. {health.report(world, bearer)}"
    )


def _save(world: World, bearer: Actor, effect: Effect) -> Roll:
    plan = plans.d20(world, bearer, "save", Request(kind="save", what=effect.name, diff=effect.diff))
    plan.hidden_tn = world.hides(world.actor(effect.source))
    return checks.roll_and_spend(world, plan)


def _how_saves_went(saves: list[Roll]) -> str:
    if not saves:
        return ""
    if saves[1:]:
        return f", fails {sum(not made.succeeded for made in saves)} of {len(saves)} saves,"
    made = saves[0]
    sums = f" ({made.total} = {checks.working(made)})" if made.natural and not made.veiled else ""
    return f", {'makes' if made.succeeded else 'fails'} the save{sums},"
