"""Looking things up."""

from bot.play.core.context import Context
from bot.play.core.registry import anywhere, button, reads
from rules.base.card import Choice
from rules.lookup import answer


@button("rules")
@anywhere
@reads
def look_up(context: Context, topic: str) -> None:
    answer.look_up(context.world, context.active, topic)


def topics(context: Context) -> list[Choice]:
    return [Choice(answer.label(page), page.title) for page in answer.every_page(context.world, context.active)]
