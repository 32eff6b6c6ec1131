"""The printed rows of the three scales."""

import tomllib
from functools import cache
from importlib import resources

from pydantic import Field

from rules.base.model import Model


class Row(Model):
    rating: int
    names: list[str] = Field(default_factory=list)
    note: str = ""


class Pace(Row):
    metric: float
    imperial: float
    meant: tuple[float, float] | None = None

    def printed(self, metric: bool) -> float:
        return self.metric if metric else self.imperial

    def corrected(self, metric: bool) -> float:
        return self.meant[0 if metric else 1] if self.meant else self.printed(metric)


class Load(Model):
    kg: float = 0
    lb: float = 0
    tons: float = 0


class Might(Row):
    carry: Load
    lift: Load


class Drive(Row):
    light_years: float = float("inf")
    meant: int | None = None


class Scales(Model):
    movement: list[Pace]
    vehicles: list[Pace]
    strength: list[Might]
    ftl: list[Drive]


@cache
def scales() -> Scales:
    text = resources.files("rules").joinpath("data", "benchmarks.toml").read_text("utf-8")
    return Scales.model_validate(tomllib.loads(text))
