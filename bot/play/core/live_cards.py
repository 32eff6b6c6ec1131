"""Cards that show a record and are edited in place, such as an `/ask`. Each stays true whatever changes its record."""

from collections.abc import Callable, Iterable

from bot.play.core.context import Context
from bot.play.core.messages import Edit
from rules.base.card import Card
from rules.state.world import World

Drawer = Callable[[World, str], Card | None]

MOST_REMEMBERED = 40
_DRAWERS: dict[str, Drawer] = {}


def draws(kind: str) -> Callable[[Drawer], Drawer]:
    """It gets the record's id, and gives None where there is no card to show."""

    def register(drawer: Drawer) -> Drawer:
        _DRAWERS[kind] = drawer
        return drawer

    return register


def draw(world: World, key: str) -> Card | None:
    kind, _, id = key.partition(":")
    return _DRAWERS[kind](world, id) if kind in _DRAWERS else None


def pressed(context: Context, key: str) -> None:
    """The message that was pressed is this record's card."""
    if context.caller.message:
        remember(context.world, key, context.caller.channel, context.caller.message)


def remember(world: World, key: str, channel: int, message: int) -> None:
    meta = world.meta
    if meta.cards.get(key) != (channel, message):
        meta.cards = dict([*meta.cards.items(), (key, (channel, message))][-MOST_REMEMBERED:])


def edits(world: World, changed: Iterable[str], *, undone: bool) -> list[Edit]:
    """`undone`: a record that is gone went with an undo, and did not just grow old."""
    found = []
    for key in sorted(world.meta.cards.keys() & set(changed)):
        if card := draw(world, key) or (Card(["That was undone."], "quiet") if undone else None):
            found.append(Edit(*world.meta.cards[key], card))
    return found
