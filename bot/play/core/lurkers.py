"""The table is told that no foe stands while a hidden one does. The GM is told the rest, in private."""

from rules.base.card import Card
from rules.base.text import agreeing
from rules.fights import turns
from rules.fights.order import seated
from rules.state.game import Fight
from rules.state.world import World


def warnings(world: World, fight: Fight | None, advice: str) -> list[Card]:
    if not (fight and turns.won(world, fight)):
        return []
    hidden = [actor.name for actor in seated(world, fight) if actor.foe and not (actor.known or actor.down)]
    if not hidden:
        return []
    return [Card([f"{agreeing(hidden, 'still stands', 'still stand')}, unseen by the table. {advice}"], private=True)]
