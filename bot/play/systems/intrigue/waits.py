"""The steps that duels and chases wait for."""

from collections.abc import Iterator
from functools import partial

from bot.play.core.context import Context
from bot.play.core.results import Result
from bot.play.systems.intrigue import duels as duelling
from bot.play.waiting.orders import player_of
from bot.play.waiting.waits import Wait, finds
from rules.base.text import bold
from rules.scenes import scenes
from rules.state.actors import Actor
from rules.state.scenes import Duel, Scene
from rules.state.world import World
from rules.systems.intrigue.scenes import chases, duels


@finds
def _steps(world: World) -> Iterator[Wait]:
    for scene in world.records.glance(scenes.KIND, Scene):
        card = f"{scenes.KIND}:{scene.id}"
        wait = partial(Wait, f"{card}.{scene.step}", action=scene.step, card=card)
        if not (scene.step or card in world.meta.cards):  # from a file, and so with no place yet
            continue
        if (chase := scene.chase) and not chases.ending(chase):
            yield wait("The next round of a chase", [], chases.draw(world, scene, chase).offers)
        elif (duel := scene.duel) and _is_on(world, duel):
            mover, (attacker, defender) = duels.mover(world, duel), duels.sides(world, duel)
            buttons = [offer for offer in duels.draw(world, scene, duel).offers if offer.verb != "duel_leave"]
            if mover is defender:
                what = f"A defense in the duel with {bold(attacker.name)}"
                yield wait(what, [mover], buttons, default=partial(_defend, scene))
            else:
                yield wait(f"A move in the duel with {bold(defender.name)}", [mover], buttons)


def _is_on(world: World, duel: Duel) -> bool:
    return duel.phase != "over" and all(map(world.actor, (duel.attacker, duel.defender)))


def _defend(scene: Scene, context: Context, actors: list[Actor]) -> Result:
    context.go_on_as(player_of(context.world, actors[0]))
    return duelling.roll(context, scene.id, str(scene.step))
