"""What the journal keeps of an action, and who may see it."""

from pydantic import Field

from bot.store import Entry
from rules.base.card import Tone
from rules.base.model import Model
from rules.dice.cup import Tape
from rules.state.patches import Patch
from rules.state.requests import Request, Secrecy
from rules.state.rolls import Roll


class Body(Model):
    """Kept for ever."""

    rolls: list[Roll] = Field(default_factory=list)
    secret: Secrecy | None = None
    cover: str = ""  # what the others may know of a secret; empty: not even that it happened
    lines: list[str] = Field(default_factory=list)  # of a secret roll's card
    tone: Tone = "plain"
    replaced_by: int | None = None  # its dice live on in that entry
    pressed: list[str] = Field(default_factory=list)  # its buttons that work only once, and have

    @classmethod
    def of(cls, entry: Entry) -> "Body":
        return cls.model_validate_json(entry.body)

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Rewind(Model):
    """Kept while the action is recent enough to undo."""

    steps: list[Patch] = Field(default_factory=list)
    request: Request | None = None
    deed: int = 0  # the step that the request made
    tape: Tape | None = None
    flow: Tape | None = None  # the dice of what followed in the fight
    notes: list[str] = Field(default_factory=list)  # said before the deed
    news: list[str] = Field(default_factory=list)
    undid: int | None = None


def may_see(entry: Entry, body: Body, user: int | None, *, gm: bool) -> bool:
    own = user is not None and entry.user == user
    return {None: True, "me": own, "gm": own or gm, "blind": gm}[body.secret]


def summary_for(entry: Entry, user: int | None = None, *, gm: bool = False) -> str:
    """With no user: what anyone may read. Empty if they may not know of it."""
    body = Body.of(entry)
    return entry.summary if may_see(entry, body, user, gm=gm) else body.cover


def rolls_for(entry: Entry, body: Body, user: int, *, gm: bool) -> list[Roll]:
    """Initiative is on the board, so it is no secret even where it follows one."""
    open_to_all = may_see(entry, body, user, gm=gm)
    rolls = [roll for roll in body.rolls if open_to_all or roll.kind == "initiative"]
    if gm:
        return rolls
    hidden = {"tn": None, "base_tn": None}
    return [roll.model_copy(update=hidden) if roll.hidden_tn else roll for roll in rolls if not roll.veiled]
