"""Ways to change a roll that a replay has taken the place of."""

from rules.actors import effects
from rules.dice.cup import Tape
from rules.rolls import d20
from rules.rolls.mechanic import roll_modifiers
from rules.rolls.together import asks
from rules.rolls.together.asks import Ask
from rules.state.actors import Actor
from rules.state.rolls import Modifier
from rules.state.scenes import Investigation
from rules.state.world import World
from rules.systems.intrigue.rolls import plans

MOST_TOPIC_BUTTONS = 5


def waiting(study: Investigation) -> list[Modifier]:
    """What would count if the subject were about its topic. The first question settles the roll."""
    if study.answered or study.unanswered:
        return []
    return [modifier for modifier in study.roll.modifiers if modifier.verdict == "waiting"]


def add_topic(world: World, study: Investigation, topic: str) -> None:
    """Count what waits on the topic, with the same dice."""
    made = study.roll
    joining = [modifier for modifier in waiting(study) if modifier.why == topic]
    for modifier in joining:
        modifier.verdict, modifier.why = "applied", ""
    made.topics.append(topic)
    thrown = [face for face, sides in zip(made.dice, made.sides, strict=True) if sides == 20]
    with world.rolling(Tape(faces={20: thrown})):
        d20.throw(world, made, plans.stacking(world))
        roll_modifiers(world, made)
    d20.recount(made, plans.stacking(world))
    effects.use_up(world, joining)
    logged = min(len(thrown), made.sides.count(20))
    world.log(made.model_copy(update={"dice": made.dice[logged:], "sides": made.sides[logged:]}))
    world.card.say("Edited, with the same dice.")


def withdraw_fixes(world: World, ask: Ask, actors: list[Actor]) -> None:
    for answer in filter(None, (ask.answers.get(actor.id) for actor in actors)):
        answer.fixable = False
        answer.offers = [offer for offer in answer.offers if offer.verb != "topic"]
    asks.draw(world, ask)
