"""How many interactions there were and how long they took, in Prometheus's text format."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

# Discord's deadline is three seconds.
BUCKET_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
LABEL_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
HISTOGRAM = "rolepoint_interaction_seconds"


class Metrics:
    def __init__(self) -> None:
        self._buckets: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self._seconds: defaultdict[tuple[str, str], float] = defaultdict(float)

    def observe(self, name: str, outcome: str, seconds: float) -> None:
        """Count one interaction. Each name and outcome is kept for ever, so neither may hold an id or user text."""
        self._buckets[name, outcome][bisect_left(BUCKET_SECONDS, seconds)] += 1
        self._seconds[name, outcome] += seconds

    def lines(self) -> Iterator[str]:
        yield f"# HELP {HISTOGRAM} Time taken to handle an interaction."
        yield f"# TYPE {HISTOGRAM} histogram"
        bounds = (*BUCKET_SECONDS, "+Inf")
        for (name, outcome), buckets in sorted(self._buckets.items()):
            labels = f'name="{name.translate(LABEL_ESCAPES)}",outcome="{outcome.translate(LABEL_ESCAPES)}"'
            for bound, count in zip(bounds, accumulate(buckets[index] for index in range(len(bounds))), strict=True):
                yield f'{HISTOGRAM}_bucket{{{labels},le="{bound}"}} {count}'
            yield f"{HISTOGRAM}_sum{{{labels}}} {self._seconds[name, outcome]}"
            yield f"{HISTOGRAM}_count{{{labels}}} {buckets.total()}"


def gauge(name: str, meaning: str, value: float) -> Iterator[str]:
    yield f"# HELP rolepoint_{name} {meaning}"
    yield f"# TYPE rolepoint_{name} gauge"
    yield f"rolepoint_{name} {value}"
