"""Looking things up."""

from contextlib import suppress
from copy import copy

from bot.play.core.context import Context
from bot.play.core.registry import anywhere, button, reads
from rules.base.card import Card, Choice
from rules.base.errors import Refusal
from rules.lookup import answer


@button("rules")
@anywhere
@reads
def look_up(context: Context, topic: str) -> None:
    world = context.world
    answer.look_up(world, context.active, topic)
    if world.by_gm and world.records.keys("pack"):
        context.card.private |= world.card != _for_players(context, topic)


def _for_players(context: Context, topic: str) -> Card | None:
    """A GM's answer is public only where a player would get the same."""
    world = copy(context.world)
    world.by_gm, world.card = False, Card()
    with suppress(Refusal):
        answer.look_up(world, context.active, topic)
        return world.card
    return None


def topics(context: Context) -> list[Choice]:
    return [Choice(answer.label(page), page.title) for page in answer.every_page(context.world, context.active)]
