"""Action rolls, and breaking free."""

from rules.actors import effects, riders, trackers
from rules.base.card import Choice
from rules.base.errors import Refusal
from rules.base.text import bold
from rules.content.parts import Modify
from rules.content.vocabulary.topics import Vocabulary
from rules.rolls import checks
from rules.rolls.checks import Plan
from rules.state.actors import Actor, Npc
from rules.state.effects import Effect
from rules.state.requests import Request
from rules.state.world import World
from rules.systems.intrigue.rolls import damage, plans, reactions

BREAK_FREE = "break free"
_TOPIC_LABELS = {"charm": "charm / mind control"}  # and not being charming
_ESCAPING = Vocabulary(
    (phrase, BREAK_FREE) for phrase in (BREAK_FREE, "break out", "break loose", "get free", "escape")
)


def hold_on(actor: Actor, request: Request) -> Effect | None:
    """What a check is trying to break free of, if that is what it is for."""
    return effects.flagged(actor, "held") if request.what and _ESCAPING.read(request.what) else None


def opponent(world: World, request: Request) -> Actor | None:
    against = world.find(request.targets) if request.targets else None
    if against and not isinstance(against, Npc):
        raise Refusal(f"{against.name} is a character. Use /contest to roll against them.")
    return against


def plan(world: World, actor: Actor, request: Request) -> Plan:
    against, hold = opponent(world, request), hold_on(actor, request)
    if not hold or against or request.tn or request.diff is not None:
        return plans.d20(world, actor, "check", request, opponent=against)
    if hold.escape is not None:
        planned = plans.d20(world, actor, "save", request.model_copy(update={"tn": str(hold.escape)}))
        planned.doomed = ""
        return planned
    if holder := world.actor(hold.source):
        return plans.d20(world, actor, "check", request, opponent=holder)
    return plans.d20(world, actor, "check", request.model_copy(update={"diff": hold.level or None}))


def check(world: World, actor: Actor, request: Request) -> None:
    hold, against = hold_on(actor, request), opponent(world, request)
    made = checks.roll_and_spend(world, plan(world, actor, request))
    whom = f"against {against.name}" if against else ""
    about = ", ".join(filter(None, [request.what, whom]))
    checks.tell(world, made, about, "" if hold else plans.why_tn(request, against), besides=whom)
    plans.remind(world, actor, made.topics)
    if made.outcome in ("critical", "fumble"):
        world.card.note("An exceptional success." if made.succeeded else "The failure brings a complication.")
    if made.succeeded:
        riders.land(world, request.rider, against)
    if hold and made.succeeded:
        effects.end(world, actor, hold)
        world.card.say(f"{actor.name} is no longer {bold(hold.name)}.")
    elif not hold and not made.succeeded:
        attempt = damage.aimed(world, against, None, [], [])
        attempt.roller, attempt.roll = actor.id, made
        attempt.rider = request.rider
        attempt.round = fight.round if (fight := world.fight_of(actor)) else 0
        reactions.offer(world, actor, [attempt])


def topic_choices(world: World, actor: Actor | None) -> list[Choice]:
    """For `what`: the topics, and after them the everyday words for each."""
    choices = [Choice(BREAK_FREE, BREAK_FREE)] if actor and effects.flagged(actor, "held") else []
    everyday = []
    for topic, brings in relevant_topics(world, actor).items():
        label = _TOPIC_LABELS.get(topic, topic) + (f" ({brings})" if brings else "")
        choices.append(Choice(label, topic))
        if entry := world.content.topics.get(topic):
            everyday += [Choice(f"{alias} → {label}", alias) for alias in entry.aliases]
    return choices + everyday


def relevant_topics(world: World, actor: Actor | None) -> dict[str, str]:
    """Every topic, with what it would bring to this character's roll. Those that bring something come first."""
    found: dict[str, list[str]] = {topic: [] for topic in world.content.topics.names()}
    if actor and not world.hides(actor):
        for effect in [*effects.active(actor), *trackers.penalties(world, actor)]:
            for part in effect.parts:
                if isinstance(part, Modify) and part.on != ["reduction"]:
                    for topic in part.topics:
                        found.setdefault(topic, []).append(f"{effects.size(part, effect.values)} {effect.name}")
    return {topic: ", ".join(found[topic]) for topic in sorted(found, key=lambda topic: not found[topic])}
