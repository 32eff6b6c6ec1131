"""`/benchmark`."""

from bot.play.core.context import Context
from bot.play.core.registry import anywhere, reads
from rules.systems.intrigue import benchmarks

Scale = benchmarks.Scale


@anywhere
@reads
def benchmark(context: Context, scale: Scale, value: str, distance: str) -> None:
    benchmarks.answer(context.card, scale, value, distance, metric=context.world.game.settings.units == "metric")


def benchmark_values(context: Context) -> list[str]:
    return benchmarks.examples(context.caller.options.get("scale", ""))
