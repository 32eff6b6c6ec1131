"""The buttons that change an action's rolls: Fix, and one for each topic that an effect waits on."""

from rules.base import names
from rules.base.card import Offer
from rules.rolls import modifiers
from rules.rolls.protocol import Rolls
from rules.state.rolls import Modifier
from rules.state.trace import Deed
from rules.state.world import World

MOST_TOPIC_BUTTONS = 6  # one for each ability score
MOST_FIXES = 10


def for_every_deed(world: World) -> list[Offer]:
    """A flat bonus has nothing to fix, and a hidden foe's buttons would name its modifiers."""
    deeds = {deed.request.actor: deed for deed in world.deeds if not any(roll.veiled for roll in deed.rolls)}
    named = [(deed, actor.name) for id, deed in deeds.items() if (actor := world.actor(id))][:MOST_FIXES]
    if not named[1:]:
        return [offer for deed, _ in named for offer in (*topics(world, deed), fix(world, deed))]
    fixes = [fix(world, deed, f"Fix {name}") for deed, name in named]
    return fixes + [offer for deed, name in named for offer in topics(world, deed, f"{name}: ")][:MOST_TOPIC_BUTTONS]


def for_moves(world: World) -> list[Offer]:
    """As `for_every_deed`, with a Fix for each attack that a foe rolled, which only the GM can press."""
    by_foes = [deed for deed in world.deeds if deed.request.kind == "attack"][:MOST_FIXES]
    aimed = [fix(world, deed, f"Fix attack on {world.present(deed.request.opponents[0]).name}") for deed in by_foes]
    own = {offer.args for offer in aimed}
    return [offer for offer in for_every_deed(world) if offer.args not in own] + aimed


def fix(world: World, deed: Deed, label: str = "Fix") -> Offer:
    return Offer(label, "fix", (world.action, deed.slot))


def topics(world: World, deed: Deed, whose: str = "") -> list[Offer]:
    """A topic brings in all that waits on it, so its button names them all."""
    waiting = [m for roll in deed.rolls if not roll.veiled for m in roll.modifiers if m.verdict == "waiting"]
    labels: dict[str, str] = {}
    for topic in dict.fromkeys(modifier.why for modifier in waiting):
        brings = [m for m in waiting if names.fold(topic) in map(names.fold, m.topics or [m.why])]
        brings += _new_base(world, deed, topic)
        labels.setdefault(", ".join(dict.fromkeys(_named(modifier, topic) for modifier in brings)), topic)
    offers = [Offer(f"{whose}{label}?", "topic", (world.action, topic, deed.slot)) for label, topic in labels.items()]
    return offers[:MOST_TOPIC_BUTTONS]


def _new_base(world: World, deed: Deed, topic: str) -> list[Modifier]:
    """What a check starts from can depend on its topic."""
    made = next((roll for roll in deed.rolls if roll.kind == "check"), None)
    if made is None:
        return []
    request = deed.request.model_copy(update={"topics": [*deed.request.topics, topic]})
    planned = Rolls.of(world).plan(world, world.present(request.actor), request)
    counted = {modifier.id for modifier in made.modifiers if modifier.applied}
    return [m for m in planned.modifiers if m.group == "base" and m.applied and m.id not in counted]


def _named(modifier: Modifier, topic: str) -> str:
    sized = modifier.value or modifier.formula or modifier.group == "base"
    return f"{modifier.source} {modifiers.size(modifier) if sized else f'({topic})'}"
