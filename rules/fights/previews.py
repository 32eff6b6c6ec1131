"""What a list of foes would bring, tried on a copy of the game."""

from rules.base.errors import Refusal
from rules.fights import foes, turns
from rules.state.actors import Npc
from rules.state.stored.records import Records
from rules.state.world import World


class _Highest:
    def draw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [lowest + sides - 1] * count


def copy_of(world: World) -> World:
    """As the action found it. Its dice show their highest faces, so that `1d4 wolves` is tried at its largest."""
    trial = World(Records(world.records.snapshot()), _Highest(), {world.game.system: world.system})
    trial.by_gm = True
    return trial


def brought(trial: World, typed: str) -> list[Npc]:
    """Refuses what `/init start` would. The copy can be used again."""
    before = {npc.id for npc in trial.listed_npcs}
    found = foes.read(trial, typed)
    if not found:
        raise Refusal("Name some foes, such as 5 goblin 1, ogre 4.")
    if len(found) > turns.MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {turns.MOST_COMBATANTS} combatants.")
    for npc in found:
        if npc.id not in before:
            trial.remove(npc)
    return found


def remarks(trial: World) -> list[str]:
    """What was said of the foes, but not of the dice."""
    return [note for note in trial.card.notes if note not in trial.card.readouts.values()]
