"""A cumulative check."""

from pydantic import Field

from rules.base.model import Count, Model, Name, Prose

MOST_THRESHOLDS = 10


class Threshold(Model):
    at: Count
    text: Prose = ""


class Project(Model):
    id: str
    name: Name
    thresholds: list[Threshold] = Field(min_length=1, max_length=MOST_THRESHOLDS)  # lowest first
    total: int = 0
    unseen: int | None = None  # the part of the total that secret rolls added, once there is one
    reached: Count = 0  # what has been told stays told, even if the total falls

    @property
    def complete(self) -> bool:
        return self.reached >= len(self.thresholds)
