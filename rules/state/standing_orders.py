"""What someone is to do without a press. Each is a record `orders:<their id>`."""

from rules.base.audience import Audience, Fact, Room
from rules.base.model import Count, Model, Prose
from rules.state.actors import Figure
from rules.state.requests import Request
from rules.state.stored.records import Records

KIND = "orders"


class Action(Model):
    text: Prose  # as typed
    request: Request
    repeat: bool = False
    made_in: Count = 0  # the latest round
    given: int = 0  # the number of the action that gave it
    by: int | None = None  # the user who gave it
    room: Room | None = None  # where it was given

    def text_for(self, audience: Audience) -> str | None:
        """A secret one is its giver's and the GM's."""
        return self.text if audience.may_see(Fact("gm" if self.request.secret else None, self.by, self.room)) else None


class Orders(Model):
    action: Action | None = None
    defend: bool = False  # outlasts a fight, which the action does not


def of(records: Records, actor: Figure) -> Orders:
    """A foe's turn is the GM's, so it has none, even if it was an ally when they were given."""
    return (None if actor.foe else records.get(f"{KIND}:{actor.id}", Orders)) or Orders()


def holders(records: Records) -> list[str]:
    """The ids of those who have any."""
    return [key.partition(":")[2] for key in records.keys(KIND)]


def keep(records: Records, actor: Figure, orders: Orders) -> None:
    if orders.action or orders.defend:
        records.put(f"{KIND}:{actor.id}", orders)
    elif records.get(f"{KIND}:{actor.id}", Orders):
        records.drop(f"{KIND}:{actor.id}")


def drop_action(records: Records, actor: Figure) -> None:
    keep(records, actor, Orders(defend=of(records, actor).defend))
