"""A scene's one card, which every press edits in place.

Its buttons carry the journal number of the step that drew them. Those numbers never run backwards, so a button
older than the scene is stale, while one that is newer comes from a step since undone, and still works.
"""

from bot.play.core import live_cards
from bot.play.core.context import BY_HAND, EDITED, Context, Instead
from bot.play.core.registry import button
from bot.play.core.results import Result
from bot.play.history.undo import undo_pressed
from bot.play.rolls import offers
from rules.base.card import Card
from rules.scenes import scenes
from rules.state.scenes import Scene
from rules.state.world import World
from rules.systems.intrigue.scenes import chases, duels, investigations


@live_cards.draws(scenes.KIND)
def _draw(world: World, id: str) -> Card | None:
    scene = scenes.find(world, id)
    if scene and scene.investigation:
        card = investigations.draw(world, scene, scene.investigation)
    elif scene and scene.chase:
        card = chases.draw(world, scene, scene.chase)
    elif scene and scene.duel:
        card = duels.draw(world, scene, scene.duel)
    else:
        return None
    card.footer += [BY_HAND] if scene.by_hand else []
    card.offers += scene.fixes
    card.offer("Undo", "scene_undo", scene.id, scene.step)
    return card


def show(context: Context, scene: Scene) -> Result:
    """End a step: what it said goes into the scene, and the scene's card is the answer."""
    world, said, earlier = context.world, context.card, scene.step
    edited = [EDITED] if any(deed.request.edited for deed in world.deeds) else []
    scene.step, scene.told = context.number, said.lines + said.notes + edited
    # Once a roll has been acted on, only Fix is left of its buttons.
    scene.fixes = offers.for_every_deed(world) or [offer for offer in scene.fixes if offer.verb == "fix"]
    return Result(
        shows=f"{scenes.KIND}:{scene.id}", undo="command", replaces=not context.caller.command, follows=earlier
    )


def find(context: Context, id: str) -> Scene:
    return scenes.kept(context.world, id)


def stale(context: Context, scene: Scene, step: str, *, fits: bool = True) -> bool:
    """Whether the press comes too late, or does not fit how things stand."""
    return int(step) < scene.step or not fits


def require_fresh(context: Context, scene: Scene, step: str, *, fits: bool = True) -> None:
    """A stale press only redraws the card."""

    def redraw(context: Context) -> Result:
        context.card.say("That button was out of date, so nothing was done. The card now shows how things stand.")
        context.card.private, context.card.tone = True, "quiet"
        return Result(spent=_draw(context.world, scene.id))

    if stale(context, scene, step, fits=fits):
        raise Instead("That step no longer fits the scene.", redraw)


@button("scene_undo")
async def undo(context: Context, id: str, step: str) -> Result:
    """The usual Undo greys its card, and this one has to live on."""
    scene = find(context, id)
    require_fresh(context, scene, step, fits=int(step) == scene.step)
    live_cards.pressed(context, f"{scenes.KIND}:{id}")
    return await undo_pressed(context, step)
