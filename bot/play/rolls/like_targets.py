"""A target's name that fits several, as `goblin` does Goblin 1 and Goblin 2, put as a choice."""

import re

from bot.play.core.context import Context
from rules.base import names
from rules.base.card import Choice
from rules.state.actors import Actor
from rules.state.requests import Request, Undecided

_MOST_CHOICES = 25
_LONGEST_VALUE = 100  # of a choice


def question(context: Context, actor: Actor, request: Request, several: names.Ambiguous) -> Undecided | None:
    """Each choice holds all the targets, with that one spelled out. None if there is nothing to offer."""
    entry = rf"(?:^|[,;&]| and )\s*({re.escape(several.typed)})\s*(?:$|[,;&=]| and )"
    found = re.search(entry, request.targets, re.IGNORECASE)
    if not found or request.ask:  # the GM says whom a call is against
        return None
    before, after = request.targets[: found.start(1)], request.targets[found.end(1) :]
    offered = [one.name for one in _likely(context, actor, request, several.meant)]
    choices = [Choice(name, f"{before}{name}{after}") for name in offered[:_MOST_CHOICES]]
    if not choices or any(len(choice.value) > _LONGEST_VALUE for choice in choices):
        return None
    asking = names.Ambiguous(several.typed, offered, "Which one?")
    return Undecided(str(asking), "targets", choices)


def _likely(context: Context, actor: Actor, request: Request, meant: list[str]) -> list[Actor]:
    """Of those whom the caller knows, the ones in the actor's fight, if any is."""
    world = context.world
    fitting = [world.present(one.id) for one in world.listed if one.name in meant and context.knows_of(one)]
    if request.kind == "attack":
        fitting = [one for one in fitting if one is not actor and not one.down]
    fight = world.fight_of(actor)
    return [one for one in fitting if fight and one.id in fight.seats] or fitting
