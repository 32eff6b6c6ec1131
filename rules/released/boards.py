"""What the board and the sheet had before they were made of card parts."""

from rules.base.card import Card
from rules.fights import roster
from rules.state.actors import Actor
from rules.state.game import Fight
from rules.state.world import World

EXPLAINED = 4  # the most abilities that a sheet described


def lines(world: World, fight: Fight, up: list[Actor]) -> list[str]:
    card = Card()
    roster.draw(world, fight, up, card)
    return card.lines
