"""The roll on which an ability's use turns, for its odds."""

from rules.base.errors import Refusal
from rules.rolls.checks import Plan
from rules.state.actors import Actor
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.intrigue.abilities import refusals
from rules.systems.intrigue.abilities.casting import decide
from rules.systems.intrigue.rolls import resisting


def plan(world: World, user: Actor, request: Request) -> Plan:
    """Against the first target who resists."""
    casting = decide(world, user, request)
    spell = casting.spell
    unwilling = [target for target in casting.targets if not casting.is_willing(target)]
    if spell.mode.target != "foe" or not spell.mode.resist or casting.repeat or (casting.targets and not unwilling):
        raise Refusal(f"Nobody resists {casting.name}, so there are no odds of that. /rules says what it does.")
    planned = resisting.plan(world, user, spell.level, request, next(iter(unwilling), None), magic=spell.magic)
    too_strong = refusals.past_limit(spell) or refusals.too_strong(spell, unwilling[:1])
    if too_strong and (request.by_gm or not any(map(world.hides, unwilling))):  # which tells of a hidden Diff
        world.card.private |= any(map(world.hides, unwilling))
        planned.doomed = f"{casting.name} is not strong enough"
    return planned
