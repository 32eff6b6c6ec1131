"""The board's rows, from before they had a footer to go with them."""

from rules.base.card import Card
from rules.fights import roster
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.world import World


def lines(world: World, fight: Fight, up: list[Actor]) -> list[str]:
    card = Card()
    roster.draw(world, fight, up, card)
    return card.lines
