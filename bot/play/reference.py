"""Looking things up."""

from bot.play.marks import anywhere, button, reads
from bot.play.sitting import Sitting
from rules import benchmarks
from rules.card import Choice
from rules.lookup import answer


@button("rules")
@anywhere
@reads
def look_up(sitting: Sitting, topic: str) -> None:
    answer.look_up(sitting.world, sitting.active, topic)


@anywhere
@reads
def benchmark(sitting: Sitting, scale: benchmarks.Scale, value: str, distance: str) -> None:
    benchmarks.answer(sitting.card, scale, value, distance, metric=sitting.world.game.settings.units == "metric")


def topics(sitting: Sitting) -> list[Choice]:
    return [Choice(answer.label(page), page.title) for page in answer.every_page(sitting.world, sitting.active)]


def benchmark_values(sitting: Sitting) -> list[str]:
    return benchmarks.examples(sitting.caller.options.get("scale", ""))
