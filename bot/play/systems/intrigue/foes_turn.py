"""The foes' turn, and breaking free of their hold."""

from bot.play.core.context import BY_GM, Context
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.fights.running import fight_here
from bot.play.rolls import acting, offers
from rules.base.errors import Refusal
from rules.state.requests import Request
from rules.systems.intrigue import foes_turn
from rules.systems.intrigue.rolls import actions


@button("break_free")
def break_free(context: Context, actor_id: str, hold_id: str) -> Result:
    world = context.world
    actor = context.control(world.present(actor_id))
    if hold_id not in actor.effects:
        raise Refusal(f"{actor.name} is free of that already.")
    if (fight := world.fight_of(actor)) and fight.seats[actor.id].done == fight.round:
        raise Refusal(f"{actor.name} has already acted this round, and breaking free takes an action. Try next round.")
    return acting.attempt(context, actor, Request(kind="check", what=actions.BREAK_FREE))


@button("defend")
def defend(context: Context, moment: str) -> Result | None:
    """All of one player's defenses. A GM who owes none rolls for everyone who is left."""
    # An undone defense is owed again even after the foes' turn has closed, so the whole round will do.
    world, fight = context.world, fight_here(context, moment, whole_round=True)
    owing = [world.present(id) for id in fight.owed]
    own = [victim for victim in owing if context.caller.user in victim.players]
    victims = own or (owing if context.is_gm else [])
    if not victims:
        raise Refusal("No attack is waiting on you. For one that the GM describes, use /defend.")
    if len(victims) == 1:
        return acting.attempt(context, victims[0], Request(kind="defense", opponents=list(fight.owed[victims[0].id])))
    for victim in victims:
        foes_turn.defend_owed(world, fight, victim)
    context.card.offers += offers.for_every_deed(world)
    if not own:
        context.card.footer.append(BY_GM)
    return None
