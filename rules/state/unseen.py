"""What secret rolls left on someone. Each is a record `unseen:<their id>`."""

from pydantic import Field

from rules.base.model import Model, Sparse
from rules.state.effects import Hope
from rules.state.requests import Request

KIND = "unseen"


class SecretHope(Model):
    hope: Hope
    effects: list[str]  # ids of those that it was against: it ends with them


class OpenSave(Model):
    """A save with Hope and no DC, which waits for the GM's verdict."""

    action: int
    request: Request
    hope: Hope  # as it stood before this try


class Unseen(Model):
    open_saves: Sparse[dict[str, OpenSave]] = Field(default_factory=dict)  # by the effect's folded name
    sways: dict[str, bool] = Field(default_factory=dict)  # whether aid, or an accost, has succeeded
    hopes: dict[str, SecretHope] = Field(default_factory=dict)  # by the effect's folded name
