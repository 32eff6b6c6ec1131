"""What a game with procedures of its own says about them."""

from abc import abstractmethod

from rules.state.actors import Actor
from rules.state.scenes import Drawn, Scene
from rules.state.world import Part, World


class Procedures(Part):
    @abstractmethod
    def apply_row(self, world: World, drawn: Drawn, subject: Actor) -> None:
        """Make the effects of a table's row happen."""

    @abstractmethod
    def check_scene(self, scene: Scene) -> None:
        """Refuse one from a file that the game's procedures could not go on with."""
