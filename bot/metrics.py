"""How many interactions there were and how long they took, for Prometheus."""

import re
from collections.abc import Iterator

from prometheus_client import Gauge, Histogram, disable_created_metrics, generate_latest
from prometheus_client.registry import Collector

# Discord's deadline is three seconds.
BUCKET_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
HISTOGRAM = "rolepoint_interaction_seconds"
# A dashboard that asks for le="3" does not find le="3.0".
_WHOLE_NUMBER = re.compile(r'(?<=\d)\.0(?=",name=|$)')

disable_created_metrics()  # type: ignore[no-untyped-call]


class Metrics:
    def __init__(self) -> None:
        self._seconds = Histogram(
            HISTOGRAM,
            "Time taken to handle an interaction.",
            ["name", "outcome"],
            buckets=BUCKET_SECONDS,
            registry=None,
        )

    def observe(self, name: str, outcome: str, seconds: float) -> None:
        """Count one interaction. Each name and outcome is kept for ever, so neither may hold an id or user text."""
        self._seconds.labels(name, outcome).observe(seconds)

    def lines(self) -> Iterator[str]:
        return _lines(self._seconds)


def gauge(name: str, meaning: str, value: float) -> Iterator[str]:
    reading = Gauge(f"rolepoint_{name}", meaning, registry=None)
    reading.set(value)
    return _lines(reading)


def _lines(metric: Collector) -> Iterator[str]:
    return (_WHOLE_NUMBER.sub("", line) for line in generate_latest(metric).decode().splitlines())
